package system

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// Labelling has what the reader asks of a kind at every heading and line, worked out once.
type Labelling struct {
	// Aliases are what the chapters call it besides its title and its plural.
	Aliases []string
	// Slugs has the names by which a folder or a "kind" key calls it.
	Slugs []string
	// FromHeadings has the fields that an enclosing heading may give.
	FromHeadings []*Field
	// LabelCount counts the fields that take a label, and RequiredLabels the required ones that no heading could give.
	LabelCount, RequiredLabels int
	// TypedLabels lists the labels that a typo may be read as.
	TypedLabels []string

	firstWords map[string]bool
	followers  map[*Field][]*Field
	hasParts   bool
}

func (k *Kind) index() {
	k.Slugs = lists.Map(slices.Concat([]string{k.Name, k.Name + "s", k.Title, k.Plural}, k.Aliases, k.Sections), spelling.Slug)
	k.Slugs = slices.DeleteFunc(k.Slugs, func(slug string) bool { return slug == "" })
	k.TypedLabels, k.firstWords, k.followers = slices.Clone(CommonLabels), map[string]bool{}, map[*Field][]*Field{}
	for _, field := range k.All {
		k.hasParts = k.hasParts || field.Parts != nil
		if field.In != nil && !field.Finds() {
			k.followers[field.In] = append(k.followers[field.In], field)
		}
		if field.Takes(schema.PlaceHeading) {
			k.FromHeadings = append(k.FromHeadings, field)
		}
		if !field.Takes(schema.PlaceLabel) {
			continue
		}
		if k.LabelCount++; !field.InText() {
			k.TypedLabels = append(k.TypedLabels, field.Labels...)
		}
		if field.Required && !field.Takes(schema.PlaceHeading) {
			k.RequiredLabels++
		}
		for _, label := range append(slices.Clip(field.Labels), spelling.Title(field.Name)) {
			k.firstWords[FirstWord(label)] = true
		}
	}
}

// firstWord passes over emphasis, which converters leave anywhere.
// FirstWord returns the first word of a text, folded and without its emphasis.
func FirstWord(text string) string {
	if end := strings.IndexFunc(text, func(r rune) bool { return r != '*' && r != '_' && !letters.InWord(r) }); end >= 0 {
		text = text[:end]
	}
	return spelling.Fold(strings.ReplaceAll(strings.ReplaceAll(text, "*", ""), "_", ""))
}

// StartsLabel reports whether a [FirstWord] is that of one of the kind's labels.
func (k *Kind) StartsLabel(firstWord string) bool { return k.firstWords[firstWord] }

// HasParts reports whether the kind has a field of parts.
func (k *Kind) HasParts() bool { return k.hasParts }
