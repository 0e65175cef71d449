package catalog

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/schema"
)

// FormsURL is the page of a game's rolls, calculators and formulas.
const FormsURL = "book/calculators.html"

// FormID is a form's anchor on that page, and what scripts know it by. Its sort is "roll" or "calculator".
func FormID(sort, name string) string { return sort + "-" + name }

// resolveForm returns the url of "roll:NAME" or "calculator:NAME", or "".
func (c *Catalog) resolveForm(id string) string {
	sort, name, _ := strings.Cut(id, ":")
	named := func(form schema.Calculator) bool { return form.Name == name }
	isFormula := slices.ContainsFunc(c.Book.Formulas, func(formula schema.Formula) bool { return formula.Name == name })
	if sort == "roll" && slices.ContainsFunc(c.Book.Rolls, named) ||
		sort == "calculator" && (isFormula || slices.ContainsFunc(c.Book.Calculators, named)) {
		return FormsURL + "#" + FormID(sort, name)
	}
	return ""
}

// Calls returns the wordings by which a text calls for a roll of the game.
func (c *Catalog) Calls() []dice.Call { return c.calls }

type placedTable struct {
	table *schema.Table
	twins int
}

// Table returns the table with an id, or nil, and how many before it in the same text have as many rows.
func (c *Catalog) Table(id string) (table *schema.Table, twins int) {
	placed := c.tables()[id]
	return placed.table, placed.twins
}

func (c *Catalog) placeTables() map[string]placedTable {
	type likeness struct {
		in   string
		rows int
	}
	placed, seen := map[string]placedTable{}, map[likeness]int{}
	for i := range c.Book.Tables {
		table := &c.Book.Tables[i]
		like := likeness{table.In, len(table.Rows)}
		placed[table.ID] = placedTable{table, seen[like]}
		seen[like]++
	}
	return placed
}
