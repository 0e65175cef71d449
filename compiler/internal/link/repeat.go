package link

import (
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/schema"
)

// Quotes, footnotes and references show one text in many places, by which a
// small book could fill any memory.
const maxRepeatedBytes = 32 << 20

// repeat counts text that is shown once more, and reports whether the book is still within the limit.
func (t *text) repeat(bytes int, at report.Place) bool {
	total := t.repeated.Add(int64(bytes))
	if total > maxRepeatedBytes && total-int64(bytes) <= maxRepeatedBytes {
		t.tooLong = &at
	}
	return total <= maxRepeatedBytes
}

// repeatNamed counts the values of the entries that an entry names, which a stat block shows.
func (t *text) repeatNamed(entry *outline.Entry) {
	for field, named := range entry.Named {
		bytes := 0
		for _, item := range expression.Items(named) {
			if other, ok := item.(*outline.Entry); ok {
				bytes += valueBytes(other)
				t.shown.from(other.At.Source)
			}
		}
		t.repeat(bytes, entry.Where(field))
	}
}

func valueBytes(entry *outline.Entry) int {
	bytes := len(entry.Name)
	for _, field := range entry.Kind.All {
		if origin := entry.Origins[field.Name]; field.Type != schema.TypeProse && !field.Finds() {
			bytes += origin.Span.End - origin.Span.Start
		}
	}
	return bytes
}

// NewRenderer returns one for a book's texts. In a revision it counts on from what the book has repeated so far.
func NewRenderer(index, final *Index) *Renderer {
	r := &Renderer{Index: index, Final: final}
	r.repeated.Store(index.repeated)
	return r
}

// Finish reports a book that repeats too much. It follows the last Chapter.
func (r *Renderer) Finish(problems *report.List) {
	r.Index.repeated = r.repeated.Load()
	if r.tooLong != nil {
		problems.Add(report.Limit, *r.tooLong,
			"here quotes, footnotes and references repeat more text than the limit of %d MB", maxRepeatedBytes>>20).
			Advise("state the long text once, and link to it")
	}
}
