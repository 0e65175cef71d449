package card

import (
	"slices"

	"github.com/rulewright/rulewright/schema"
)

// A layout says where on a card each field of a kind goes.
type layout struct {
	// head stands beside the name, and context under it.
	head, context []*schema.Field
	// statLine is the line under the heading, and labelled the other values.
	statLine, labelled []*schema.Field
	// block has the rows of a stat block.
	block [][]*schema.Field
}

func newLayout(kind *schema.Kind) *layout {
	placed := map[string]bool{}
	take := func(names []string) (fields []*schema.Field) {
		for _, name := range names {
			if field := kind.Field(name); field != nil && !placed[name] {
				placed[name] = true
				fields = append(fields, field)
			}
		}
		return fields
	}
	l := &layout{}
	for _, row := range kind.StatBlock {
		l.block = append(l.block, take(row))
	}
	l.head, l.statLine = take(kind.Head), take(kind.StatLine)
	for i := range kind.Fields {
		field := &kind.Fields[i]
		switch {
		case placed[field.Name], IsFound(field):
		case slices.Contains(field.From, schema.PlaceLine), field.Type == schema.TypeFlag:
			l.head = append(l.head, field)
		case slices.Contains(field.From, schema.PlaceHeading):
			l.context = append(l.context, field)
		default:
			l.labelled = append(l.labelled, field)
		}
	}
	return l
}

// IsFound reports whether a field only repeats words that stand elsewhere on
// the card. One that may also be derived is a statistic in its own right.
func IsFound(field *schema.Field) bool {
	return len(field.From) > 0 && !field.Derivable && !slices.ContainsFunc(field.From, func(place schema.Place) bool {
		return place != schema.PlaceProse && place != schema.PlaceField
	})
}
