package learn

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// The parts of a head or a stat line have no labels, and some may be left out. So each part is given a
// class, such as "a span" or "the word Far". A class goes to the place where it mostly stands, unless it meets another class there.

// A class is what a part is: one sort of value, with the word, opener, prefix or unit that tells it from others of the sort.
type class struct{ sort, detail string }

// The sorts, beside those of [dsl.Form].
const (
	aWord, aNumber, aPrefixed, aRoll, anOpener, aText = "word", "number", "prefixed", "roll", "opener", "text"
)

type slot struct {
	classes []class
	values  []string
}

var (
	prefixed = lazy.Regexp(`^(\pL[\pL ]{0,20}?):? ([+−-]?\d+)$`)
	flagged  = lazy.Regexp(` ?[(\[<⟨]([\pL -]{2,24})[)\]>⟩]$`)
)

func (k *Kind) addHead() {
	const fewestFlagged = 2
	typed := func(s *sample) bool { return s.head != nil && (s.dotted || slices.ContainsFunc(s.head, hasDigit)) }
	if !mostly(70, k.members, typed) {
		return
	}
	k.head = k.addSlots(lists.Map(k.members, func(s *sample) []string { return s.head }))
	flags := &tally{}
	for _, member := range k.members {
		if match := flagged.FindStringSubmatch(member.name); match != nil {
			flags.add(match[1])
		}
	}
	for _, flag := range flags.texts {
		if flags.count(flag) >= fewestFlagged && isLabel(flag) && !k.hasLabel(flag) {
			k.head = append(k.head, k.add(&Field{Label: flag, Type: schema.TypeFlag}, flag).Name)
		}
	}
}

func (k *Kind) addFirstLine() {
	if mostly(60, k.members, func(s *sample) bool { return s.statLine != nil }) {
		k.statLine = k.addSlots(lists.Map(k.members, func(s *sample) []string { return s.statLine }))
	} else if mostly(60, k.members, func(s *sample) bool { return s.first != "" }) {
		k.addForms()
	}
}

// classify returns a function that gives a part its class, which depends on what else the lines have.
func (r reader) classify(lines [][]string) func(part string) class {
	const mostSpaces, fewestOpened = 3, 3
	parts, openers := tallyOf(slices.Concat(lines...)), &tally{}
	for _, part := range parts.texts {
		if first, _, more := strings.Cut(part, " "); more {
			openers.add(first)
		}
	}
	return func(part string) class {
		first, _, more := strings.Cut(spelling.Fold(part), " ")
		a, isAmount := r.amountOf(part)
		roll, isRoll := r.ParseRoll(part)
		switch form := r.ParsePhrase(part).Form; {
		case isAmount && a.unit == "":
			return class{aNumber, ""}
		case isRoll && roll.Min != roll.Max:
			return class{aRoll, ""}
		case form == dsl.FormSpan && first != "within" || form == dsl.FormDistance || form == dsl.FormLimit:
			return class{string(form), ""}
		case isAmount:
			return class{aNumber, spelling.Fold(a.unit)}
		case prefixed.MatchString(part):
			return class{aPrefixed, prefixed.FindStringSubmatch(part)[1]}
		case more && (form == dsl.FormClause || openers.count(first) >= fewestOpened):
			return class{anOpener, first}
		case strings.Count(part, " ") < mostSpaces && len(part) <= 40 && typoOf(part, parts) != "":
			return class{aWord, spelling.Fold(typoOf(part, parts))}
		case strings.Count(part, " ") < mostSpaces && len(part) <= 40:
			return class{aWord, spelling.Fold(part)}
		}
		return class{aText, ""}
	}
}

// addSlots gives the kind a field for each place of some lines, and returns their names.
func (k *Kind) addSlots(lines [][]string) (names []string) {
	const mostSlots = 12
	lines = lists.Map(lines, func(parts []string) []string { return parts[:min(len(parts), mostSlots)] })
	words := tallyOf(slices.Concat(lines...))
	lines = lists.Map(lines, func(parts []string) (cut []string) {
		for _, part := range parts { // "Reaction, when you fall"
			if word, rest, found := strings.Cut(part, ", "); found && words.count(word) > 1 {
				cut = append(cut, word, rest)
			} else {
				cut = append(cut, part)
			}
		}
		return cut
	})
	slots := placeClasses(lines, k.lang.classify(lines))
	for _, s := range slots[:min(len(slots), mostSlots)] {
		field, name := s.field(k.lang)
		field.required = atLeast(97, len(s.values), len(lines)) && field.Type != schema.TypeText
		if field.Label != "" && k.hasLabel(field.Label) {
			field.Label = ""
		}
		names = append(names, k.add(field, name).Name)
	}
	return names
}

