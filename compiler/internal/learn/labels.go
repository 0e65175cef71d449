package learn

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// This file gives a kind the fields that labels, columns, enclosing headings and named paragraphs show.

// add gives a field a name that is free and that an expression can use.
func (k *Kind) add(field *Field, name string) *Field {
	name = system.VariableName(name)
	if !system.IsFieldName(name) {
		name = "the_" + name
	}
	if !system.IsFieldName(name) {
		name = "value"
	}
	field.Name = free(name, "_", func(name string) bool { return k.field(name) != nil || field.Label == "" && k.isPrinted(name) })
	k.Fields = append(k.Fields, field)
	return field
}

// isPrinted reports whether a name is that of a label which some record has. A field with no label cannot take it.
func (k *Kind) isPrinted(name string) bool {
	if k.printed == nil {
		k.printed = lists.Set(lists.Map(k.valuesByLabel(), func(labels []label) string { return system.VariableName(labels[0].name) })...)
	}
	return k.printed[name]
}

func (k *Kind) field(name string) *Field {
	return lists.Find(k.Fields, func(field *Field) bool { return field.Name == name })
}

func (k *Kind) hasLabel(label string) bool {
	return slices.ContainsFunc(k.Fields, func(field *Field) bool {
		return strings.EqualFold(field.Label, label) || slices.Contains(field.aliases, label)
	})
}

// valuesByLabel has each member's first value for each label, in the order in which the labels are first met. Keys come last.
func (k *Kind) valuesByLabel() [][]label {
	var all []label
	for _, member := range k.members {
		met := map[string]bool{}
		for _, l := range member.labels {
			if key := spelling.Fold(l.name); !met[key] && !l.heads {
				met[key], all = true, append(all, l)
			}
		}
	}
	printed, keys := lists.Filter(all, func(l label) bool { return !l.isKey }), lists.Filter(all, func(l label) bool { return l.isKey })
	return groupBy(append(printed, keys...), func(l label) string { return spelling.Fold(l.name) })
}

// findUsual notes which labels stand before, or in a line with, one that half of the records have.
func (k *Kind) findUsual() {
	usual := map[string]bool{}
	for _, labels := range k.valuesByLabel() {
		usual[spelling.Fold(labels[0].name)] = atLeast(50, len(labels), len(k.members)) && !labels[0].isKey
	}
	for _, member := range k.members {
		last, met := 0, map[string]bool{}
		for _, l := range member.labels {
			if key := spelling.Fold(l.name); usual[key] && !met[key] {
				last, met[key] = l.line, true
			}
		}
		for i := range member.labels {
			member.labels[i].amongUsual = member.labels[i].line <= last
		}
	}
}

func (k *Kind) addLabels() {
	const fewestToRequire = 8
	k.findUsual()
	isCommaLine := k.tables == nil && mostly(70, k.members, func(s *sample) bool { return s.unlabelled != nil })
	for _, labels := range k.valuesByLabel() {
		field := k.lang.fieldOf(labels[0].name, lists.Map(labels, func(l label) string { return l.value }))
		if mostly(50, labels, func(l label) bool { return l.hasParts }) {
			field = &Field{Label: field.Label, Type: schema.TypeParts}
		}
		field.linked = mostly(20, labels, func(l label) bool { return l.hasLink })
		if len(k.Fields) >= maxFields || k.hasLabel(field.Label) || !k.keeps(field, labels) {
			continue
		}
		spellings := tallyOf(lists.Map(labels, func(l label) string { return l.spelt }))
		field.aliases = lists.Filter(spellings.texts, func(spelt string) bool { // a typo that stands once gets a warning
			isTypo := spellings.count(spelt) == 1 && spelling.Near(spelling.Fold(spelt), spelling.Fold(field.Label))
			return !strings.EqualFold(spelt, field.Label) && !isTypo && !k.hasLabel(spelt)
		})
		isPrinted := k.tables == nil && !labels[0].isKey && !labels[0].inFence
		isEverywhere := atLeast(97, len(field.values), len(k.members)) && len(field.values) == len(labels)
		field.required = isPrinted && isEverywhere && len(k.members) >= fewestToRequire && field.Type != schema.TypeFlag
		if _, isRoll := k.lang.ParseRoll(field.Label); isRoll {
			k.add(field, "roll")
			continue
		}
		k.add(field, field.Label)
		if isCommaLine && field.isNumeric() && mostly(50, labels, func(l label) bool { return l.rule == record.Commas }) {
			k.statLine, k.separator = append(k.statLine, field.Name), ","
			if mostly(50, labels, func(l label) bool { return l.numberFirst }) {
				field.units = append([]string{field.Label}, field.aliases...)
			}
		} else {
			k.addRemarks(field)
		}
	}
	if rest := slices.Concat(lists.Map(k.members, func(s *sample) []string { return s.unlabelled })...); k.separator != "" && len(rest) > 0 {
		k.statLine = append(k.statLine, k.add(&Field{Type: schema.TypeText, list: true, Unnamed: true, values: rest}, "notes").Name)
	}
}

