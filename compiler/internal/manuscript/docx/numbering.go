package docx

import (
	"regexp"
	"strconv"
	"strings"
)

const listLevels = 9

// A list is one numbered or bulleted list, and how far it has counted.
type list struct {
	levels [listLevels]*element
	starts [listLevels]int
	counts *[listLevels]int
	// restarts says that the list starts afresh, though it shares its counts.
	restarts bool
}

// readLists returns a document's lists by id.
func readLists(root *element) map[string]*list {
	patterns, lists := map[string]list{}, map[string]*list{}
	for _, item := range root.all() {
		if item.name == "abstractNum" {
			pattern := list{counts: new([listLevels]int)}
			for _, level := range item.all() {
				if level.name == "lvl" {
					pattern.define(level, levelIndex(level.attribute("ilvl")))
				}
			}
			patterns[item.attribute("abstractNumId")] = pattern
		}
	}
	for _, item := range root.all() {
		l, known := patterns[item.value("abstractNumId")]
		if item.name != "num" || !known {
			continue
		}
		for _, override := range item.all() {
			at := levelIndex(override.attribute("ilvl"))
			if level := override.child("lvl"); level != nil {
				l.define(level, at)
			}
			if start, err := strconv.Atoi(override.value("startOverride")); err == nil {
				l.starts[at], l.restarts = start, true
			}
		}
		lists[item.attribute("numId")] = &l
	}
	return lists
}

func (l *list) define(level *element, at int) {
	l.levels[at], l.starts[at] = level, 1
	if start, err := strconv.Atoi(level.value("start")); err == nil {
		l.starts[at] = start
	}
}

func levelIndex(text string) int {
	at, _ := strconv.Atoi(text) // a missing level is the first
	return min(max(at, 0), listLevels-1)
}

// next counts an item. It returns its marker, which is "" for a paragraph that
// only continues an item.
func (l *list) next(at int) string {
	if l.restarts {
		*l.counts, l.restarts = [listLevels]int{}, false
	}
	l.counts[at]++
	clear(l.counts[at+1:])
	switch format, text := l.levels[at].value("numFmt"), l.levels[at].child("lvlText"); {
	case format == "none" || text != nil && strings.TrimSpace(text.value()) == "":
		return ""
	case format == "bullet" || format == "":
		return "-"
	}
	return strconv.Itoa(l.number(at)) + "."
}

func (l *list) number(at int) int {
	return min(max(l.starts[at]+max(l.counts[at], 1)-1, 0), 999_999)
}

var placeholder = regexp.MustCompile(`%[1-9]`)

// label returns what Word prints before the item last counted, such as "Appendix C".
func (l *list) label(at int) string {
	return placeholder.ReplaceAllStringFunc(l.levels[at].value("lvlText"), func(found string) string {
		level := int(found[1] - '1')
		number, format := l.number(level), l.levels[level].value("numFmt")
		text := strconv.Itoa(number)
		switch {
		case strings.HasSuffix(format, "Letter") && number >= 1 && number <= 26:
			text = string(rune('A' + number - 1))
		case strings.HasSuffix(format, "Roman") && number >= 1 && number < 40:
			text = strings.Repeat("X", number/10) + []string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}[number%10]
		}
		if strings.HasPrefix(format, "lower") {
			return strings.ToLower(text)
		}
		return text
	})
}
