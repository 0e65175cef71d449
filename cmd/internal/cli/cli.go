// Package cli is the command line: one file and one type for each command.
package cli

import (
	"errors"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/content"
)

// The exit statuses.
const (
	statusDone    = 0
	statusFaulty  = 1
	statusTrouble = 2
)

// errFaulty ends a command that has already said what is wrong with the book.
var errFaulty = errors.New("the book has errors")

// version is set by "make dist".
var version string

type commands struct {
	Build   buildCommand   `cmd:"" help:"Build a book's site, data and Go table."`
	PDF     pdfCommand     `cmd:"" name:"pdf" help:"Typeset a book, or a deck of its cards, as a PDF."`
	EPUB    epubCommand    `cmd:"" name:"epub" help:"Write a book for e-readers and phones."`
	Check   checkCommand   `cmd:"" help:"Report a book's mistakes, and write nothing."`
	Explain explainCommand `cmd:"" help:"Say what was read as an entry, what was not, and why."`
	Learn   learnCommand   `cmd:"" help:"Work out a book's kinds of entry and its rules, and write them down."`
	Import  importCommand  `cmd:"" help:"Make a book from a Word, Markdown or plain-text manuscript."`
	Serve   serveCommand   `cmd:"" help:"Preview a book as you write, and open the workshop."`
	Init    initCommand    `cmd:"" help:"Start a book."`
	Fmt     fmtCommand     `cmd:"" help:"Tidy the separators and spacing of heads and stat lines."`
	Lsp     lspCommand     `cmd:"" help:"Check, complete and explain a book in your editor."`
	Search  searchCommand  `cmd:"" help:"Search a book."`
	Show    showCommand    `cmd:"" help:"Print one entry."`
	Diff    diffCommand    `cmd:"" help:"List what changed between two editions."`
	Books   booksCommand   `cmd:"" help:"List the bundled books and systems."`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Rulewright compiles a tabletop rulebook, kept as Markdown, into a searchable site that works offline,
checked JSON and a Go table.

Examples:

	rulewright build           # the book in this folder, or the bundled one
	rulewright init my-book    # start your own
	rulewright check my-book   # find its mistakes`

// A console is where a command prints: results to out, and the rest to err.
type console struct {
	out, err *terminal.Writer
}

// Run carries out a command line, and returns the exit status. After --help or
// --version it ends the process itself.
func Run(args []string, stdout, stderr *os.File) int {
	c := &console{out: terminal.New(stdout), err: terminal.New(stderr)}
	parser := kong.Must(&commands{},
		kong.Name("rulewright"),
		kong.Description(description),
		kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Vars{"version": "rulewright " + currentVersion(), "default_book": content.Default, "book_help": bookHelp},
	)
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == "help" {
		args = append(args[1:len(args):len(args)], "--help")
	}

	command, err := parser.Parse(keepMinusWords(args))
	if err != nil {
		c.fail(err)
		name := "rulewright"
		if parseErr, ok := errors.AsType[*kong.ParseError](err); ok && parseErr.Context != nil && parseErr.Context.Selected() != nil {
			name = parseErr.Context.Selected().FullPath()
		}
		c.err.Line("Run \"%s --help\" for the usage and an example.", name)
		return statusTrouble
	}
	switch err := command.Run(c); {
	case err == nil:
		return statusDone
	case errors.Is(err, errFaulty):
		return statusFaulty
	default:
		c.fail(err)
		return statusTrouble
	}
}

func (c *console) fail(err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		c.err.Line("rulewright: %s", line)
	}
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