// keeps reports whether a label is a field of the kind, and not the name of a paragraph that a few entries have.
func (k *Kind) keeps(field *Field, labels []label) bool {
	share := func(percent int) bool { return atLeast(percent, len(labels), len(k.members)) }
	_, commonest := tallyOf(field.values).top()
	isConstant := len(labels) > 4 && atLeast(95, commonest, len(field.values)) && share(50)
	switch {
	case k.tables != nil || slices.ContainsFunc(labels, func(l label) bool { return l.inFence }):
		return true
	case len(labels) < 2 && (field.Type != schema.TypeNumber || labels[0].rule == nil || k.isLoneFigure(labels[0])):
		return false
	case labels[0].isKey || labels[0].inGrid && !hasDigit(labels[0].value):
		return !isConstant && len(field.values) > 0 // what every note has is a site's, and a table's head is no value
	case field.Type == schema.TypeProse:
		return share(70)
	}
	// A rare label is a field where it stands among the usual ones. After them it is sooner the name of a trait.
	isValue := func(value string) bool {
		return !isSentence(value) && (!strings.HasSuffix(value, ".") || strings.Count(value, " ") <= 1)
	}
	among := mostly(60, labels, func(l label) bool { return l.amongUsual || l.inList || l.inGrid || l.rule == record.Commas })
	marked := mostly(60, labels, func(l label) bool { return l.mark >= dsl.InBold })
	frequent := share(25) || marked && share(8)
	return share(70) || among && !mostly(30, field.values, isSentence) || frequent && mostly(80, field.values, isValue)
}

// isLoneFigure reports whether a number that only one record labels stands apart from the labels that others have.
func (k *Kind) isLoneFigure(l label) bool { return l.rule != record.Commas && !l.inList }

// addRemarks gives what often follows a number in brackets a field of its own: the dice of "11 (2d8 + 2)".
func (k *Kind) addRemarks(field *Field) {
	if !field.isNumeric() && field.Type != schema.TypeRoll {
		return
	}
	remarks := nonEmpty(lists.Map(field.values, func(value string) string { _, remark := cutRemark(value); return remark }))
	if !atLeast(10, len(remarks), len(field.values)) || len(k.Fields) >= maxFields {
		return
	}
	remark, suffix := k.lang.fieldOf("", remarks), "modifier"
	switch {
	case remark.Type == schema.TypeRoll:
		suffix = "dice"
	case !remark.isNumeric():
		remark, suffix = &Field{Type: schema.TypeText, values: remarks}, "note"
	case remark.units != nil:
		suffix, remark.Label = remark.units[0], unless(remark.units[0], strings.ToLower(remark.units[0]))
	}
	if remark.in = field.Name; k.hasLabel(remark.Label) {
		remark.Label = ""
	}
	k.add(remark, field.Name+" "+suffix)
}

// addGroups makes a field of the headings that the entries stand under, if each has several.
func (k *Kind) addGroups() {
	const most = 24
	titles := &tally{}
	for _, member := range k.members {
		if above := member.parent; above != nil && above.record.Rule == record.Heading && !member.isFile {
			titles.add(above.name)
		}
	}
	groups := len(titles.texts)
	isLetter := func(title string) bool { // "A", "Spells (B)", "Monsters C–F"
		return len([]rune(strings.Trim(withoutShared(title, titles.texts), "()"))) < 4 && !hasDigit(title)
	}
	divide := groups > 1 && groups <= most && 3*groups <= titles.total && atLeast(80, titles.total, len(k.members))
	if !divide || mostly(50, titles.texts, isLetter) {
		return
	}
	field := &Field{Type: schema.TypeWord, words: titles.texts, fromHeading: true, Unnamed: true}
	for _, title := range titles.texts {
		field.values = append(field.values, slices.Repeat([]string{title}, titles.count(title))...)
	}
	// "Tier 1 Spells" gives the tier 1.
	words := lists.Map(titles.texts, func(title string) string { return strings.TrimSuffix(title, " "+k.Plural) })
	first, _, _ := strings.Cut(words[0], " ")
	if isLabel(first) && !k.hasLabel(first) && mostly(100, words, func(title string) bool {
		rest, labelled := strings.CutPrefix(title, first+" ")
		return labelled && numeral.Digits(rest) == len(rest) && rest != ""
	}) {
		field.Label, field.Type, field.words, field.Unnamed = first, schema.TypeNumber, nil, false
		k.add(field, first)
		return
	}
	k.add(field, "group")
}

// withoutShared takes out of a title the words that all titles have.
func withoutShared(title string, titles []string) string {
	return strings.Join(lists.Filter(strings.Fields(title), func(word string) bool {
		return !mostly(80, titles, func(other string) bool { return slices.Contains(strings.Fields(other), word) })
	}), " ")
}

