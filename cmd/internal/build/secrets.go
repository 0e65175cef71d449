package build

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/rulewright/rulewright/cmd/internal/source"
)

// secretsFile tells people, and later builds, that a folder holds the game master's copy.
const secretsFile = "SECRETS.txt"

const secretsWarning = "This is the game master's copy of the book. It has the secrets, so do not publish this folder.\n"

// CheckSecretDestination refuses to put secrets in, under or just above a players' build, since that folder may be the published one.
func CheckSecretDestination(dir string) error {
	existing := dir
	for !source.Holds(existing, ".") && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
	}
	resolved, err := source.Real(existing)
	if err != nil {
		return err
	}
	near := []string{resolved}
	for folder := resolved; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		near = append(near, filepath.Dir(folder))
	}
	if existing == dir {
		entries, _ := os.ReadDir(resolved) // the build reports a folder that it cannot use
		for _, entry := range entries {
			near = append(near, filepath.Join(resolved, entry.Name()))
		}
	}
	for _, folder := range near {
		if holdsBuild(folder) && !source.Holds(folder, secretsFile) {
			return fmt.Errorf("%s holds the players' build and may be published, so nothing was written: put the secrets elsewhere with -o", folder)
		}
	}
	return nil
}

// holdsBuild goes by the outputs, since a copy of a build may lack its hidden files.
func holdsBuild(dir string) bool {
	return source.Holds(dir, "site/assets/site.js") || source.Holds(dir, "rulebook.html") && source.Holds(dir, "data/rules.json")
}
