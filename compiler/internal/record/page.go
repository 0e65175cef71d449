// Package record finds what might be an entry in a chapter, with no game: each heading, note,
// item and row, with its name, what encloses it, and the labelled values that stand under it.
// [Rules] is the one table of the layouts that it knows.
package record

import (
	"iter"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

// A Page is a chapter's lines and records. It works out what a line gives when it is first asked, so one goroutine uses it.
type Page struct {
	*dialect.Document
	// Path is the file's name within its book.
	Path  string
	Lines []*Line
	// Records is in reading order, and starts with the file itself, as a note.
	Records []*Record
	// listed weighs the items under each heading.
	listed map[*Record]int
}

// A Line is a block: a heading, one line of a paragraph, a table or a fence.
type Line struct {
	dialect.Block
	Prev, Next *Line
	// Records has the record that starts here, or one for each row of a table.
	Records []*Record

	readings []Reading
	read     bool
}

// A Record is a name with what stands under it. Records overlap, since only a game
// can say whether a bold line starts an entry or belongs to the one above.
type Record struct {
	Rule *Rule
	// Line holds the name. It is nil for a note that has no title.
	Line *Line
	// Head is the name with any parts that follow it. For a row it is the first cell.
	Head dsl.Span
	// Name is there for a note and a fence, which may be named elsewhere than in a head.
	Name dialect.Part
	// Parent is the nearest heading that encloses it, or nil.
	Parent *Record
	// Its own lines run from First up to End, which is nil at the end of the file.
	First, End *Line
	// Cells is there for a row, whose columns are the first of Line.Rows.
	Cells []dsl.Span
}

// Own yields the lines that stand under the name, up to the next record of its rank.
func (r *Record) Own(yield func(*Line) bool) {
	for line := r.First; line != r.End && line != nil && yield(line); line = line.Next {
	}
}

// Above yields the headings that enclose the record, nearest first.
func (r *Record) Above() iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		for above := r.Parent; above != nil && yield(above); above = above.Parent {
		}
	}
}

// Find gives the records of a chapter.
func Find(doc *dialect.Document, path string) *Page {
	p := &Page{Document: doc, Path: path}
	p.addLines()
	var enclosing []*Record
	for _, line := range p.Lines {
		for _, rule := range Rules {
			if rule.starts != nil && line.Records == nil {
				line.Records = rule.starts(p, line)
				for _, record := range line.Records {
					record.Rule, record.Line = rule, line
				}
			}
		}
		if line.Kind == dialect.BlockHeading {
			enclosing = slices.DeleteFunc(enclosing, func(above *Record) bool { return above.Line.Level >= line.Level })
		}
		for _, record := range line.Records {
			if p.Records = append(p.Records, record); len(enclosing) > 0 {
				record.Parent = enclosing[len(enclosing)-1]
			}
			if record.Rule == Heading {
				enclosing = append(enclosing, record)
			}
		}
	}
	p.Records = slices.Insert(p.Records, 0, p.note())
	p.endRecords()
	return p
}

func (p *Page) addLines() {
	all := make([]Line, 0, len(p.Blocks))
	for _, block := range p.Blocks {
		block, under := p.endGrid(block)
		all = append(all, Line{Block: block})
		for _, line := range under {
			all = append(all, Line{Block: line})
		}
	}
	p.Lines = make([]*Line, len(all))
	for i := range all {
		if p.Lines[i] = &all[i]; i > 0 {
			all[i-1].Next, all[i].Prev = &all[i], &all[i-1]
		}
	}
}

// endGrid takes the labelled lines right under a table of one row for lines. Markdown would make them rows.
func (p *Page) endGrid(table dialect.Block) (dialect.Block, []dialect.Block) {
	if len(table.Rows) < 3 || !strings.ContainsAny(p.Slice(table.Rows[2][0]), "*_:0123456789") {
		return table, nil
	}
	var under []dialect.Block
	for _, cells := range table.Rows[2:] {
		_, line := p.Source.Line(cells[0].Start)
		if strings.Contains(p.Slice(line), "|") {
			return table, nil
		}
		line.End = min(line.End+1, len(p.Text))
		under = append(under, dialect.Block{Kind: dialect.BlockLine, Span: line, Content: cells[0]})
	}
	table.Rows, table.Span.End, table.Content.End = table.Rows[:2], under[0].Span.Start, under[0].Span.Start
	return table, under
}

// endRecords ends each record's lines at the next heading, or at the next bold line that could be a name.
func (p *Page) endRecords() {
	ends := make(map[*Line]*Line)
	var end *Line
	for _, line := range slices.Backward(p.Lines) {
		if line.Records != nil || line.Kind == dialect.BlockDefinition || line.Prev == nil {
			ends[line] = end
		}
		if p.endsRecord(line) {
			end = line
		}
	}
	for _, record := range p.Records {
		switch first := record.First; {
		case first == nil || record.Rule == Item:
		case record.Line != nil:
			record.End = ends[record.Line]
		case first.Prev != nil:
			record.End = ends[first.Prev]
		default:
			record.End = end
		}
	}
}

func (p *Page) endsRecord(line *Line) bool {
	if line.Records == nil {
		return false
	}
	switch line.Records[0].Rule {
	case Heading:
		return !p.MayBeRuledLine(line)
	case BoldLine: // the first line under a name may be its stat line
		before := line.Prev
		first := before == nil || before.Kind == dialect.BlockHeading || before.Kind == dialect.BlockDefinition || before.starts(BoldLine)
		return !first && p.Readings(line) == nil
	default:
		return line.Records[0].Rule == QuotedHeading
	}
}

func (l *Line) starts(rule *Rule) bool { return l.Records != nil && l.Records[0].Rule == rule }

// MayBeRuledLine reports whether a heading could be a line of fields with a rule typed under it, which Markdown cannot tell apart.
func (p *Page) MayBeRuledLine(line *Line) bool {
	return line.Underlined && line.Prev != nil &&
		(line.Prev.Kind == dialect.BlockHeading || p.Readings(line) != nil || len(p.Split(line.Content).Parts) > 1)
}

// HeadingEnd returns where a heading ends, with the dashes under it.
func HeadingEnd(doc *dialect.Document, block dialect.Block) int {
	if !block.Underlined {
		return block.Span.End
	}
	_, underline := doc.Source.Line(block.Span.End)
	return min(underline.End+1, len(doc.Text))
}

// AsHeading returns the record that a line would start if it were a heading.
func (p *Page) AsHeading(line *Line, head dsl.Span, level int) *Record {
	heading := *line
	heading.Kind, heading.Level = dialect.BlockHeading, level
	found := &Record{Rule: Heading, Line: &heading, Head: head, First: line.Next, End: line.Next}
	for found.End != nil && !p.endsRecord(found.End) {
		found.End = found.End.Next
	}
	return found
}
