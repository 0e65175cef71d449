package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// table notes a table, and reads an entry from each row if its columns are a kind's.
func (r *reader) table(block dialect.Block) {
	table := &Table{Chapter: r.chapter, Section: r.section, Cells: block.Rows}
	r.chapter.Tables = append(r.chapter.Tables, table)
	table.Columns = lists.Map(block.Rows[0], func(cell dsl.Span) string { return dialect.Plain(r.Slice(cell)) })
	kind, rows := r.rowsOf(table, r.released)
	columns, gained := table.Columns, kind == nil
	if gained {
		if kind, rows, columns = r.otherRowsOf(table); kind == nil {
			return
		}
	}
	table.Entries = map[dsl.Span]*Entry{}
	name, enclosing := Column(kind, columns, rows.Name), slices.Clip(r.above)
	if table.Columns[name] != columns[name] { // it may head the first group
		r.above = append(enclosing, newHeading(r.Document, block.Rows[0][name], 7))
	}
	for _, cells := range block.Rows[1:] {
		switch {
		case !hasCells(cells):
		case IsGroupLabel(cells), gained && (r.repeatsHead(cells, table.Columns) || r.isDashedLabel(kind, cells)):
			r.above = append(enclosing, newHeading(r.Document, cells[0], 7))
		default:
			row := r.row(kind, rows, columns, cells, name)
			row.table, row.gained = table, gained
			r.records = append(r.records, row)
		}
	}
	r.above = enclosing
}

// IsGroupLabel reports whether a row has nothing but a first cell.
func IsGroupLabel(cells []dsl.Span) bool {
	return len(cells) > 1 && !hasCells(cells[1:])
}

// Column finds a column by its heading or, given a kind, by another label of the same field.
func Column(kind *system.Kind, columns []string, want string) int {
	return slices.IndexFunc(columns, func(column string) bool {
		return spelling.Fold(column) == spelling.Fold(want) || kind != nil && kind.Label(want) != nil && kind.Label(want) == kind.Label(column)
	})
}

// rowsOf returns the most particular kind of table that a table is. It warns of
// one that would be such a table but for a typo, and reads it as one.
func (r *reader) rowsOf(table *Table, kinds []*system.Kind) (kind *system.Kind, rows *system.RowTable) {
	typo, meant := -1, ""
	for _, candidate := range kinds {
		for _, declared := range candidate.Tables {
			missing := slices.DeleteFunc(slices.Clone(declared.Columns), func(want string) bool {
				return Column(candidate, table.Columns, want) >= 0
			})
			near := -1
			if len(missing) == 1 && len(declared.Columns) > 1 {
				near = slices.IndexFunc(table.Columns, func(column string) bool {
					return spelling.Near(spelling.Fold(column), spelling.Fold(missing[0]))
				})
			}
			if len(missing) == 0 && (rows == nil || typo >= 0 || len(declared.Columns) > len(rows.Columns)) {
				kind, rows, typo = candidate, declared, -1
			} else if near >= 0 && rows == nil {
				kind, rows, typo, meant = candidate, declared, near, missing[0]
			}
		}
	}
	if typo >= 0 {
		table.Problems.Add(report.MisspeltLabel, r.chapter.Place(table.Cells[0][typo]), "a table of %s has no column %s, so this is read as %s",
			strings.ToLower(kind.Plural), report.Quote(table.Columns[typo]), report.Quote(meant)).
			Correct(table.Columns[typo], meant, rows.Columns)
		table.Columns[typo] = meant
	}
	return kind, rows
}

// otherRowsOf looks for a kind that the game gained later, and for one whose columns
// a table has but does not name. It returns the columns as the kind names them.
func (r *reader) otherRowsOf(table *Table) (*system.Kind, *system.RowTable, []string) {
	if kind, rows := r.rowsOf(table, r.kinds); kind != nil {
		return kind, rows, table.Columns
	}
	blank := strings.Join(table.Columns, "") == ""
	for _, kind := range r.kinds {
		for _, rows := range kind.Tables {
			if blank && len(rows.Columns) == len(table.Columns) && r.standsUnder(kind) {
				return kind, rows, rows.Columns
			}
			columns := append([]string{rows.Name}, table.Columns[1:]...)
			if len(rows.Columns) > 2 && (table.Columns[0] == "" || kind.Gained && kind.Label(table.Columns[0]) == nil) &&
				!slices.ContainsFunc(rows.Columns, func(want string) bool { return Column(kind, columns, want) < 0 }) {
				return kind, rows, columns
			}
		}
	}
	return nil, nil, nil
}

// standsUnder reports whether the nearest heading is a kind's section or its plural.
func (r *reader) standsUnder(kind *system.Kind) bool {
	return len(r.above) > 0 && r.above[len(r.above)-1].names(kind)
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

func (r *reader) row(kind *system.Kind, rows *system.RowTable, columns []string, cells []dsl.Span, nameColumn int) *record {
	row := &record{kind: kind, name: r.Part(cells[nameColumn]), above: slices.Clone(r.above), rows: rows, nameCell: cells[nameColumn]}
	if rows.NamePattern != nil {
		if match := rows.NamePattern.FindStringSubmatch(row.name.Text); match != nil {
			row.name = subPart(r.Document, row.name, strings.TrimSpace(match[min(1, len(match)-1)]))
		}
	}
	for i, cell := range cells {
		column, piece := columns[i], Piece{Chapter: r.chapter, Span: cell}
		switch field := kind.Label(column); {
		case field != nil && field.Takes(schema.PlaceColumn):
			row.add(r.Document, column, cell)
		case i == nameColumn || isNothing(r.Slice(cell)):
		case commonLabel(column) != "":
			row.add(r.Document, commonLabel(column), cell)
		case strings.EqualFold(column, rows.Text):
			row.body = slices.Insert(row.body, 0, piece)
		default:
			piece.Label = column
			row.body = append(row.body, piece)
		}
	}
	return row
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
