package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Miss is a record that is no entry of a kind, with what kept it from being one.
type Miss struct {
	At   report.Place
	Name string
	Rule *record.Rule
	// Span is the record with its own lines.
	Span dsl.Span
	Kind *system.Kind
	// Why is a clause, such as "it has no level".
	Why string
	// Gives counts the kind's fields that it has, and Labels the labelled values that it has of any sort.
	Gives, Labels int
}

// CompareMisses puts the nearest miss first. More labels than the kind has fields make one no nearer.
func CompareMisses(a, b Miss) int {
	return slices.Compare([]int{b.Gives, min(b.Labels, len(b.Kind.All)-1)}, []int{a.Gives, min(a.Labels, len(a.Kind.All)-1)})
}

// IsNear reports whether the record has enough of its kind for a writer to have meant it as one.
func (m Miss) IsNear() bool { return m.Gives > 1 || m.Gives == 1 && len(m.Kind.All) <= 3 }

// Nearest keeps, of the misses that [Chapter.Misses] gave, the nearest for each record.
func Nearest(misses []Miss) (nearest []Miss) {
	for _, miss := range misses {
		if last := len(nearest) - 1; last < 0 || nearest[last].At != miss.At {
			nearest = append(nearest, miss)
		} else if CompareMisses(miss, nearest[last]) < 0 {
			nearest[last] = miss
		}
	}
	return nearest
}

// Misses holds each record of a chapter that is no entry against some kinds. It is for explaining, and no build needs it.
func (c *Chapter) Misses(game *system.System, kinds []*system.Kind) (misses []Miss) {
	p := newPage(c.Document, c.Path, game)
	entryAt := map[int]bool{}
	for _, entry := range c.Entries {
		entryAt[entry.Location.Line] = true
	}
	isWithinEntry := func(found *record.Record) bool {
		return found.Rule != record.Note && found.Rule != record.Heading && c.Sections[c.SectionAt(found.Head.Start)].Holds != nil
	}
	for _, found := range p.Records {
		g := p.gather(candidate{Record: found, above: p.headingsAbove(found)})
		name := g.head.Parts[0]
		line, _ := c.Source.Line(name.Span.Start)
		isTable := found.Rule == record.Row
		isLaterRow, isPlainNote := isTable && found != found.Line.Records[0], found.Rule == record.Note && (p.noteKind == nil || c.Entries != nil)
		if entryAt[line] || isLaterRow || isPlainNote || isWithinEntry(found) {
			continue
		}
		miss := Miss{At: c.Place(name.Span), Name: name.Text, Rule: found.Rule, Span: g.text}
		if found.Line != nil {
			miss.Span = dsl.Span{Start: found.Line.Span.Start, End: max(found.Line.Span.End, g.text.End)}
		}
		for _, miss.Kind = range kinds {
			if isTable {
				p.whyNotRows(&miss, found.Line)
			} else {
				p.whyNot(&miss, p.match(g, miss.Kind))
			}
			misses = append(misses, miss)
		}
	}
	return misses
}

func (p *page) headingsAbove(found *record.Record) (above headings) {
	for enclosing := range found.Above() {
		above = slices.Insert(above, 0, newHeading(p.Document, enclosing.Head, enclosing.Line.Level))
	}
	return above
}

func quoted(texts []string, conjunction string) string {
	const most = 6
	return spelling.Join(lists.Map(texts[:min(len(texts), most)], report.Quote), conjunction)
}

func (p *page) whyNotRows(miss *Miss, table *record.Line) {
	columns := p.columnsOf(table)
	miss.Gives, miss.Labels, miss.Why = 0, 0, "that kind is not written in tables"
	for _, rows := range miss.Kind.Tables {
		lacking := lists.Filter(rows.Columns, func(want string) bool { return Column(miss.Kind, columns, want) < 0 })
		if has := len(rows.Columns) - len(lacking); has >= miss.Gives {
			miss.Gives, miss.Labels, miss.Why = has, len(columns), "its table has no column "+quoted(lacking, "or")
			if lacking == nil {
				miss.Why = p.whyExcluded(miss.Kind, miss.Name, "its table has the columns of another kind too")
			}
		}
	}
}

func (p *page) whyExcluded(kind *system.Kind, name, otherwise string) string {
	switch {
	case !kind.MayStandIn(p.Path):
		return `its file is not among that kind's "files"`
	case kind.Excludes(name):
		return `that kind's "not" names it`
	}
	return otherwise
}

func (p *page) whyNot(miss *Miss, m match) {
	var printed []string
	for line := range m.lines {
		if readings := p.Readings(line); readings != nil {
			printed = append(printed, lists.Map(readings[0].Values, func(pair record.Pair) string { return pair.Name })...)
		}
	}
	printed = slices.DeleteFunc(printed, func(name string) bool { return name == "" })
	kind := m.kind
	lacking := lists.Filter(kind.All, func(f *system.Field) bool {
		mayBeInFirstLine := m.first != nil && (f.Takes(schema.PlaceStatLine) || f.Takes(schema.PlaceLine))
		return f.Required && !m.filled[f] && !f.Derivable && !f.InText() && !mayBeInFirstLine
	})
	labelled := lists.Filter(kind.All, func(f *system.Field) bool { return f.Takes(schema.PlaceLabel) })
	ownLabels := lists.Map(labelled, func(f *system.Field) string { return f.Label })
	miss.Gives, miss.Labels = m.labelled+m.fitting, len(printed)+len(m.head.Parts)-1
	switch {
	case miss.Gives > 0 && 2*m.readable < m.labelled:
		miss.Why = "its labels have values that cannot be read, as where a book explains them"
	case miss.Gives > 0 && lacking != nil:
		miss.Why = "it has no " + spelling.Join(lists.Map(lacking, (*system.Field).Noun), "or")
	case m.labelled > 0 && m.labelled < p.labelsNeeded(kind):
		miss.Why = "it has only one of that kind's labels, and it takes two"
	case m.labelled > 0 && kind.InHead != nil && m.fitting == 0, len(m.head.Parts) > 1 && kind.InHead != nil:
		miss.Why = "its head is not of the form " + shapeOf(kind.InHead, lists.Set(kind.InHead...), "Name")
	case miss.Gives > 0:
		miss.Why = "what it has of that kind is too little to tell it from prose, or is within another entry"
	case printed != nil && ownLabels != nil:
		miss.Why = fmt.Sprintf("its labels are %s, and not %s", quoted(printed, "and"), quoted(ownLabels, "or"))
	default:
		miss.Why = "it has " + strings.Join(waysOf(kind, ownLabels), ", and ")
	}
	miss.Why = p.whyExcluded(kind, miss.Name, miss.Why)
}

// waysOf lists, as things that a record lacks, the ways in which an entry of a kind is known.
func waysOf(kind *system.Kind, labels []string) (ways []string) {
	if kind.InHead != nil {
		ways = append(ways, "no head such as "+shapeOf(kind.InHead, lists.Set(kind.InHead...), "Name"))
	}
	if kind.InStatLine != nil {
		ways = append(ways, "no line such as "+shapeOf(kind.InStatLine, lists.Set(kind.InStatLine...)))
	}
	if kind.Forms != nil {
		ways = append(ways, "no line of the form "+report.Quote(kind.Forms[0].Wording))
	}
	if kind.Sections != nil {
		ways = append(ways, "no heading "+quoted(kind.Sections, "or")+" above it")
	}
	if labels != nil && len(ways) == 0 {
		ways = append(ways, "no label "+quoted(labels, "or"))
	}
	if ways == nil {
		return []string{"nothing by which that kind is known"}
	}
	return ways
}
