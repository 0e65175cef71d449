// Package terminal prints for people: colour where it is wanted, text that
// cannot command the screen, and progress.
package terminal

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// A Writer is standard output or standard error, and what it can show.
type Writer struct {
	io.Writer
	Colour bool
	// Columns is the width of the screen, or 0 for a file or a pipe.
	Columns int
}

// New returns a Writer for file, with colour if it is a terminal and NO_COLOR
// does not forbid it.
func New(file *os.File) *Writer {
	w := &Writer{Writer: file}
	if term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file) {
		w.Colour = os.Getenv("NO_COLOR") == ""
		w.Columns = 80
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			w.Columns = columns
		}
	}
	return w
}

// A Style is a colour or a weight.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Italic Style = "3"
	Red    Style = "1;31"
	Yellow Style = "1;33"
	Cyan   Style = "36"
)

// Paint returns text in a style, if the Writer shows any, and made [Printable].
func (w *Writer) Paint(style Style, text string) string {
	if text = Printable(text); !w.Colour || style == "" || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Line prints one line of formatted text, made [Printable].
func (w *Writer) Line(format string, args ...any) {
	fmt.Fprintln(w, Printable(fmt.Sprintf(format, args...)))
}
