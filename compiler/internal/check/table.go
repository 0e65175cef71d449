package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
)

// A grid is a table as rules see it.
type grid struct {
	id      string
	columns []string
	rows    []expression.Row
	places  [][]report.Place
}

// Tables checks the rows of a chapter's tables against the rules on columns, and against their dice.
// Problems are the system's own.
func Tables(game *system.System, tables []*outline.Table, problems *report.List) {
	dieTables(tables, game.Language)
	r := newRunner(game, problems)
	for _, table := range tables {
		g := grid{id: table.ID, columns: lists.Map(table.Columns, system.VariableName)}
		if !slices.ContainsFunc(game.Rules, g.fallsUnder) {
			continue
		}
		for i, texts := range table.Rows {
			cells := table.Cells[i+1]
			if outline.IsGroupLabel(cells) {
				continue
			}
			row, places := expression.Row{"name": "the row " + report.Quote(texts[0])}, make([]report.Place, len(cells))
			for column, text := range texts {
				row[g.columns[column]], places[column] = cellValue(text, game.Language), table.Chapter.Place(cells[column])
			}
			g.rows, g.places = append(g.rows, row), append(g.places, places)
		}
		r.grid(game, g, &table.Problems)
	}
}

// SystemTable checks one of the system's own tables. Found takes what is wrong
// with the table, and problems what is wrong with the rules.
func SystemTable(game *system.System, table *system.Table, found, problems *report.List) {
	g := grid{id: table.ID, columns: lists.Map(table.Columns, system.VariableName), places: table.Places}
	for _, record := range table.Records {
		g.rows = append(g.rows, record)
	}
	newRunner(game, problems).grid(game, g, found)
	if die := readDieTable(table.Table, game.Language); die != nil {
		reportFaults(die.Faults(), table.ID, found, func(row, column int) report.Place { return table.Places[row-1][column] })
	}
}

// fallsUnder reports whether the table has all of a rule's columns.
func (g grid) fallsUnder(rule *system.Rule) bool {
	lacks := func(name string) bool { return !slices.Contains(g.columns, name) }
	return rule.Columns != nil && !slices.ContainsFunc(lists.Map(rule.Columns, system.VariableName), lacks)
}

func cellValue(text string, language *system.Language) any {
	number, ok := language.Parse(text)
	switch {
	case strings.Trim(text, "-–—") == "":
		return nil
	case !ok || !language.Scan(text).IsAmount():
		return text
	case number == math.Trunc(number):
		return int(number)
	}
	return number
}

func (r *runner) grid(game *system.System, g grid, found *report.List) {
	r.lenient = true
	for _, rule := range game.Rules {
		if !g.fallsUnder(rule) {
			continue
		}
		column := max(slices.Index(g.columns, rule.At), 0)
		var previous any
		for i, row := range g.rows {
			_, problem := r.apply(rule, row, expression.Row{"previous": previous}, row[rule.At], g.places[i][column], found)
			advise(problem, rule, fmt.Sprintf("waive it in book.toml, with entry = %q and rule = %q", g.id, rule.Name))
			previous = row
		}
	}
}
