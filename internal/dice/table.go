package dice

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// A Table is one whose rows are picked by a roll.
type Table struct {
	Roll   schema.Roll
	Ranges []Range
	// Least and Most are the extremes that its cells print.
	Least, Most int
	// modified says that something is added to the roll, so that the table may start and end anywhere.
	modified bool
	// unread says that a row has a first cell of another sort, which may stand for any total.
	unread bool
	words  *language.Reading
}

// A Range is the totals of one cell. Rows are counted with the head.
type Range struct{ Row, Column, From, To int }

// Open is how far a range such as "7+" reaches.
const Open = math.MaxInt32

var (
	rollHeading = lazy.Regexp(`^(?i)(roll|die|dice|(die|dice) (roll|result)|roll result)$`)
	rangeCell   = lazy.Regexp(`^(?i)(?:(≤|<=|<|up to)|(≥|>=|>))? ?([-+–]?\d{1,6})(?: ?(?:[-‐‑‒–—]|to) ?([-+–]?\d{1,6}))? ?` +
		`(?:(\+|(?:or|and) (?:more|higher|above|up|over))|([-–]|(?:or|and) (?:less|lower|below|fewer|under)))?\.?$`)
	rangeList   = lazy.Regexp(`(?:, ?(?:or )?| or )([-+–]?\d)`)
	plainSigns  = strings.NewReplacer("−", "-", "\u00a0", " ")
	usualTables = []string{"d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100", "2d4", "2d6", "2d10", "3d6"}
)

// ReadTable returns nil unless the first column is headed by a roll, or by a word
// such as "Roll" and holds the totals of a usual one. The cells are plain text, in which rolls finds the rolls.
func ReadTable[Span any](rows [][]string, words *language.Reading, rolls func(text string) iter.Seq2[Span, schema.Roll]) *Table {
	first := func(text string) schema.Roll {
		for _, roll := range rolls(text) {
			return roll
		}
		return schema.Roll{}
	}
	head := 0
	if len(rows) < 3 || slices.ContainsFunc(rows, func(row []string) bool { return len(row) == 0 }) {
		return nil
	} else if isBlank(rows[0]) && readRanges(rows[1][0], words) == nil { // its real head is its first row
		head = 1
	}
	heading := rows[head][0]
	roll := first(heading)
	if roll.Dice == nil && heading != "" && !rollHeading.MatchString(heading) &&
		!slices.Contains(words.Spellings("roll"), strings.ToLower(heading)) {
		return nil
	}
	_, afterRoll, _ := strings.Cut(heading, roll.Text)
	t := &Table{Roll: roll, Least: Open, Most: -Open, modified: strings.ContainsAny(afterRoll, "+−"), words: words}
	if !t.addColumn(rows, head, 0) {
		return nil
	}
	for column, other := range rows[head][1:] {
		// A long list is often set in several pairs of columns.
		top := readRanges(cellAt(rows[head+1], column+1), words)
		if column == 0 && top != nil && top[0].From <= t.Most && first(other).Dice != nil {
			return nil // a second die picks among the rows of the first
		} else if column > 0 && top != nil && top[0].From > t.Most && (other == heading || other == "") {
			t.addColumn(rows, head, column+1)
		}
	}
	if roll.Dice == nil && !t.inferRoll(first) {
		return nil
	}
	t.readZero()
	if heading == "" && (t.unread || t.Faults() != nil) { // it is just a numbered list
		return nil
	}
	return t
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, "-–— ") != "" })
}

func cellAt(row []string, column int) string {
	if column < len(row) {
		return row[column]
	}
	return ""
}

// addColumn reports whether most of a column's cells are ranges.
func (t *Table) addColumn(rows [][]string, head, column int) bool {
	read, unread := 0, 0
	for row := head + 1; row < len(rows); row++ {
		cell := cellAt(rows[row], column)
		ranges := readRanges(cell, t.words)
		if ranges != nil && t.Roll.Dice != nil && ranges[0].From == t.Roll.Min && t.Least == t.Roll.Min && t.Most == t.Roll.Max &&
			t.Ranges[len(t.Ranges)-1].Row < row-1 {
			break // after a label, another table starts within this one
		}
		if ranges != nil {
			read++
		} else if !isBlank([]string{cell}) && !isBlank(rows[row][1:]) && cell != rows[head][0] {
			unread++
		}
		for _, r := range ranges {
			t.add(Range{row, column, r.From, r.To})
		}
	}
	t.unread = t.unread || unread > 0
	return read > max(1, unread)
}

