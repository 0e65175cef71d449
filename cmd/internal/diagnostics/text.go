package diagnostics

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/dsl"
)

// Text prints the first diagnostics, one for each cause, each with its line and the place marked,
// and a count of the rest.
func Text(w *terminal.Writer, diagnostics []dsl.Diagnostic) error {
	var out strings.Builder
	causes := ByCause(diagnostics)
	shown := First(causes)
	for _, d := range shown {
		writeText(&out, w, d)
	}
	if more := len(causes) - len(shown); more > 0 {
		fmt.Fprintln(&out, notShown(more))
	} else if len(causes) < len(diagnostics) {
		fmt.Fprintln(&out, `"rulewright check --format json" lists every place.`)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func writeText(out *strings.Builder, w *terminal.Writer, d dsl.Diagnostic) {
	style := terminal.Yellow
	if d.Severity == dsl.Error {
		style = terminal.Red
	}
	place := d.File
	if d.Line > 0 {
		place += fmt.Sprintf(":%d:%d", d.Line, d.Column)
	}
	fmt.Fprintf(out, "%s %s %s %s\n", w.Paint(terminal.Bold, place+":"), w.Paint(style, string(d.Severity)+":"),
		w.Paint(terminal.Bold, d.Message), w.Paint(terminal.Faint, "["+d.Code+"]"))

	if d.Source != "" {
		number := strconv.Itoa(d.Line)
		columns := 120
		if w.Columns > 0 {
			columns = max(20, w.Columns-len(number)-len("   | "))
		}
		before, marked, after := excerpt(d, columns)
		fmt.Fprintf(out, "  %s %s%s%s\n", w.Paint(terminal.Faint, number+" |"), before, w.Paint(style, marked), after)
		fmt.Fprintf(out, "  %s %s%s\n", w.Paint(terminal.Faint, strings.Repeat(" ", len(number))+" |"),
			strings.Repeat(" ", terminal.Width(before)), w.Paint(style, strings.Repeat("^", max(1, terminal.Width(marked)))))
	}
	if d.Hint != "" {
		fmt.Fprintf(out, "  %s %s\n", w.Paint(terminal.Cyan, "hint:"), terminal.Printable(d.Hint))
	}
	if d.Entry != "" {
		fmt.Fprintf(out, "  %s %s\n", w.Paint(terminal.Cyan, "entry:"), terminal.Printable(d.Entry))
	}
	out.WriteByte('\n')
}

// excerpt splits the source line at the marked place, and cuts it to fit in a
// number of columns: a line that wrapped would part the mark from its place.
func excerpt(d dsl.Diagnostic, columns int) (before, marked, after string) {
	line := []rune(terminal.Printable(d.Source))
	start := min(max(d.Column-1, 0), len(line))
	end := min(max(d.EndColumn-1, start+1), len(line))
	if terminal.Width(string(line)) <= columns {
		return string(line[:start]), string(line[start:end]), string(line[end:])
	}
	if marked = keepStart(line[start:end], columns/2); marked == string(line[start:end]) {
		after = keepStart(line[end:], columns/4)
	}
	before = keepEnd(line[:start], columns-terminal.Width(marked)-terminal.Width(after))
	if after != "" {
		after = keepStart(line[end:], columns-terminal.Width(before)-terminal.Width(marked))
	}
	return before, marked, after
}

func keepStart(text []rune, columns int) string {
	if terminal.Width(string(text)) <= columns {
		return string(text)
	}
	n := min(len(text), columns)
	for n > 0 && terminal.Width(string(text[:n])) >= columns {
		n--
	}
	return string(text[:n]) + "…"
}

func keepEnd(text []rune, columns int) string {
	if terminal.Width(string(text)) <= columns {
		return string(text)
	}
	n := max(0, len(text)-columns)
	for n < len(text) && terminal.Width(string(text[n:])) >= columns {
		n++
	}
	return "…" + string(text[n:])
}
