package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// setLine writes the line of set form anew if one of its values changes. It returns the other fields.
func (r *reviser) setLine(changed []*system.Field) []*system.Field {
	inLine := func(field *system.Field) bool {
		was := r.was.spots[field.Name]
		return field.Takes(schema.PlaceLine) && (was == nil || r.was.pairOf(was[0]) == nil && r.labelOf(field) == "" && r.was.rows == nil)
	}
	i := slices.IndexFunc(r.kind.All, func(field *system.Field) bool { return inLine(field) && r.spots[field.Name] != nil })
	if i < 0 || !slices.ContainsFunc(changed, inLine) {
		return changed
	}
	line := &writer{Layout: &Layout{kind: r.kind, values: r.values, spans: map[string]dsl.Span{}}}
	line.setLine()
	if text := strings.Trim(line.String(), "*\n"); text != "" {
		old := r.was.blockOf(r.spots[r.kind.All[i].Name][0]).Content
		words := strings.Trim(r.was.source(old), "*_")
		old.Start += strings.Index(r.was.source(old), words)
		start := r.replace(dsl.Span{Start: old.Start, End: old.Start + len(words)}, text).Start - len("*")
		for name, span := range line.spans {
			r.spots[name] = []dsl.Span{{Start: start + span.Start, End: start + span.End}}
		}
	}
	return slices.DeleteFunc(changed, inLine)
}

// labelOf returns the label that stands before a field's value, with its marks, or "".
func (r *reviser) labelOf(field *system.Field) string {
	const longest = 200
	start := r.withEmphasis(r.spots[field.Name][0]).Start
	label := regexp.MustCompile(`(?i)[*_]*\b` + labelsOf(field) + `[*_]*[ :.]*[*_]*(?:\s+[-*+])?\s+(?:::\s*)?$`)
	return label.FindString(r.text[max(0, start-longest):start])
}

func (r *reviser) setField(field *system.Field) {
	value := r.values[field.Name]
	if r.spots[field.Name] == nil {
		r.addField(field)
		return
	}
	at, was := r.spots[field.Name][0], r.was.spots[field.Name][0]
	pair, items := r.was.pairOf(was), r.was.entry.Origins[field.Name].Items
	number := numeral.FindStringIndex(r.was.source(was))
	switch {
	case pair != nil && pair.Value.Items != nil && field.List:
		r.putList(r.spots[wholePair+field.Name][1], value)
	case field.IsNumber() && number != nil && numeral.FindString(value) == value && !strings.Contains(r.was.source(was), "("):
		r.replace(dsl.Span{Start: at.Start + number[0], End: at.Start + number[1]}, value)
	case field.List && len(items) > 1 && pair == nil:
		gap := r.was.read(dsl.Span{Start: items[0].Span.End, End: items[1].Span.Start})
		if strings.ContainsAny(gap, "*_[]") && !strings.Contains(gap, "\n") || strings.Contains(value, strings.TrimSpace(gap)+" ") {
			gap = "; "
		}
		r.put(at, was, strings.ReplaceAll(value, "; ", gap))
	case pair != nil || r.was.rows != nil || r.labelOf(field) != "" || !field.Takes(schema.PlaceHead) && !field.Takes(schema.PlaceStatLine):
		r.put(at, was, r.writer.labelled(field))
	default:
		r.put(at, was, r.writer.part(field, slices.Concat(r.kind.InHead, r.kind.InStatLine)))
	}
}

