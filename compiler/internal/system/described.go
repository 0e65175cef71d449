package system

import (
	"slices"

	"github.com/rulewright/rulewright/schema"
)

// Described returns a copy of the kind as the model has it, with each label's other spellings.
func (k *Kind) Described() schema.Kind {
	described := k.Kind
	described.Fields = slices.Clone(k.Fields)
	for i := range described.Fields {
		if labels := k.Field(described.Fields[i].Name).Labels; len(labels) > 1 {
			described.Fields[i].Aliases = labels[1:]
		}
	}
	return described
}
