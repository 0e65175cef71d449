package system

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// buildParts gives a field of parts the kind of small entry that each part is.
func (b *builder) buildParts(holder *Kind, field *Field) {
	block := field.block
	kind := &Kind{Kind: schema.Kind{Name: field.Name, Title: field.Label}, byName: map[string]*Field{}, byLabel: map[string]*Field{}}
	kind.blocks, kind.Language = holder.blocks, holder.Language
	field.Parts, field.HeadingOptional = kind, block.Flag("heading_optional")
	listed, own := block.Texts("fields"), map[string][]*settings.Block{}
	for _, declared := range block.Blocks("field") {
		if name := b.fieldName(declared); name != "" {
			own[name], listed = append(own[name], declared), append(listed, declared.Text("name"))
		}
	}
	b.addFields(kind, listed, own, "these parts have more fields")
	for _, inner := range kind.All {
		switch {
		case slices.Contains([]schema.Type{schema.TypeParts, schema.TypeProse, schema.TypeReference}, inner.Type):
			b.problems.Add(report.BadSetting, inner.block.At, "a part cannot have a field of the type %s", inner.Type).
				Advise("give %s another type", inner.Name)
			continue
		case !inner.Finds() && inner.block.Value("in") == nil:
			b.problems.Add(report.BadSetting, inner.block.At, "a part's values are found in its text, but nothing says how to find %s", inner.Name).
				Advise(`add a line find = "…"`)
		}
		b.finishField(kind, inner)
		// A shared field may say more, which holds for entries alone.
		inner.From, inner.Required, inner.Derivable = inner.From[:1], false, false
	}
	kind.index()
	field.Fields = lists.Map(kind.All, func(inner *Field) schema.Field { return inner.Field })
	b.members = append(b.members, kind.fieldNames()...)
}

// PartsUnder returns the field of parts whose heading a plain text is, in the
// singular or the plural, or nil. Near says that it is so but for a typo.
func (k *Kind) PartsUnder(heading string) (field *Field, near bool) {
	typed := spelling.Fold(strings.TrimRight(heading, ":. "))
	for _, candidate := range k.All {
		if candidate.Parts == nil {
			continue
		}
		for _, label := range candidate.Labels {
			if label = spelling.Fold(label); strings.TrimSuffix(typed, "s") == strings.TrimSuffix(label, "s") {
				return candidate, false
			} else if spelling.Near(typed, label) && typed[0] == label[0] { // Factions are no Actions
				field, near = candidate, true
			}
		}
	}
	return field, near
}
