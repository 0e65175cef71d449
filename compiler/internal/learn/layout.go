package learn

import (
	"slices"

	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// chooseLayout says what a list of the kind shows and filters by, and makes a stat block of an entry that has many numbers.
func (k *Kind) chooseLayout() {
	const mostColumns, mostFilters, mostChoices, fewestScores, longestRow = 5, 4, 12, 4, 6
	scores := lists.Filter(k.Fields, func(field *Field) bool {
		isScore := field.isNumeric() && !field.Unnamed && !k.isLaidOut(field) && !field.fromHeading && field.in == ""
		return isScore && k.tables == nil && atLeast(10, len(field.values), len(k.members))
	})
	isStatBlock := countIf(scores, func(field *Field) bool { return atLeast(60, len(field.values), len(k.members)) }) >= fewestScores
	for _, field := range k.Fields {
		choices, isFlag := len(tallyOf(field.values).texts), field.Type == schema.TypeFlag
		if field.in != "" || field.Name == "roll" || !isFlag && (!atLeast(60, len(field.values), len(k.members)) || choices < 2) {
			continue
		}
		isShort := mostly(80, field.values, func(value string) bool { return len(value) <= 24 })
		if isShort && len(k.columns) < mostColumns && !isFlag && field.Type != schema.TypeProse {
			k.columns = append(k.columns, field.Name)
		}
		// Of a stat block's many numbers, only the first is likely to rank it.
		ranks := field.isNumeric() && choices <= mostChoices && 3*choices <= len(k.members) && (!isStatBlock || slices.Index(scores, field) < 1)
		if (field.words != nil || isFlag || ranks) && len(k.filters) < mostFilters {
			k.filters = append(k.filters, field.Name)
		}
	}
	if isStatBlock {
		rows := (len(scores) + longestRow - 1) / longestRow
		k.statBlock = slices.Collect(slices.Chunk(lists.Map(scores, func(field *Field) string { return field.Name }), (len(scores)+rows-1)/rows))
	}
}
