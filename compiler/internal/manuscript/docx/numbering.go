package docx

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/numeral"
)

const listLevels = 9

// A list is one numbered or bulleted list, and how far it has counted.
type list struct {
	levels [listLevels]*element
	starts [listLevels]int
	// restarts has the levels that start afresh at their first item in this list.
	restarts [listLevels]bool
	// counters are shared by all the lists of one pattern.
	counters *[listLevels]counter
}

type counter struct {
	number  int
	started bool
}

// readLists returns a document's lists by id.
func readLists(root *element, named styles) map[string]*list {
	patterns, patternOf := map[string]list{}, map[string]string{}
	for _, num := range within(root, "num") {
		patternOf[num.Attribute("numId")] = num.Value("abstractNumId")
	}
	for _, item := range within(root, "abstractNum") {
		pattern := list{counters: new([listLevels]counter)}
		for _, level := range within(item, "lvl") {
			pattern.define(level, levelIndex(level.Attribute("ilvl")))
		}
		patterns[item.Attribute("abstractNumId")] = pattern
	}
	// A pattern may only name a list style, whose own list has the real one.
	for _, item := range within(root, "abstractNum") {
		num := named.byID[item.Value("numStyleLink")].Value("pPr", "numPr", "numId")
		if pattern, known := patterns[patternOf[num]]; known {
			patterns[item.Attribute("abstractNumId")] = pattern
		}
	}
	lists := map[string]*list{}
	for _, num := range within(root, "num") {
		l, known := patterns[num.Value("abstractNumId")]
		if !known {
			continue
		}
		for _, override := range within(num, "lvlOverride") {
			at := levelIndex(override.Attribute("ilvl"))
			if level := override.Child("lvl"); level != nil {
				l.define(level, at)
			}
			if start, err := strconv.Atoi(override.Value("startOverride")); err == nil {
				l.starts[at], l.restarts[at] = start, true
			}
		}
		lists[num.Attribute("numId")] = &l
	}
	return lists
}

func (l *list) define(level *element, at int) {
	l.levels[at] = level
	l.starts[at], _ = strconv.Atoi(level.Value("start")) // zero if missing
	if format := level.Value("numFmt"); strings.HasSuffix(format, "Letter") || strings.HasSuffix(format, "Roman") {
		l.starts[at] = max(l.starts[at], 1)
	}
}

func levelIndex(text string) int {
	at, _ := strconv.Atoi(text) // a missing level is the first
	return min(max(at, 0), listLevels-1)
}

// levelOf returns the level that a paragraph states, or else the one that names its style.
func (l *list) levelOf(p *element, named styles) int {
	style := named.of(p)
	at := slices.IndexFunc(l.levels[:], func(level *element) bool { return style != "" && level.Value("pStyle") == style })
	if at < 0 || p.Child("pPr", "numPr", "ilvl") != nil {
		return levelIndex(named.property(p, "numPr", "ilvl").Value())
	}
	return at
}

// count counts an item, which also starts the levels above it and restarts those below.
func (l *list) count(at int) {
	for level := range listLevels {
		switch c := &l.counters[level]; {
		case level > at:
			// lvlRestart names, from 1, the deepest level that restarts this one.
			deepest, err := strconv.Atoi(l.levels[level].Value("lvlRestart"))
			c.started = c.started && err == nil && at >= deepest
		case !c.started || level == at && l.restarts[at]:
			*c, l.restarts[level] = counter{min(max(l.starts[level], 0), 999_999), true}, false
		case level == at:
			c.number++
		}
	}
}

var placeholder = lazy.Regexp(`%[1-9]`)

// marker returns what Word prints before the item last counted, such as "(b)"
// or "Appendix C". It is "" for a paragraph that only continues an item.
func (r *reader) marker(l *list, at int) string {
	const longest = 256
	level := l.levels[at]
	pattern := fmt.Sprintf("%%%d.", at+1)
	if text := level.Child("lvlText"); text != nil {
		pattern = strings.TrimSpace(text.Value())
	}
	switch {
	case pattern == "" || len(pattern) > longest || level.Child("rPr", "vanish").On():
		return ""
	case level == nil || level.Value("numFmt") == "bullet":
		return document.Bullet
	}
	marker := placeholder.ReplaceAllStringFunc(pattern, func(found string) string {
		named := int(found[1] - '1')
		format := cmp.Or(l.levels[named].Value("numFmt"), "decimal")
		switch {
		case named > at || format == "none" || format == "bullet":
			return ""
		case level.Child("isLgl").On() && format != "decimalZero":
			format = "decimal"
		}
		text, known := formatted(l.counters[named].number, format)
		if !known {
			r.Notef(0, "a list that is numbered in the style %q is numbered in figures", format)
		}
		return text
	})
	r.fail(r.Repeat(len(marker)))
	return strings.Join(strings.Fields(marker), " ")
}

// formatted writes a number in one of Word's formats, or else in figures.
func formatted(number int, format string) (text string, known bool) {
	const largest = 780 // thirty times the alphabet, after which Word starts again
	switch {
	case format == "decimalZero":
		return fmt.Sprintf("%02d", number), true
	case format == "ordinal":
		return strconv.Itoa(number) + numeral.OrdinalEnding(strconv.Itoa(number)), true
	case number < 1 || number > largest:
		return strconv.Itoa(number), true
	case strings.HasSuffix(format, "Letter"):
		text = strings.Repeat(string(rune('A'+(number-1)%26)), (number+25)/26)
	case strings.HasSuffix(format, "Roman"):
		digit := strings.Split(",I,II,III,IV,V,VI,VII,VIII,IX", ",")
		text = strings.NewReplacer("I", "C", "V", "D", "X", "M").Replace(digit[number/100]) +
			strings.NewReplacer("I", "X", "V", "L", "X", "C").Replace(digit[number/10%10]) + digit[number%10]
	default:
		return strconv.Itoa(number), format == "decimal"
	}
	if strings.HasPrefix(format, "lower") {
		text = strings.ToLower(text)
	}
	return text, true
}
