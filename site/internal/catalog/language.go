package catalog

import (
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/language"
)

// Wording returns the book's language, with its own words.
func (c *Catalog) Wording() *language.Language { return c.wording }

// Grammar returns what reads the book's rolls.
func (c *Catalog) Grammar() *dsl.Language { return c.grammar }

// Say is [language.Language.Say] in the book's language.
func (c *Catalog) Say(english string, values ...string) string {
	return c.wording.Say(english, values...)
}
