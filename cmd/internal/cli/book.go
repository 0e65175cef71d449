package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
)

const bookHelp = "A folder, a bundled book's name, or one .md file. Left out: this folder if it has a book.toml, else " +
	content.Default + "."

// ownBookArgument is the BOOK of the commands that are about what a writer typed, and so take this folder by default.
type ownBookArgument struct {
	Book string `arg:"" optional:"" default:"." help:"A folder, a bundled book's name, or one .md file. Left out: this folder."`
	extendsFlag
}

type secretsFlag struct {
	Secrets bool `help:"Keep the secret notes and boxes, for the game master's copy."`
}

// bookArgument is the BOOK of the commands that work on sources.
type bookArgument struct {
	Book string `arg:"" optional:"" help:"${book_help}"`
	extendsFlag
}

// bookFlag is the BOOK of the commands that only read a book.
type bookFlag struct {
	Book string `short:"b" placeholder:"BOOK" help:"${book_help} A built folder will do too."`
	extendsFlag
}

type extendsFlag struct {
	Extends string `placeholder:"BOOK" help:"The book that a single .md file adds to (default: ${default_book})."`
}

// compile compiles the book that a user named, showing progress if it is slow.
func (c *console) compile(name, extends string) (*compiler.Result, error) {
	return c.compileCopy(name, extends, nil, false)
}

// compileCopy takes previous, unless it is nil, for the book's earlier edition, and may keep the secrets.
func (c *console) compileCopy(name, extends string, previous *schema.Book, secrets bool) (*compiler.Result, error) {
	book, err := source.Open(name, extends)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	book.Options.Previous, book.Options.Secrets = previous, secrets
	stop := c.err.Progress(func() string { return "Reading the book" })
	result, err := book.Compile()
	stop()
	if err == nil && len(result.Diagnostics) > 0 && book.Options.File != "" && extends == "" && isFile(book.Dir, source.BookFile) {
		c.err.Line("%s is read alone, as an addition to %s. To read it with its book, name the folder: %s",
			name, content.Default, filepath.Dir(name))
	}
	return result, err
}

func (c *console) reportLeftOut(result *compiler.Result) {
	for _, line := range show.LeftOut(result) {
		c.err.Line("%s", line)
	}
}

// read returns the book that a user named, which may also be a built folder or
// a rules.json. It prints diagnostics only if the book has errors.
func (c *console) read(name, extends string) (*schema.Book, error) {
	if isBuilt(name) {
		name = filepath.Join(name, rulesFile)
	}
	if filepath.Ext(name) == ".json" {
		return readJSON(name)
	}
	result, err := c.compile(name, extends)
	if err != nil {
		return nil, err
	}
	return result.Book, c.stopAtErrors(result)
}

// readEdition is [console.read] where a second book is named too, so that extends may be meant for that one.
func (c *console) readEdition(name, extends string) (*schema.Book, error) {
	if !markdown.IsFile(name) {
		extends = ""
	}
	return c.read(name, extends)
}

// stopAtErrors prints the diagnostics and fails, if any of them is an error.
func (c *console) stopAtErrors(result *compiler.Result) error {
	if !result.Failed() {
		return nil
	}
	if err := diagnostics.Text(c.err, result.Diagnostics); err != nil {
		return err
	}
	c.err.Line("%s.", diagnostics.Tally(result.Diagnostics))
	return errFaulty
}

const rulesFile = "data/rules.json"

func isBuilt(dir string) bool {
	return dir != "" && isFile(dir, rulesFile) && !isFile(dir, source.BookFile)
}

func isFile(dir, name string) bool {
	info, err := os.Stat(filepath.Join(dir, name))
	return err == nil && !info.IsDir()
}

// largestJSON leaves room for the rules.json of a book at the compiler's limits.
const largestJSON = 1 << 30

func readJSON(path string) (*schema.Book, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > largestJSON {
		return nil, fmt.Errorf("cannot read %s: it is larger than the limit of %d MB", path, largestJSON>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	book, err := schema.Read(file)
	if err != nil {
		return nil, &os.PathError{Op: "cannot read", Path: path, Err: err}
	}
	return book, nil
}

// reportBeforeWriting prints the diagnostics, and fails if the book is [faulty].
func (c *console) reportBeforeWriting(result *compiler.Result, strict bool) error {
	c.reportLeftOut(result)
	if err := diagnostics.Text(c.err, result.Diagnostics); err != nil || !faulty(result, strict) {
		return err
	}
	c.err.Line("%s, so nothing was written.", diagnostics.Tally(result.Diagnostics))
	return errFaulty
}

// faulty reports whether a compilation must end in status 1.
func faulty(result *compiler.Result, strict bool) bool {
	return result.Failed() || strict && len(result.Diagnostics) > 0
}

// countsOf tells of a book that has been built.
func countsOf(result *compiler.Result) string {
	if len(result.Diagnostics) == 0 {
		return show.Entries(result.Book)
	}
	return show.Entries(result.Book) + ", " + diagnostics.Tally(result.Diagnostics)
}

func (c *console) printJSON(value any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// editionFlags are for the commands that make an edition for readers.
type editionFlags struct {
	secretsFlag
	Since string `placeholder:"OLD" help:"Tell what changed since this edition: a rules.json, a built folder or a book."`
}

// compileSince compiles a book against the edition that the flag names, or else its book.toml.
func (f editionFlags) compileSince(c *console, book bookArgument) (*compiler.Result, error) {
	if f.Since == "" {
		return c.compileCopy(book.Book, book.Extends, nil, f.Secrets)
	}
	previous, err := c.readEdition(f.Since, book.Extends)
	if err != nil {
		return nil, fmt.Errorf("--since: %w", err)
	}
	return c.compileCopy(book.Book, book.Extends, previous, f.Secrets)
}
