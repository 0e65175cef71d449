package learn

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// A table is a table of a chapter, as plain texts.
type table struct {
	page   *record.Page
	parent *sample
	rows   []*record.Record
	// columns has the head, and cells the rest by column.
	columns []string
	cells   [][]string
	// name is the column that names each row, and text the one that tells of it. Either may be -1.
	name, text int
	// rolled says that a die or a count picks the row, and blank that the head is empty.
	rolled, blank bool
}

// A rowTable is a kind's table as system.toml has it.
type rowTable struct {
	columns    []string
	name, text string
}

// A cell that starts a row of a random table or of a table of levels: 3, 01–05, 11+, 2nd.
var countCell = lazy.Regexp(`^\d+(?:\s*[-–—]\s*\d+|\+|\.|\pL{1,2})?$`)

func (r reader) newTable(page *record.Page, line *record.Line, parent *sample) *table {
	plain := func(cell dsl.Span) string { return page.Part(cell).Text }
	t := &table{page: page, parent: parent, columns: lists.Map(line.Rows[0], plain), name: -1, text: -1}
	t.rows = lists.Filter(line.Records, func(row *record.Record) bool { return !outline.IsGroupLabel(row.Cells) })
	for i := range t.columns {
		t.cells = append(t.cells, lists.Map(t.rows, func(row *record.Record) string { return plain(row.Cells[i]) }))
	}
	t.rolled, t.blank = mostly(70, t.cells[0], countCell.MatchString), strings.Join(t.columns, "") == ""
	if first := countIf([]bool{t.rolled}, func(is bool) bool { return is }); first+1 < len(t.columns) && r.areNames(t.cells[first]) {
		t.name = first
	}
	longest := 0
	for i, cells := range t.cells {
		wordy := func(cell string) bool { return isSentence(cell) || strings.Count(cell, " ") > 5 }
		if size := len(strings.Join(cells, "")); i > t.name && mostly(50, cells, wordy) && size > longest {
			t.text, longest = i, size
		}
	}
	return t
}

// areNames reports whether a column's cells are short, all different, and no steps of one scale such as "Level 1", "Level 2".
func (r reader) areNames(cells []string) bool {
	const mostWords = 8
	withoutFigures := tallyOf(lists.Map(cells, func(cell string) string { return strings.Map(dropDigit, cell) }))
	return atLeast(80, len(withoutFigures.texts), len(cells)) && mostly(85, cells, func(cell string) bool {
		_, isRoll := r.ParseRoll(cell)
		return strings.Count(cell, " ") < mostWords && !isSentence(cell) && !isRoll && countIf([]rune(cell), unicode.IsLetter) > 1 &&
			!countCell.MatchString(cell)
	})
}

func dropDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}

// others returns the folded columns but for the name's.
func (t *table) others() (columns []string) {
	for i, column := range t.columns {
		if i != t.name {
			columns = append(columns, spelling.Fold(column))
		}
	}
	return columns
}

// isLike reports whether two tables list the same sort of thing.
func (t *table) isLike(other *table) bool {
	a, b := t.others(), other.others()
	common := countIf(a, func(column string) bool { return slices.Contains(b, column) })
	sameName := strings.EqualFold(t.columns[t.name], other.columns[other.name])
	if t.blank || other.blank || t.rolled != other.rolled {
		return false
	}
	return common == len(a) && common == len(b) && (sameName || t.page == other.page) ||
		sameName && common > 0 && (common == min(len(a), len(b)) && t.page == other.page || atLeast(75, common, max(len(a), len(b))))
}