// addParts makes a field of each heading within the entries that has named paragraphs under it, and one of those that have no heading.
func (k *Kind) addParts() {
	var sections []*sample
	for _, member := range k.members {
		sections = append(sections, member.sections...)
	}
	hasTraits := func(s *sample) bool {
		return s.runIns > countIf(s.labels, func(l label) bool { return isSentence(l.value) && k.hasLabel(l.name) })
	}
	if mostly(30, k.members, hasTraits) && k.field("traits") == nil {
		k.add(&Field{Type: schema.TypeParts, headingOptional: true, Unnamed: true}, "traits")
	}
	for _, same := range groupBy(sections, func(s *sample) string { return spelling.Fold(s.name) }) {
		switch name := strings.TrimSuffix(same[0].name, ":"); {
		case !atLeast(3, len(same), len(k.members)) || slices.ContainsFunc(k.members, func(s *sample) bool { return s.name == same[0].name }):
		case mostly(60, same, func(s *sample) bool { return s.overLabels }):
			k.fieldsUnder = append(k.fieldsUnder, same[0].name)
		case mostly(60, same, func(s *sample) bool { return s.runIns > 0 }) && isLabel(name) && !k.hasLabel(name) && len(k.Fields) < maxFields:
			k.add(&Field{Label: name, Type: schema.TypeParts}, name)
		}
	}
}

// dropExplanations leaves out the records that only show how an entry is laid out: templates, and keys to the labels.
func (k *Kind) dropExplanations() {
	numeric := lists.Filter(k.Fields, func(field *Field) bool { return field.isNumeric() && field.Label != "" })
	k.members = slices.DeleteFunc(k.members, func(s *sample) bool {
		own := lists.Filter(s.labels, func(l label) bool { return !l.isKey || s.prose == 0 })
		numbers := lists.Filter(own, func(l label) bool {
			return slices.ContainsFunc(numeric, func(field *Field) bool { return strings.EqualFold(field.Label, l.name) })
		})
		isBlank := len(own) > 1 && mostly(100, own, func(l label) bool { return l.value == "" || strings.ContainsAny(l.value[:1], "{<[_?…") })
		explains := len(numbers) > 0 && mostly(100, numbers, func(l label) bool { return !hasDigit(l.value) && !k.lang.isNothing(l.value) }) &&
			(len(numbers) > 1 || strings.Count(numbers[0].value, " ") > 1)
		if k.tables != nil || !isBlank && !explains {
			return false
		}
		k.not = append(k.not, s.name)
		return true
	})
}

// addToKnownKinds finds the labels that many entries of the book's game have, and that it does not know.
func (l *learner) addToKnownKinds() {
	for _, members := range groupBy(l.known, func(s *sample) string { return s.entry.Kind.Name }) {
		known := members[0].entry.Kind
		kind := &Kind{Name: known.Name, Title: known.Title, Plural: known.Plural, Known: true, members: members, lang: l.lang}
		for _, labels := range kind.valuesByLabel() {
			field := l.lang.fieldOf(labels[0].name, lists.Map(labels, func(l label) string { return l.value }))
			isNew := known.Label(field.Label) == nil && known.Field(system.VariableName(field.Label)) == nil
			if isNew && len(labels) >= fewestEntries && field.Type != schema.TypeProse && !labels[0].numberFirst && kind.keeps(field, labels) {
				kind.add(field, field.Label)
			}
		}
		if kind.Fields != nil {
			l.Kinds = append(l.Kinds, kind)
		}
	}
}

// findReferences makes a reference of a field whose values are all the names of a kind's entries.
func (l *learner) findReferences(kind *Kind) {
	for _, other := range l.Kinds {
		names := lists.Set(lists.Map(other.members, func(s *sample) string { return spelling.Slug(s.name) })...)
		for _, field := range kind.Fields {
			if field.Type != schema.TypeText && field.Type != schema.TypeWord || field.Unnamed || field.in != "" || kind.isLaidOut(field) {
				continue
			}
			all := lists.Map(field.values, itemsOf)
			items := slices.Concat(all...)
			if len(tallyOf(items).texts) >= fewestEntries && mostly(97, items, func(item string) bool { return names[spelling.Slug(item)] }) {
				field.Type, field.kind, field.words, field.list = schema.TypeReference, other.Name, nil, len(items) > len(all)
			}
		}
	}
	for _, field := range kind.Fields { // a plain text would lose its links
		if field.linked && field.Type == schema.TypeText && !kind.isLaidOut(field) && !slices.ContainsFunc(field.values, isItems) {
			field.Type, field.list = schema.TypeProse, false
		}
	}
}

func (k *Kind) isLaidOut(field *Field) bool {
	return field.inForm || slices.Contains(k.head, field.Name) || slices.Contains(k.statLine, field.Name)
}
