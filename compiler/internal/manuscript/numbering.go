package manuscript

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// A numbering is the "Chapter 8" or "Step Two" that starts a title. Both parts
// are in lower case, and a number is in digits however it was written.
type numbering struct{ series, number string }

const (
	unitWords = "one|two|three|four|five|six|seven|eight|nine|ten|" +
		"eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
	tenWords    = "twenty|thirty|forty|fifty"
	numberGroup = `(\d+(?:\.\d+)*|[IVXL]+|[A-Z]|(?i:(?:` + tenWords + `)(?:[- ](?:` + unitWords + `))?|` + unitWords + `))\b`
)

var numberedTitle = lazy.Regexp(`^(?:(\pL+)\.? ` + numberGroup + `|((?i:appendix)))(?: *[:·—–] *|\. +| - |$)`)

func numberingOf(title string) (numbering, bool) {
	found := numberedTitle.FindStringSubmatch(title)
	if found == nil {
		return numbering{}, false
	}
	// "Always three" is no numbering, though "Chapter three" is.
	n := newNumbering(found[1]+found[3], found[2])
	return n, n.rank() < rankSeries || !unicode.IsLower(letters.First(found[2])) && !smallWords[n.series]
}

func withoutNumbering(title string) string { return numberedTitle.ReplaceAllString(title, "") }

func newNumbering(series, number string) numbering {
	n := numbering{strings.ToLower(series), strings.ToLower(number)}
	switch n.series {
	case "ch", "chapters":
		n.series = "chapter"
	case "appendices", "appendixes":
		n.series = "appendix"
	}
	value := 0
	for _, word := range strings.FieldsFunc(n.number, func(r rune) bool { return r == ' ' || r == '-' }) {
		value += slices.Index(strings.Split(unitWords, "|"), word) + 1
		if tens := slices.Index(strings.Split(tenWords, "|"), word); tens >= 0 {
			value += 20 + 10*tens
		}
	}
	if n.series != "appendix" && strings.Trim(n.number, "ivxl") == "" {
		value = roman(n.number)
	}
	if value > 0 {
		n.number = strconv.Itoa(value)
	}
	return n
}

func roman(numeral string) int {
	total, largest := 0, 0
	for _, letter := range slices.Backward([]byte(numeral)) {
		value := map[byte]int{'i': 1, 'v': 5, 'x': 10, 'l': 50}[letter]
		if largest = max(largest, value); value < largest {
			value = -value
		}
		total += value
	}
	return total
}

func (n numbering) rank() int {
	switch n.series {
	case "book", "volume", "part":
		return rankPart
	case "chapter", "appendix":
		return rankChapter
	case "section":
		return rankSection
	}
	return rankSeries
}
