package emit

import "github.com/rulewright/rulewright/schema"

var (
	Validate = validate
	Exported = exported
	Camel    = camel
)

// GoNames returns the Go function of each formula, and the constant of each word by vocabulary.
func GoNames(book *schema.Book) (functions []string, constants map[string]map[string]string) {
	g := newGoTable(book)
	constants = map[string]map[string]string{}
	for name, v := range g.vocabularies {
		constants[name] = v.constants
	}
	return g.functions, constants
}