func (l *learner) kindsOfTables() (kinds []*Kind) {
	entries, names := map[*sample]bool{}, map[string]bool{}
	for _, member := range append(slices.Concat(lists.Map(l.Kinds, func(kind *Kind) []*sample { return kind.members })...), l.known...) {
		entries[member], names[spelling.Slug(member.name)] = true, true
	}
	var groups [][]*table
	for _, t := range l.tables {
		if t.name < 0 || len(t.rows) < 2 || t.parent != nil && (entries[t.parent] || t.parent.isWithin(entries)) || !t.hasUsableHead() {
			continue
		}
		if mostly(60, t.cells[t.name], func(name string) bool { return names[spelling.Slug(name)] }) {
			continue // it is an index
		}
		if i := slices.IndexFunc(groups, func(group []*table) bool { return group[0].isLike(t) }); i >= 0 {
			groups[i] = append(groups[i], t)
		} else if len(groups) < 10*maxKinds {
			groups = append(groups, []*table{t})
		}
	}
	for _, group := range groups {
		if kind := l.lang.kindOfTables(group); kind != nil {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (t *table) hasUsableHead() bool {
	if t.blank {
		return t.parent != nil && t.parent.record.Rule == record.Heading && t.text >= 0
	}
	others := t.others()
	return len(tallyOf(t.columns).texts) == len(t.columns) && !slices.Contains(others, "") &&
		mostly(60, others, func(column string) bool { return !countCell.MatchString(column) })
}

// kindOfTables returns nil unless the rows are things with values, as gear is. Those
// of a table that a die picks from are things only if each has a name and a text.
func (r reader) kindOfTables(tables []*table) *Kind {
	const fewestRows, fewestRolled, fewestPlain = 5, 12, 10
	kind, first := &Kind{lang: r}, tables[0]
	for _, t := range tables {
		if t.blank { // the names are for the data, and no reader sees them
			t.columns = lists.Map(t.columns, func(string) string { return "" })
			for i := range t.columns {
				t.columns[i] = map[int]string{t.name: "Name", t.text: "Text"}[i]
				if t.columns[i] == "" {
					t.columns[i] = fmt.Sprint("Column ", i+1)
				}
			}
			if t.rolled {
				t.columns[0] = "Roll"
			}
		}
		kind.addRows(t)
	}
	measures, words := 0, 0
	for _, values := range kind.valuesByLabel() {
		field := r.fieldOf("", lists.Map(values, func(l label) string { return l.value }))
		switch {
		case field.isMeasure():
			measures++
		case field.words != nil || field.isNumeric():
			words++
		}
	}
	rows := len(kind.members)
	switch {
	case first.rolled && (first.text < 0 || rows < fewestRolled || !first.hasPlainNames()):
	case first.rolled,
		rows >= fewestRows && (measures > 0 || words > 1 && len(first.columns) > 3),
		rows >= fewestPlain && words > 0 && len(first.columns) > 2:
		return kind
	}
	return nil
}

// hasPlainNames reports whether the rows are called by a few words, as spells are, and are not the outcomes of a roll.
func (t *table) hasPlainNames() bool {
	return mostly(90, t.cells[t.name], func(name string) bool { return strings.Count(name, " ") < 3 && !strings.HasSuffix(name, ".") }) &&
		(len(t.columns) > 3 || t.blank && len(t.rows) >= 20 || len(t.rows) >= 30)
}

func (k *Kind) addRows(t *table) {
	declared := rowTable{columns: slices.Clone(t.columns), name: t.columns[t.name]}
	if t.text >= 0 {
		declared.text = t.columns[t.text]
	}
	if declared.name == "" {
		declared.name, declared.columns[t.name] = "Name", "Name"
	}
	// A table is known by its columns, whatever others it has.
	covers := func(a, b rowTable) bool {
		lacks := func(column string) bool { return outline.Column(nil, b.columns, column) < 0 }
		return (a.text == b.text || b.text == "") && !slices.ContainsFunc(a.columns, lacks)
	}
	if !slices.ContainsFunc(k.tables, func(other rowTable) bool { return covers(other, declared) }) {
		k.tables = append(slices.DeleteFunc(k.tables, func(other rowTable) bool { return covers(declared, other) }), declared)
	}
	if t.blank {
		k.blankUnder = t.parent.name
	}
	for i, row := range t.rows {
		s := &sample{page: t.page, record: row, parent: t.parent, name: t.cells[t.name][i]}
		for c, column := range t.columns {
			if c != t.name && c != t.text && column != "" && system.CommonLabel(column) == "" {
				s.labels = append(s.labels, label{name: column, spelt: column, value: t.cells[c][i], hasLink: holdsLink(t.page.Slice(row.Cells[c]))})
			}
		}
		k.members = append(k.members, s)
	}
}
