package starter

import (
	"cmp"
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

// A program's source is an https address of a git repository, and perhaps "#" and a tag, a branch or a commit.
var programSource = lazy.Regexp(`^(https://[\w.-]+(?::\d+)?/[\w./~%+-]+)(?:#(\w[\w./+-]*))?$`)

// Workflow returns a workflow that publishes the book in a folder of a repository on GitHub Pages. It builds the
// program from installFrom, and from nowhere else: if that is empty, it stops and asks for one.
func Workflow(folder, installFrom string) ([]byte, error) {
	repository, version := "", "HEAD"
	if match := programSource.FindStringSubmatch(installFrom); match != nil {
		repository, version = match[1], cmp.Or(match[2], version)
	} else if installFrom != "" {
		return nil, fmt.Errorf("%q is not the address of a git repository: write it as https://HOST/PATH or https://HOST/PATH#TAG", installFrom)
	}
	if folder != "." {
		folder = "./" + filepath.ToSlash(folder) // so that it is neither a flag nor a bundled book
	}
	// GitHub would evaluate what follows "${{". YAML has each of Go's escapes.
	folder = strconv.Quote(strings.ReplaceAll(folder, "${{", "${{ '${{' }}"))
	blanks := strings.NewReplacer("THE_BOOK", folder, "THE_SOURCE", strconv.Quote(repository), "THE_VERSION", strconv.Quote(version))
	return []byte(blanks.Replace(workflow)), nil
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
