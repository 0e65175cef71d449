package diagnostics

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/dsl"
)

// at returns a warning about the part of a line that is between ‹ and ›.
func at(line string) dsl.Diagnostic {
	runes := []rune(line)
	return dsl.Diagnostic{
		Severity: dsl.Warning, Code: "code", File: "a.md", Line: 12, Message: "wrong",
		Column: slices.Index(runes, '‹') + 1, EndColumn: slices.Index(runes, '›'),
		Source: strings.NewReplacer("‹", "", "›", "").Replace(line),
	}
}

func printed(t *testing.T, w terminal.Writer, diagnostics ...dsl.Diagnostic) string {
	var out strings.Builder
	w.Writer = &out
	if err := Text(&w, diagnostics); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheWholeMessage(t *testing.T) {
	d := at("## Soot · ‹22›")
	d.Hint, d.Entry = "write 1", "Soot"
	want := `a.md:12:11: warning: wrong [code]
  12 | ## Soot · 22
     |           ^^
  hint: write 1
  entry: Soot

`
	if got := printed(t, terminal.Writer{}, d); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := printed(t, terminal.Writer{Colour: true}, d); !strings.Contains(got, "\x1b[1;33mwarning:\x1b[0m") {
		t.Errorf("no colour in %q", got)
	}
}

func TestTheMarkIsUnderItsPlace(t *testing.T) {
	long := strings.Repeat("word ", 5000)
	for _, c := range []struct{ name, line, shown, mark string }{
		{"wide", "火の玉 ‹水›!", "火の玉 水!", "       ^^"},
		{"combining", "e\u0301e\u0301 ‹x›", "e\u0301e\u0301 x", "   ^"},
		{"tabs", "\ta\t‹b›", " a b", "   ^"},
		{"control", "\x1b[2J\u202e‹x›\a", "␛[2J\ufffdx␇", "     ^"},
		{"past the end", "abc‹›", "abc", "   ^"},
		{"long before", long + "‹x›", "…d word word word word word word x", strings.Repeat(" ", 33) + "^"},
		{"long after", "‹x› " + long, "x word word word word word word w…", "^"},
		{"long around", long + "‹x› " + long, "…ord word word word word x word w…", strings.Repeat(" ", 25) + "^"},
		{"long place", "a ‹" + long + "›b", "a word word word w…", "  " + strings.Repeat("^", 17)},
	} {
		lines := strings.Split(printed(t, terminal.Writer{Columns: 41}, at(c.line)), "\n")
		if lines[1] != "  12 | "+c.shown || lines[2] != "     | "+c.mark {
			t.Errorf("%s: got\n%s\n%s", c.name, lines[1], lines[2])
		}
	}
}

func TestNoPartOfAMessageCommandsTheTerminal(t *testing.T) {
	const text = "\x1b]0;title\a\r\n\u009b"
	d := dsl.Diagnostic{Severity: dsl.Error, Code: text, File: text, Message: text, Hint: text, Entry: text, Source: text, Line: 1, Column: 99}
	if got := printed(t, terminal.Writer{}, d); strings.ContainsAny(got, "\x1b\a\r\u009b") || strings.Count(got, "\n") != 6 {
		t.Errorf("got %q", got)
	}
}

func TestWarningsNeverCrowdOutAnError(t *testing.T) {
	diagnostics := slices.Repeat([]dsl.Diagnostic{at("‹x›")}, 5000)
	for i := range diagnostics {
		diagnostics[i].Message += strconv.Itoa(i) // each has a cause of its own
	}
	diagnostics[4999].Severity = dsl.Error
	got := printed(t, terminal.Writer{}, diagnostics...)
	if strings.Count(got, "a.md") != limit || !strings.Contains(got, "error:") || !strings.Contains(got, "and 4900 more") {
		t.Errorf("got %d messages, ending %q", strings.Count(got, "a.md"), got[len(got)-200:])
	}
	if got := Tally(diagnostics); got != "1 error and 4999 warnings" {
		t.Errorf("got %q", got)
	}
}

func TestGitHubEscapes(t *testing.T) {
	d := at("‹x›")
	d.File, d.Message, d.Hint = "a,b:c.md", "100%\n::error::forged", "mend\x1b[2J it"
	var out strings.Builder
	if err := GitHub(&out, []dsl.Diagnostic{d}); err != nil {
		t.Fatal(err)
	}
	want := "::warning file=a%2Cb%3Ac.md,line=12,col=1,endColumn=2,title=code::100%25␊::error::forged%0Ahint: mend␛[2J it\n"
	if out.String() != want {
		t.Errorf("got  %swant %s", &out, want)
	}
}
