package starter

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/internal/lazy"
)

// WorkflowFile is where GitHub looks for the workflow, from the top of a repository.
const WorkflowFile = ".github/workflows/rulebook.yml"

//go:embed workflow.yml
var workflow string

var released = lazy.Regexp(`^v\d+\.\d+\.\d+$`)

// Workflow returns a workflow that publishes the book in a folder of a repository on GitHub Pages.
// It keeps to this version of the program, if that is one which others can install.
func Workflow(folder, version string) []byte {
	if !released.MatchString(version) {
		version = "latest"
	}
	if folder != "." {
		folder = "./" + filepath.ToSlash(folder) // so that it is neither a flag nor a bundled book
	}
	// GitHub would evaluate what follows "${{". YAML has each of Go's escapes.
	folder = strconv.Quote(strings.ReplaceAll(folder, "${{", "${{ '${{' }}"))
	return []byte(strings.NewReplacer("THE_BOOK", folder, "THE_VERSION", version).Replace(workflow))
}

// Repository returns the top of the git repository that a real path is in, or else that path, which is yet to become one.
func Repository(dir string) string {
	for top := dir; ; top = filepath.Dir(top) {
		if source.Holds(top, ".git") {
			return top
		} else if top == filepath.Dir(top) {
			return dir
		}
	}
}

// CheckWithin refuses a book, named as [source.Find] names it, that needs a folder which a clone of the repository would not have.
func CheckWithin(repository, name string) error {
	if !filepath.IsAbs(name) { // it is bundled
		return nil
	}
	book, err := source.Open(name, "")
	if err != nil {
		return err
	}
	defer book.Close()
	if _, err := book.Compile(); err != nil {
		return err
	}
	for _, folder := range book.Folders() {
		if within, err := filepath.Rel(repository, folder); err != nil || !filepath.IsLocal(within) {
			return fmt.Errorf("the book needs %s, which GitHub would not have, so nothing was written: keep both in one git repository", folder)
		}
	}
	return nil
}
