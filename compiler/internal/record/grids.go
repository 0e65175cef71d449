package record

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

// These rules find labelled values in a grid: a small table that describes one thing.

const maxGridRows = 32

// HasCells reports whether a row has anything in it.
func HasCells(cells []dsl.Span) bool {
	return slices.ContainsFunc(cells, func(cell dsl.Span) bool { return cell.End > cell.Start })
}

// grid returns the rows, but for the empty ones, of the table that is or starts at a line. The table may be HTML.
func (p *Page) grid(line *Line) (rows [][]dsl.Span, span dsl.Span) {
	if rows, span = line.Rows, line.Span; line.Kind == dialect.BlockLine {
		rows, span = p.taggedTable(line)
	}
	if len(rows) > maxGridRows {
		return nil, span
	}
	return lists.Filter(rows, HasCells), span
}

// cell makes a value of two cells. It reports false if the first does not look like a label.
func (p *Page) cell(label, value dsl.Span) (Pair, bool) {
	const longest, mostWords = 48, 4
	name := p.Part(label)
	found := Pair{Name: strings.TrimRight(name.Text, ": "), Labelled: dsl.Labelled{
		Whole: dsl.Span{Start: min(label.Start, value.Start), End: max(label.End, value.End)},
		Label: name.Span, Value: value, Mark: dsl.WithColon,
	}}
	return found, unicode.IsLetter(letters.First(found.Name)) && len(found.Name) <= longest &&
		strings.Count(found.Name, " ") < mostWords && !strings.Contains(found.Name, ":")
}

// under reads a row of labels, a row of values, and perhaps a row of what follows those.
func (p *Page) under(rows [][]dsl.Span) (values []Pair) {
	for i, label := range rows[0] {
		if !HasCells([]dsl.Span{label, rows[1][i]}) {
			continue
		}
		value, labelled := p.cell(label, rows[1][i])
		if !labelled || slices.ContainsFunc(values, func(other Pair) bool { return other.Name == value.Name }) {
			return nil
		}
		if len(rows) > 2 {
			value.Under = rows[2][i]
			if !signed.MatchString(p.Part(value.Under).Text) {
				return nil
			}
		}
		values = append(values, value)
	}
	return values
}

var signed = lazy.Regexp(`^\(?(?:[+−–-]\d+|0)\)?$`)

func gridReadings(span dsl.Span, ways ...[]Pair) (readings []Reading) {
	for _, values := range ways {
		if len(values) > 0 {
			readings = append(readings, Reading{Span: span, Values: values, Grid: true})
		}
	}
	return readings
}

func labelsOverValues(p *Page, line *Line) []Reading {
	rows, span := p.grid(line)
	if len(rows) < 2 || len(rows) > 3 || len(rows[0]) < 2 {
		return nil
	}
	return gridReadings(span, p.under(rows))
}

// pairs reads labels down the side of a table, in one column or in every other. Its first row may be a head.
func pairs(p *Page, line *Line) []Reading {
	rows, span := p.grid(line)
	if len(rows) == 0 || len(rows[0]) != 3 && len(rows[0])%2 == 1 {
		return nil
	}
	read := func(rows [][]dsl.Span) []Pair {
		across := make([][]dsl.Span, 2+len(rows[0])%2)
		for _, cells := range rows {
			for i, cell := range cells {
				across[i%len(across)] = append(across[i%len(across)], cell)
			}
		}
		if values := p.under(across); len(values) > 1 {
			return values
		}
		return nil
	}
	if len(rows) == 1 {
		return gridReadings(span, read(rows))
	}
	return gridReadings(span, read(rows), read(rows[1:]))
}

// labelledCells reads a table whose cells are such as "**Range:** Touch".
func labelledCells(p *Page, line *Line) []Reading {
	rows, span := p.grid(line)
	var values []Pair
	for _, cells := range rows {
		for _, cell := range cells {
			found := p.Labels(cell, nil)
			if len(found) > 0 && found[0].Mark < dsl.InBold {
				return nil
			}
			values = append(values, found...)
		}
	}
	return gridReadings(span, values)
}

func labelOverColumn(p *Page, line *Line) []Reading {
	rows, span := p.grid(line)
	if len(rows) < 2 || len(rows[0]) != 1 {
		return nil
	}
	value, labelled := p.cell(rows[0][0], rows[1][0])
	if !labelled {
		return nil
	}
	value.Items = slices.Concat(rows[1:]...)
	return gridReadings(span, []Pair{value})
}

var (
	typedLabel = lazy.Regexp(`([^\s*_]+)`)
	typedValue = lazy.Regexp(`([+−-]?\d+(?: ?\([^()]*\))?)`)
	taggedGrid = lazy.Regexp(`(?is)^(<table\b.*?</table>)`)
	taggedRow  = lazy.Regexp(`(?is)<tr\b(.*?)</tr>`)
	taggedCell = lazy.Regexp(`(?is)<t[hd]\b[^>]*>\s*(.*?)\s*</t[hd]>`)
)

// typedGrid reads a line of labels over a line of numbers, as a copy from a PDF
// has them, or each label over its own number, as a copy from a web page has.
func typedGrid(p *Page, line *Line) []Reading {
	const fewest, longest = 3, 240 // labels; bytes of two lines
	var labels, numbers []dsl.Span
	span := line.Span
	for head := line; head != nil && head.Next != nil && len(labels) < maxGridRows; head = head.Next.Next {
		row := head.Next
		if head.Kind != dialect.BlockLine || row.Kind != dialect.BlockLine || row.Span.End-head.Span.Start > longest {
			break
		}
		if text := p.Slice(row.Content); !unicode.IsDigit(letters.First(text)) || strings.TrimSpace(typedValue.ReplaceAllString(text, "")) != "" {
			break
		}
		over, under := p.captured(typedLabel, head.Content), p.captured(typedValue, row.Content)
		if len(over) != len(under) {
			break
		}
		labels, numbers, span.End = append(labels, over...), append(numbers, under...), row.Span.End
	}
	if len(labels) < fewest {
		return nil
	}
	return gridReadings(span, p.under([][]dsl.Span{labels, numbers}))
}

// taggedTable returns the HTML table whose first words are a line's. The document's text has its tags blanked out, and its source has them.
func (p *Page) taggedTable(line *Line) (rows [][]dsl.Span, span dsl.Span) {
	const longest = 4000
	from := 0
	if line.Prev != nil {
		from = min(line.Prev.Span.End, line.Span.Start)
	}
	at := strings.LastIndex(p.Source.Text[from:line.Content.Start], "<table")
	if at += from; at < from || at > 0 && p.Text[at-1] != '\n' {
		return nil, span
	}
	for _, table := range p.captured(taggedGrid, dsl.Span{Start: at, End: min(at+longest, len(p.Source.Text))}) {
		rows = lists.Map(p.captured(taggedRow, table), func(row dsl.Span) []dsl.Span { return p.captured(taggedCell, row) })
		span = dsl.Span{Start: at, End: min(table.End+1, len(p.Text))}
	}
	if slices.ContainsFunc(rows, func(cells []dsl.Span) bool { return len(cells) != len(rows[0]) }) {
		return nil, span
	}
	return rows, span
}

// captured returns what a pattern's one group takes in each of its matches in the source.
func (p *Page) captured(pattern lazy.Pattern, in dsl.Span) (spans []dsl.Span) {
	for _, at := range pattern.FindAllStringSubmatchIndex(p.Source.Text[in.Start:in.End], -1) {
		spans = append(spans, dsl.Span{Start: at[2], End: at[3]}.From(in.Start))
	}
	return spans
}
