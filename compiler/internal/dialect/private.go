package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/dsl"
)

// hiding is what is known of a document's private text while it is being read.
type hiding struct {
	// private has what no reader may see, and keptSecrets the secrets that are shown in boxes.
	private, keptSecrets []dsl.Span
	// markedUntil is the end of the last secret that was kept. One within it needs no mark of its own.
	markedUntil int
	styleSheet  styleSheet
	// unclosed has the closing marks that are known not to come again.
	unclosed     map[string]bool
	percentMarks []percentMark
	// verbatimUntil is the end of the last {% raw %}, and branchEnds has those of the conditions being read.
	verbatimUntil int
	branchEnds    []int
}

// hiderTriggers has every byte that a hider is registered for.
const hiderTriggers = "%<{"

// maxRereads bounds how often code is looked for anew. After that nothing
// counts as code, which can only hide more.
const maxRereads = 20

// eraseHidden takes out the comments, programs and hidden elements that stand outside code.
func (d *Document) eraseHidden() {
	d.unclosed = map[string]bool{}
	for at, rereads := 0, 0; ; {
		next := bytes.IndexAny(d.buffer[at:], hiderTriggers)
		if next < 0 {
			return
		}
		start := at + next
		at = start + 1
		for _, hider := range hiders {
			if !hider.startsWith(d.buffer[start]) {
				continue
			}
			end := hider.read(d, start)
			if end == 0 {
				continue
			}
			// A backtick within a comment starts no code.
			if at = end; within(d.code, at-1) {
				if d.code, rereads = nil, rereads+1; rereads > maxRereads {
					d.code = []dsl.Span{}
				}
			}
			break
		}
	}
}

// isLive reports whether a mark at an offset means something: it follows no backslash, and is not in code.
func (d *Document) isLive(at int) bool { return !d.isEscaped(at) && !d.inCode(at) }

// isEscaped reports whether a backslash that is not itself escaped stands before an offset.
func (d *Document) isEscaped(at int) bool {
	return (at-len(bytes.TrimRight(d.buffer[:at], `\`)))%2 == 1
}

// erasePrivate takes out text that no reader may see, and returns its end.
func (d *Document) erasePrivate(stretch dsl.Span) int {
	d.private = append(d.private, stretch)
	d.erase(stretch, "")
	return stretch.End
}

// eraseUnclosed takes out the rest of the file, since nothing tells where its private part was meant to end.
func (d *Document) eraseUnclosed(opener dsl.Span, what, closer string) int {
	d.report(opener, dsl.Warning, "unclosed", "this "+what+" is never closed, so the rest of the file is left out",
		`end it with "`+closer+`", or put it in backticks to show it`)
	return d.erasePrivate(dsl.Span{Start: opener.Start, End: len(d.buffer)})
}

// merged sorts spans, and joins those that overlap.
func merged(spans []dsl.Span) []dsl.Span {
	slices.SortFunc(spans, compareSpans)
	joined := spans[:0]
	for _, span := range spans {
		if last := len(joined) - 1; last >= 0 && span.Start < joined[last].End {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// withoutPrivate returns a short text, such as a value in front matter, without its comments.
func withoutPrivate(text string) string {
	if !strings.ContainsAny(text, hiderTriggers) {
		return text
	}
	d := &Document{Source: dsl.NewSource("", text), parsing: parsing{buffer: []byte(text), code: []dsl.Span{}}}
	d.eraseHidden()
	var public strings.Builder
	at := 0
	for _, span := range merged(d.private) {
		public.WriteString(text[at:span.Start])
		at = span.End
	}
	return public.String() + text[at:]
}