// addField writes a value that the entry lacked where its layout has such values.
func (r *reviser) addField(field *system.Field) {
	headed := r.spots[endOfHead] != nil && r.spots[Name] != nil
	blank := r.spots[blankFor+field.Name]
	was, _ := r.was.blankOf(field)
	switch leader := field.In; {
	case leader != nil && field.Follows == leader.Name && !field.Takes(schema.PlaceLabel) && r.spots[leader.Name] != nil:
		before, value, after := r.writer.following(field)
		r.insert(r.spots[leader.Name][0].End, field.Name, before, value, after)
	case r.was.rows != nil:
		r.fillCell(field.Name, field.Label, r.writer.labelled(field))
	case blank != nil && r.was.keyed(was) != nil:
		r.fillKey(field, blank[0])
	case blank != nil:
		r.spots[field.Name] = []dsl.Span{r.replace(blank[0], r.writer.labelled(field))}
	case r.spots[endOfKeys] != nil:
		r.addKey(field)
	case field.Takes(schema.PlaceHead) && headed && field.Type == schema.TypeFlag:
		r.insert(r.spots[Name][0].End, field.Name, " (", field.Label, ")")
	case field.Takes(schema.PlaceHead) && headed:
		if !r.addPart(field, r.kind.InHead) {
			r.insert(r.spots[Name][0].End, field.Name, r.writer.separator(), r.writer.part(field, r.kind.InHead), "")
		}
	case field.Takes(schema.PlaceStatLine) && r.addPart(field, r.kind.InStatLine):
	case field.Takes(schema.PlaceStatLine) && headed:
		r.paragraph(r.spots[endOfHead][0].Start, field.Name, r.writer.part(field, r.kind.InStatLine))
	case field.Takes(schema.PlaceLabel):
		r.paragraph(r.spots[endOfFields][0].Start, field.Name, field.Label+": "+r.writer.labelled(field))
	case field.Takes(schema.PlaceProse) && len(field.Wordings) > 0:
		if !r.wants(field) { // the layout has a sentence for it, since the text gives none
			r.values[Text] = strings.TrimSpace(r.values[Text] + "\n\n" + r.writer.sentence(field))
		}
	default:
		r.refusals[field.Name] = "the entry has no place for its " + field.Noun()
	}
}

// addPart puts a value beside the others of its line, with the separator that they have. It reports false if there are none.
func (r *reviser) addPart(field *system.Field, line []*system.Field) bool {
	var beside dsl.Span
	follows, passed := false, false
	for _, other := range line {
		if passed = passed || other == field; r.spots[other.Name] == nil || other.Type == schema.TypeFlag || r.labelOf(other) != "" {
			continue
		}
		if !passed || beside == (dsl.Span{}) {
			beside, follows = r.withEmphasis(r.spots[other.Name][0]), !passed
		}
	}
	if beside == (dsl.Span{}) {
		return false
	}
	before, after := r.around(beside)
	separator := cmp.Or(dividerAfter.FindString(after), dividerBefore.FindString(before), r.writer.separator())
	if strings.Contains(before+after, r.writer.separator()) {
		separator = r.writer.separator()
	}
	if value := r.writer.part(field, line); follows {
		r.spots[field.Name] = []dsl.Span{r.replace(dsl.Span{Start: beside.End, End: beside.End}, separator+value)}
		r.spots[field.Name][0].Start += len(separator)
	} else {
		r.spots[field.Name] = []dsl.Span{r.replace(dsl.Span{Start: beside.Start, End: beside.Start}, value+separator)}
		r.spots[field.Name][0].End -= len(separator)
	}
	return true
}

func (r *reviser) removeField(field *system.Field) {
	if r.spots[field.Name] == nil {
		r.refusals[field.Name] = "it has its " + field.Noun() + " from a heading above it"
		return
	}
	at, was := r.spots[field.Name][0], r.was.spots[field.Name][0]
	cell, _ := r.was.cellOf(field.Label)
	pair := r.spots[wholePair+field.Name]
	switch {
	case cell == was:
		r.replace(at, emptyCell)
	case pair != nil && field.In == nil:
		r.removeLines(dsl.Span{Start: pair[0].Start, End: pair[1].End})
	case r.labelOf(field) != "":
		at = r.withEmphasis(at)
		r.removePart(dsl.Span{Start: at.Start - len(r.labelOf(field)), End: at.End})
	default:
		r.removePart(at)
	}
}
