package compiler

import (
	"github.com/rulewright/rulewright/compiler/internal/previous"
	"github.com/rulewright/rulewright/schema"
)

// Quotable returns an earlier edition without the sentences that a later one no longer has, since its writer may have
// hidden them. It is for two books whose sources are not at hand. With sources, use [Result.Previous].
func Quotable(earlier, later *schema.Book) *schema.Book {
	return previous.Withhold(earlier, later, nil)
}