func placeClasses(lines [][]string, classOf func(string) class) (slots []*slot) {
	lengths := map[int]int{}
	usual := 0
	for _, parts := range lines {
		if lengths[len(parts)]++; len(parts) > 0 && (usual == 0 || lengths[len(parts)] > lengths[usual]) {
			usual = len(parts)
		}
	}
	type standing struct {
		class
		places []int
		values []string
		meets  map[class]bool
	}
	var all []*standing
	byClass := map[class]*standing{}
	for _, parts := range lines {
		classes := lists.Map(parts, classOf)
		for i, c := range classes {
			if byClass[c] == nil {
				byClass[c] = &standing{class: c, places: make([]int, usual+1), meets: map[class]bool{}}
				all = append(all, byClass[c])
			}
			s := byClass[c]
			if s.values = append(s.values, parts[i]); len(parts) == usual {
				s.places[i] += len(lines) // a line of the usual length outweighs all others
			} else {
				s.places[min(i, usual)]++
			}
			for _, other := range classes {
				s.meets[other] = true
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *standing) int { return len(b.values) - len(a.values) })
	for range usual {
		slots = append(slots, &slot{})
	}
	for _, s := range all {
		isFree := func(place *slot) bool {
			return !slices.ContainsFunc(place.classes, func(c class) bool { return s.meets[c] })
		}
		at := slices.Index(s.places, slices.Max(s.places))
		if at == usual || !isFree(slots[at]) {
			if at = usual + slices.IndexFunc(slots[usual:], isFree); at < usual || s.sort == aPrefixed || s.sort == aText {
				at, slots = len(slots), append(slots, &slot{})
			}
		}
		slots[at].classes, slots[at].values = append(slots[at].classes, s.class), append(slots[at].values, s.values...)
	}
	slots = lists.Filter(slots, func(place *slot) bool { return place.values != nil })
	// Plain numbers that stand in several places of one line are several fields.
	return splitNumbers(slots, lines, usual)
}

func splitNumbers(slots []*slot, lines [][]string, usual int) []*slot {
	i := slices.IndexFunc(slots, func(s *slot) bool { return slices.Contains(s.classes, class{aNumber, ""}) })
	if i < 0 || len(slots) >= usual {
		return slots
	}
	count := (len(slots[i].values) + len(lines)/2) / len(lines)
	if count < 2 {
		return slots
	}
	same := &slot{classes: slots[i].classes, values: slots[i].values[:len(slots[i].values)/count]}
	return slices.Replace(slots, i, i+1, slices.Repeat([]*slot{same}, count)...)
}

// field types a slot, and suggests a name.
func (s *slot) field(lang reader) (field *Field, name string) {
	first := s.classes[0]
	only := func(sort string) bool { return mostly(100, s.classes, func(c class) bool { return c.sort == sort }) }
	switch field = lang.fieldOf("", s.values); {
	case first.sort == aPrefixed && len(s.classes) == 1:
		return &Field{Label: spelling.Title(first.detail), Type: schema.TypeNumber, prefix: first.detail, values: s.values}, first.detail
	case first.sort != aNumber && first.sort != aRoll: // "10 minutes" may be "1 hour" in the next entry
	case field.isNumeric() && field.units != nil:
		return field, field.units[0]
	case field.isNumeric(), field.Type == schema.TypeRoll:
		field.Unnamed = true
		return field, map[bool]string{true: "roll", false: "number"}[field.Type == schema.TypeRoll]
	}
	field, name = &Field{Type: schema.TypePhrase, Unnamed: true, values: s.values}, "type"
	words := &tally{}
	for _, value := range s.values {
		if slices.Contains(s.classes, class{aWord, spelling.Fold(value)}) {
			words.add(value)
		}
	}
	const mostWords = 40
	if len(words.texts) > mostWords || len(words.texts) > 4 && 2*len(words.texts) > len(s.values) || first.sort == aText {
		field.Type = schema.TypeText
		return field, "note"
	}
	if field.words = words.texts; only(aWord) {
		field.Type = schema.TypeWord
	}
	for _, c := range slices.Backward(s.classes) {
		switch c.sort {
		case anOpener:
			field.takes = append(field.takes, c.detail+" …")
		case aPrefixed:
			field.takes = append(field.takes, spelling.Fold(c.detail)+" …")
		case aNumber:
			if c.detail != "" {
				field.units = append(field.units, c.detail)
			}
		case string(dsl.FormSpan), string(dsl.FormDistance), string(dsl.FormLimit):
			field.takes, name = append(field.takes, c.sort), map[bool]string{true: "duration", false: c.sort}[c.sort == string(dsl.FormSpan)]
		}
	}
	slices.Reverse(field.takes)
	if first.sort == anOpener && name == "type" {
		name = first.detail
	}
	return field, name
}
