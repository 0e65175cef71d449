package link

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Use is a place that refers to something: a link, a quote, a reference field or "Replaces:".
type Use struct {
	// Span is the whole of it, and Name the stretch that names its target.
	Span, Name dsl.Span
	// Mark is the zero mark for a field.
	Mark dialect.Mark
	// Target has no ID if the use is broken, or quotes a table or a formula.
	Target Target
}

// A Target is an entry, a chapter, a section or a block, and where it starts.
type Target struct {
	ID, Title string
	Entry     *outline.Entry
	Chapter   *outline.Chapter
	Offset    int
}

func (r resolution) only() Target {
	if len(r.found) != 1 || r.found[0].note == nil {
		return Target{}
	}
	found := r.found[0]
	return Target{found.id, found.title, found.entry, found.note.Chapter, max(found.at, 0)}
}

// Resolve returns what a chapter would mean by [[written]].
func (x *Index) Resolve(written string, from *outline.Chapter) Target {
	if r := x.resolveName(written, from); r.lacks == "" {
		return r.only()
	}
	return Target{}
}

// Uses returns all of a chapter's, the fields first.
func (x *Index) Uses(chapter *outline.Chapter) (uses []Use) {
	named := func(at report.Place, entry any) {
		if entry, ok := entry.(*outline.Entry); ok && entry != nil && at.Source == chapter.Source && !isLink(chapter.Slice(at.Span)) {
			uses = append(uses, Use{Span: at.Span, Name: at.Span, Target: resolution{found: []target{x.entryTarget(entry)}}.only()})
		}
	}
	for _, entry := range chapter.Entries {
		for _, field := range entry.Kind.All {
			items := expression.Items(entry.Named[field.Name])
			for i, written := range entry.Origins[field.Name].Items {
				if i < len(items) {
					named(written.Place(), items[i])
				}
			}
		}
		if entry.Meta.Replaces != "" {
			named(entry.Replaces.At, x.base.Entry(entry.ID))
		}
	}
	for _, mark := range chapter.Marks {
		if name, r, refers := x.resolveMark(chapter, mark); refers {
			use := Use{Span: mark.Span, Name: mark.Span, Mark: mark, Target: r.only()}
			if at := strings.Index(chapter.Slice(mark.Span), name); at >= 0 {
				use.Name = dsl.Span{Start: mark.Span.Start + at, End: mark.Span.Start + at + len(name)}
			}
			uses = append(uses, use)
		}
	}
	return uses
}

// isLink tells a reference that is written as a link, and so is one of the marks.
func isLink(written string) bool { return strings.HasPrefix(written, "[[") }

func (x *Index) resolveMark(chapter *outline.Chapter, mark dialect.Mark) (name string, r resolution, refers bool) {
	switch mark.Kind {
	case dialect.MarkLink, dialect.MarkEmbed:
		name, _ = splitLink(mark.Text)
		return name, x.resolveName(name, chapter), true
	case dialect.MarkQuote:
		name = strings.TrimSpace(mark.Text[:max(strings.LastIndexByte(mark.Text, '.'), 0)])
		return name, resolution{found: lists.Map(x.entries(name, ""), x.entryTarget)}, true
	case dialect.MarkAddress:
		if id, direct := strings.CutPrefix(mark.Text, "rule:"); direct {
			return id, x.resolveID(id), true
		}
		file, anchor, local := localPath(mark.Text)
		if local {
			return chapter.Slice(mark.Span), x.resolvePath(file, anchor, chapter), true
		}
	}
	return "", r, false
}

// Quoted returns the Markdown that a quote stands for, or "".
func (x *Index) Quoted(chapter *outline.Chapter, mark dialect.Mark) string {
	t := text{Renderer: &Renderer{Index: x, Final: x}, Index: x, problems: &report.List{}, embedding: &embedding{}}
	t.quote(chapter, mark)
	return string(t.out)
}
