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
