package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// table notes a table, and reads an entry from each row if its columns are a kind's.
func (r *reader) table(line *record.Line) {
	table := &Table{Chapter: r.chapter, Section: r.section, Cells: line.Rows}
	r.chapter.Tables = append(r.chapter.Tables, table)
	table.Columns = r.columnsOf(line)
	kind, rows, columns := r.rowsOf(line, r.above, table)
	if kind == nil {
		return
	}
	table.Entries = map[dsl.Span]*Entry{}
	name, enclosing := Column(kind, columns, rows.Name), slices.Clip(r.above)
	above := enclosing
	if table.Columns[name] != columns[name] { // it may head the first group
		above = append(enclosing, newHeading(r.Document, line.Rows[0][name], 7))
	}
	for _, row := range line.Records {
		if IsGroupLabel(row.Cells) || r.repeatsHead(row.Cells, table.Columns) || r.isDashedLabel(kind, row.Cells) {
			above = append(enclosing, newHeading(r.Document, row.Cells[0], 7))
		} else if entry := r.row(candidate{Record: row, above: above}, kind, rows, columns); entry != nil {
			table.Entries[row.Cells[name]], r.chapter.Entries = entry, append(r.chapter.Entries, entry)
		}
	}
}

func (p *page) columnsOf(table *record.Line) []string {
	return lists.Map(table.Rows[0], func(cell dsl.Span) string { return dialect.Plain(p.Slice(cell)) })
}

// IsGroupLabel reports whether a row has nothing but a first cell.
func IsGroupLabel(cells []dsl.Span) bool {
	return len(cells) > 1 && !record.HasCells(cells[1:])
}

// Column finds a column by its heading or, given a kind, by another label of the same field.
func Column(kind *system.Kind, columns []string, want string) int {
	return slices.IndexFunc(columns, func(column string) bool {
		return spelling.Fold(column) == spelling.Fold(want) || kind != nil && kind.Label(want) != nil && kind.Label(want) == kind.Label(column)
	})
}

// rowsOf returns the most particular kind of table that a table is, and its columns as that kind
// names them. One that is such a table but for a typo is read as one, and noted, if there, gets the warning.
func (p *page) rowsOf(line *record.Line, above headings, noted *Table) (kind *system.Kind, rows *system.RowTable, columns []string) {
	if !slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool { return kind.Tables != nil }) {
		return nil, nil, nil
	}
	columns = p.columnsOf(line)
	typo, meant := -1, ""
	for _, candidate := range p.kinds {
		for _, declared := range candidate.Tables {
			missing := lists.Filter(declared.Columns, func(want string) bool { return Column(candidate, columns, want) < 0 })
			near := -1
			if len(missing) == 1 && len(declared.Columns) > 1 {
				near = slices.IndexFunc(columns, func(column string) bool { return spelling.Near(spelling.Fold(column), spelling.Fold(missing[0])) })
			}
			if len(missing) == 0 && (rows == nil || typo >= 0 || len(declared.Columns) > len(rows.Columns)) {
				kind, rows, typo = candidate, declared, -1
			} else if near >= 0 && rows == nil {
				kind, rows, typo, meant = candidate, declared, near, missing[0]
			}
		}
	}
	if kind == nil {
		return p.unnamedRowsOf(columns, above)
	}
	if typo >= 0 && noted != nil {
		noted.Problems.Add(report.MisspeltLabel, noted.Chapter.Place(line.Rows[0][typo]), "a table of %s has no column %s, so this is read as %s",
			strings.ToLower(kind.Plural), report.Quote(columns[typo]), report.Quote(meant)).Correct(columns[typo], meant, rows.Columns)
		noted.Columns[typo], columns[typo] = meant, meant
	}
	return kind, rows, columns
}

// unnamedRowsOf is for a table that has a kind's columns, but does not name them or names the first for a group.
func (p *page) unnamedRowsOf(printed []string, above headings) (*system.Kind, *system.RowTable, []string) {
	blank := strings.Join(printed, "") == ""
	for _, kind := range p.kinds {
		for _, rows := range kind.Tables {
			if blank && len(rows.Columns) == len(printed) && len(above) > 0 && above[len(above)-1].names(kind) {
				return kind, rows, rows.Columns
			}
			columns := append([]string{rows.Name}, printed[1:]...)
			lacks := func(want string) bool { return Column(kind, columns, want) < 0 }
			if len(rows.Columns) > 2 && kind.Label(printed[0]) == nil && !slices.ContainsFunc(rows.Columns, lacks) {
				return kind, rows, columns
			}
		}
	}
	return nil, nil, nil
}