func (t *Table) add(r Range) {
	t.Ranges = append(t.Ranges, r)
	for _, end := range []int{r.From, r.To} {
		if end != Open && end != -Open {
			t.Least, t.Most = min(t.Least, end), max(t.Most, end)
		}
	}
}

// readRanges reads "3", "3–5", "96–00", "7+", "+1 to +3", "2 or less" and "1, 3".
func readRanges(cell string, words *language.Reading) (ranges []Range) {
	const longestCell = 40
	if len(cell) > longestCell || !strings.ContainsAny(cell, "0123456789") {
		return nil
	}
	cell = rangeList.ReplaceAllString(inEnglish(plainSigns.Replace(cell), words), ",$1")
	for piece := range strings.SplitSeq(cell, ",") {
		match := rangeCell.FindStringSubmatch(piece)
		if match == nil {
			return nil
		}
		from := signed(match[3])
		r := Range{From: from, To: from}
		if match[4] != "" {
			r.To = signed(match[4])
		}
		if zeros := len(match[4]); r.To == 0 && r.From > 0 && match[3][0] != '+' { // 96–00
			r.To = int(math.Pow10(zeros))
		} else if zeros = len(match[3]); r.To == 0 && r.From == 0 && zeros > 1 && match[3][0] == '0' {
			r.From, r.To = int(math.Pow10(zeros)), int(math.Pow10(zeros))
		}
		switch {
		case match[1] == "<":
			r = Range{From: -Open, To: r.To - 1}
		case match[2] == ">":
			r = Range{From: r.From + 1, To: Open}
		case match[1]+match[6] != "":
			r.From = -Open
		case match[2]+match[5] != "":
			r.To = Open
		}
		ranges = append(ranges, Range{From: min(r.From, r.To), To: max(r.From, r.To)})
	}
	return ranges
}

// inEnglish turns "3 bis 5" into "3 to 5", and "bis 2" into "up to 2".
func inEnglish(cell string, words *language.Reading) string {
	for _, english := range []string{"up to", "or more", "or less", "to", "or"} {
		for _, own := range words.Spellings(english) {
			cell = strings.ToLower(cell)
			if english != "up to" {
				cell = strings.TrimSuffix(strings.ReplaceAll(cell+" ", " "+own+" ", " "+english+" "), " ")
			} else if rest, leads := strings.CutPrefix(cell, own+" "); leads {
				cell = english + " " + rest
			}
		}
	}
	return cell
}

func signed(number string) int {
	value, _ := numeral.Parse(number) // rangeCell has matched it
	return int(value)
}

func (t *Table) inferRoll(read func(string) schema.Roll) bool {
	for _, text := range usualTables {
		if roll := read(text); roll.Min == t.Least && roll.Max == t.Most {
			t.Roll = roll
		}
	}
	return t.Roll.Dice != nil && !slices.ContainsFunc(t.Ranges, func(r Range) bool { return r.From == -Open || r.To == Open })
}

// readZero takes a 0 for the 10 or the 100 that a die shows so, if the table has no other.
func (t *Table) readZero() {
	top := t.Roll.Max
	if t.modified || t.Least != 0 || t.Roll.Min != 1 || t.Most != top-1 || top != 10 && top != 100 {
		return
	}
	zero := &t.Ranges[slices.IndexFunc(t.Ranges, func(r Range) bool { return r.From <= 0 })]
	t.Least, zero.From = 1, 1
	t.add(Range{zero.Row, zero.Column, top, top})
}

// LeadsTo reports whether the next table goes on where this one stops. Either may be nil.
func (t *Table) LeadsTo(next *Table) bool {
	return t != nil && next != nil && slices.Equal(t.Roll.Dice, next.Roll.Dice) && t.Most < next.Least
}
