package cli

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/starter"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/markdown"
)

type initCommand struct {
	Dir         string `arg:"" help:"The folder for the book. Nothing that is in it is overwritten."`
	Extends     string `xor:"base" placeholder:"BOOK" help:"The book or system to add to: bundled, or a folder (default: ${default_book})."`
	NewSystem   bool   `xor:"base" help:"Start a new game, with a system.toml of its own."`
	GitHubPages bool   `name:"github-pages" help:"Add a workflow that publishes the book on GitHub Pages. A book that exists gets only that."`
	InstallFrom string `placeholder:"URL" help:"The git repository that the workflow builds Rulewright from, as https://HOST/PATH#TAG."`
}

func (*initCommand) Help() string {
	return `Writes a small book that builds, with commented examples.

Examples:

	rulewright init our-table
	rulewright init our-marsh --extends cairn
	rulewright init house-rules --extends ../main-book
	rulewright init my-game --new-system
	rulewright init our-table --github-pages --install-from https://example.org/rulewright.git#v1.0.0`
}

func (cmd *initCommand) Run(c *console) error {
	cmd.GitHubPages = cmd.GitHubPages || cmd.InstallFrom != ""
	if cmd.GitHubPages && cmd.Extends == "" && !cmd.NewSystem && holdsBook(cmd.Dir) {
		dir, err := source.Real(cmd.Dir)
		if err != nil {
			return err
		}
		return cmd.writeWithWorkflow(c, nil, dir)
	}
	if isFile(cmd.Dir, source.BookFile) {
		return fmt.Errorf("%s is a book already, so nothing was written", cmd.Dir)
	}
	files, baseName, err := cmd.newBook(c)
	if err != nil {
		return err
	}
	if cmd.GitHubPages {
		err = cmd.writeWithWorkflow(c, files, baseName)
	} else {
		err = c.create(cmd.Dir, files)
	}
	if err == nil {
		c.err.Line("Edit these files, then run \"rulewright build %s\".", cmd.Dir)
	}
	return err
}

// holdsBook reports whether a folder has a book.toml, or notes that are a book without one.
func holdsBook(dir string) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && name != "." && file.IsDir() && strings.HasPrefix(file.Name(), ".") {
			return fs.SkipDir
		}
		if found = name == source.BookFile || markdown.IsFile(name); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// newBook makes the folder, and returns the files for it and the name of what they add to, if anything.
func (cmd *initCommand) newBook(c *console) (files map[string][]byte, baseName string, err error) {
	dir, err := filepath.Abs(cmd.Dir)
	if err != nil {
		return nil, "", err
	}
	var base *starter.Base
	if !cmd.NewSystem {
		if base, baseName, err = cmd.base(c); err != nil {
			return nil, "", err
		}
	}
	if err := safefile.MakeFolder(cmd.Dir); err != nil {
		return nil, "", err
	}
	if base != nil {
		if base.Ref, err = source.Reference(cmd.Dir, baseName); err != nil {
			return nil, "", err
		}
	}
	files, err = starter.Files(starter.TitleFor(filepath.Base(dir)), base)
	return files, baseName, err
}

// base compiles what the new book adds to, which the examples are drawn from.
func (cmd *initCommand) base(c *console) (base *starter.Base, name string, err error) {
	if name, err = source.Find(cmp.Or(cmd.Extends, content.Default)); err != nil {
		return nil, "", err
	}
	base, result, err := starter.Open(name)
	if err != nil {
		return nil, "", err
	}
	return base, name, c.stopAtErrors(result)
}

// writeWithWorkflow writes a book's new files, and the workflow at the top of its repository, all or none.
// needed names the book that the workflow will have to read.
func (cmd *initCommand) writeWithWorkflow(c *console, bookFiles map[string][]byte, needed string) error {
	dir, err := source.Real(cmd.Dir)
	if err != nil {
		return err
	}
	top := starter.Repository(dir)
	if err := starter.CheckWithin(top, needed); err != nil {
		return err
	}
	folder, err := filepath.Rel(top, dir)
	if err != nil {
		return err
	}
	workflow, err := starter.Workflow(folder, cmd.InstallFrom)
	if err != nil {
		return err
	}
	files := map[string][]byte{starter.WorkflowFile: workflow}
	for name, data := range bookFiles {
		files[filepath.ToSlash(filepath.Join(folder, name))] = data
	}
	if folder == "." {
		top = cmd.Dir // as it was typed
	}
	if err := c.create(top, files); err != nil {
		return err
	}
	if cmd.InstallFrom == "" {
		c.err.Line("In %s, set SOURCE to the git repository that you got Rulewright from. Until then it builds nothing.", starter.WorkflowFile)
	}
	c.err.Line("Push the folder %q to GitHub as a repository. In its Settings, under Pages, set Source to \"GitHub Actions\".", top)
	c.err.Line("The site leaves out comments and unpublished notes, but a public repository shows them.")
	return nil
}

func (c *console) create(dir string, files map[string][]byte) error {
	if err := safefile.Create(dir, files); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		c.out.Line("%s", filepath.Join(dir, name))
	}
	return nil
}
