package cli

import (
	"errors"
	"fmt"

	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/compiler"
)

var errBundled = errors.New("a bundled book cannot be changed: name a folder or a .md file of yours")

// fix mends the mistakes that have one right answer, and prints each change.
func fix(name, extends string, secrets bool, out *terminal.Writer) error {
	book, err := source.Open(name, extends)
	if err != nil {
		return err
	}
	defer book.Close()
	if book.Dir == "" {
		return errBundled
	}
	book.Options.Cache, book.Options.Secrets = &compiler.Cache{}, secrets
	// One mistake may hide the next: a key hides a system's words, and those a chapter's.
	const mostRounds = 10
	for range mostRounds {
		read := safefile.NewSnapshot(book.FS)
		changed, mended, err := compiler.Fix(read, book.Options)
		if err == nil {
			err = adviseRerun(read.Write(book.Dir, changed))
		}
		if err != nil || len(changed) == 0 {
			return err
		}
		for _, d := range mended {
			was := string([]rune(d.Source)[d.Column-1 : d.EndColumn-1])
			out.Line(`%s:%d:%d: fixed: "%s" is now "%s" [%s]`, book.Path(d.File), d.Line, d.Column, was, d.Replacement, d.Code)
		}
	}
	return nil
}

// adviseRerun says what to do about a file that was saved while a command ran.
func adviseRerun(err error) error {
	if errors.Is(err, safefile.ErrChanged) {
		return fmt.Errorf("%w: run the command again", err)
	}
	return err
}