// repeatsHead reports whether a row starts a group by giving the table's columns again.
func (r *reader) repeatsHead(cells []dsl.Span, columns []string) bool {
	return len(cells) > 1 &&
		slices.EqualFunc(cells[1:], columns[1:], func(cell dsl.Span, column string) bool { return r.Part(cell).Text == column })
}

// isDashedLabel reports whether a row has only dashes after a first cell that gives a field one of its words.
func (r *reader) isDashedLabel(kind *system.Kind, cells []dsl.Span) bool {
	return !slices.ContainsFunc(cells[1:], func(cell dsl.Span) bool { return !isNothing(r.Part(cell).Text) }) &&
		slices.ContainsFunc(kind.All, func(field *system.Field) bool {
			return field.Words != nil && headings{newHeading(r.Document, cells[0], 7)}.give(kind, field).value != nil
		})
}

// row binds one row, or returns nil if its name is one that the kind leaves out.
func (r *reader) row(c candidate, kind *system.Kind, rows *system.RowTable, columns []string) *Entry {
	nameColumn := Column(kind, columns, rows.Name)
	m := match{gathered: &gathered{candidate: c}, kind: kind, reason: byColumns, name: r.Part(c.Cells[nameColumn])}
	if rows.NamePattern != nil {
		if found := rows.NamePattern.FindStringSubmatch(m.name.Text); found != nil {
			m.name = r.SubPart(m.name, strings.TrimSpace(found[min(1, len(found)-1)]))
		}
	}
	if kind.Excludes(m.name.Text) {
		return nil
	}
	b := newBinder(r.chapter, r.game, m)
	b.Rows, b.Certain = []*system.RowTable{rows}, r.drafted
	b.inherit(c.above)
	for i, cell := range c.Cells {
		column, piece := columns[i], Piece{Chapter: r.chapter, Span: cell}
		switch field := kind.Label(column); {
		case field != nil && field.Takes(schema.PlaceColumn):
			b.by = "the column " + column
			b.fill(field, b.written(field, cell))
		case i == nameColumn || isNothing(r.Slice(cell)):
		case commonLabel(column) != "":
			b.commonLabel(commonLabel(column), r.Part(cell), r.Items(cell, ";"))
		case strings.EqualFold(column, rows.Text):
			b.Body = slices.Insert(b.Body, 0, piece)
		default:
			piece.Label = column
			b.Body = append(b.Body, piece)
		}
	}
	b.finish(nil)
	return b.Entry
}

// Join adds what another table's row says of the same entry. It reports false,
// and does nothing, unless both are rows of different sorts of table.
func (e *Entry) Join(row *Entry) bool {
	if e.Rows == nil || row.Rows == nil || e.Kind != row.Kind || slices.Contains(e.Rows, row.Rows[0]) {
		return false
	}
	for _, field := range e.Kind.All {
		value, given := row.Fields[field.Name]
		origin, placed := row.Origins[field.Name]
		switch {
		case placed && !e.Has(field.Name) && (!origin.Inherited || e.Fields[field.Name] == nil):
			if e.Origins[field.Name] = origin; given {
				e.Fields[field.Name] = value
			}
		case given && field.List && (!placed || field.Finds()):
			items, _ := e.Fields[field.Name].([]string)
			added := slices.DeleteFunc(value.([]string), func(item string) bool { return slices.Contains(items, item) })
			e.Fields[field.Name] = append(items, added...)
		}
	}
	e.Rows, e.Body = append(e.Rows, row.Rows...), append(e.Body, row.Body...)
	e.Meta.Aliases, e.Waivers = append(e.Meta.Aliases, row.Meta.Aliases...), append(e.Waivers, row.Waivers...)
	e.Problems = append(e.Problems, row.Problems...)
	return true
}
