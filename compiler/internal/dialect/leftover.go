package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// RawMarkCode is the code of the warning about syntax that no dialect reads. Its message is the same for each mark of one sort.
const RawMarkCode = "raw-mark"

const showIt = `, or put a \ before it to show it`

// leftovers has the marks of other tools that would be shown as typed. A sign spares the pattern most prose.
var leftovers = []struct {
	sign, what, hint string
	pattern          lazy.Pattern
}{
	{"$", "mathematics between dollar signs", "write it as text", lazy.Regexp(`\$\$|\$[^\s$\d][^$\n]*[\\^_={][^$\n]*\$|\$\\\pL`)},
	{"$[", "a variable with no value", `give it one, as in "[name]: 14"`, lazy.Regexp(`\$\[[^\]\n]+\]`)},
	{":", "an icon", "use a picture or an emoji", lazy.Regexp(`(?:^|[\s(]):[a-z][a-z0-9_-]{2,}:(?:$|[\s.,;)])`)},
	{"::", "a box or a field with colons", "check it against the manual", lazy.Regexp(`(?m)^::+\S|^:::|\pL:: `)},
	{"[!", "a callout's mark", `put it on the first line of a quotation`, lazy.Regexp(`\[![\w-]+[\]|]`)},
	{"*[", "an abbreviation", "write it out, or use <abbr>", lazy.Regexp(`(?m)^\*\[[^\]\n]+\]:`)},
	{"8<", "a snippet from another file", "embed the file as ![[Name]]", lazy.Regexp(`-8<-`)},
	{"++", "a key between plus signs", "use <kbd>", lazy.Regexp(`(?:^|\s)\+\+[a-z][\w+-]*\+\+`)},
	{"{", "a tracked change", "accept or reject it", lazy.Regexp(`\{(?:\+\+|--|~~|==)`)},
	{"{", "a list of attributes", "take it out", lazy.Regexp(`\{:? ?\.\pL|\{: `)},
	{"||", "a spoiler between bars", "put it in a secret or a folded box", lazy.Regexp(`\|\|[^\s|][^|\n]*\|\|`)},
	{`\`, "a command of a typesetter", "take it out", lazy.Regexp(`(?m)^\\[a-z]{3,}`)},
}

func (d *Document) reportRaw(at dsl.Span, what, hint string) {
	if d.rawSorts == nil {
		d.rawSorts = map[string]bool{}
	}
	if !d.rawSorts[what] {
		d.rawSorts[what] = true
		d.report(at, dsl.Warning, RawMarkCode, what+" is not understood, so it is shown as typed, here and wherever else it stands", hint)
	}
}

// opensIcon reports whether a small letter follows any colon. Prose is full of others, and the pattern is slow.
func opensIcon(text string) bool {
	for after := range strings.SplitSeq(text[strings.IndexByte(text, ':')+1:], ":") {
		if after != "" && 'a' <= after[0] && after[0] <= 'z' {
			return true
		}
	}
	return false
}

// reportLeftovers warns of the first mark of each sort.
func (d *Document) reportLeftovers() {
	for _, leftover := range leftovers {
		if !strings.Contains(d.Text, leftover.sign) {
			continue
		}
		for _, run := range d.Prose {
			if !strings.Contains(d.Slice(run), leftover.sign) || leftover.sign == ":" && !opensIcon(d.Slice(run)) {
				continue
			}
			match := leftover.pattern.FindStringIndex(d.Slice(run))
			if match == nil {
				continue
			}
			at := d.trim(group(match, 0, run.Start), "(")
			if !strings.HasSuffix(d.Text[:at.Start], `\`) {
				d.reportRaw(at, leftover.what, leftover.hint+showIt)
				break
			}
		}
	}
}

// reportLooseStars warns of emphasis that CommonMark does not read, as in "take** 2 stress**".
func (d *Document) reportLooseStars(paragraph ast.Node) {
	const what = "emphasis whose stars do not pair up"
	span := extent(paragraph)
	text := d.Slice(span)
	at := firstLooseStar(text)
	if at < 0 || d.rawSorts[what] || strings.ContainsAny(text, "\\`") {
		return
	}
	// Stars after a word, or at the start of a paragraph, may be the marks of a footnote.
	if shown := Plain(text); strings.Count(shown, "**") > 1 || starsBeforeWord.MatchString(shown) {
		d.reportRaw(dsl.Span{Start: span.Start + at, End: span.Start + at + 1}, what, "put the stars right beside their words"+showIt)
	}
}

var starsBeforeWord = lazy.Regexp(`^\*\*\pL|\s\*+\pL`)

// firstLooseStar finds the first run of stars that does not plainly open or close in its turn, or gives -1. It spares
// most paragraphs a second parse.
func firstLooseStar(text string) int {
	open := -1
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '*')
		if next < 0 {
			return open
		}
		start := at + next
		at = len(text) - len(strings.TrimLeft(text[start:], "*"))
		switch {
		case open < 0 && at < len(text) && text[at] > ' ':
			open = start
		case open >= 0 && text[start-1] > ' ':
			open = -1
		default:
			return start
		}
	}
}
