// Package listing tabulates a kind's entries, for its list page and for views.
// It settles every order, so that the browser only compares numbers.
package listing

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"

	"github.com/rulewright/rulewright/internal/display"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// A Table is a kind's entries in reading order, column by column.
type Table struct {
	Plural string    `json:"plural"`
	Names  []string  `json:"names"`
	Stems  []string  `json:"stems"`
	Fields []*Column `json:"fields"`
	// Filters names the fields that the list offers to filter by, in order.
	Filters []string `json:"filters"`
}

// A Column is one field of every entry.
type Column struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Shown says that the list prints the column.
	Shown bool `json:"shown"`
	// Numeric says that the keys are numbers.
	Numeric bool `json:"numeric"`
	// Words is the field's vocabulary.
	Words []string `json:"words"`
	// Keys has what filters and conditions compare, in order.
	Keys []string `json:"keys"`
	// Options has for each key the index of the one that a filter offers for it.
	Options []int `json:"options"`
	// Values has each distinct value, in order.
	Values []Value `json:"values"`
	// Rows has each entry's index in Values, or -1.
	Rows []int `json:"rows"`
	// Derived has the entries whose value is derived, in ascending order.
	Derived []int `json:"derived"`

	field         *schema.Field
	filled, width int
}

// A Value is a cell's text, and the indexes of its keys.
type Value struct {
	Text string `json:"text"`
	Keys []int  `json:"keys"`
}

// New tabulates the items of one kind, of which there is at least one.
func New(c *catalog.Catalog, items []catalog.Item) *Table {
	kind := items[0].Kind
	t := &Table{
		Plural: kind.Plural, Names: make([]string, len(items)), Stems: make([]string, len(items)), Fields: []*Column{}, Filters: []string{},
	}
	for i := range items {
		t.Names[i], t.Stems[i] = items[i].Name, markup.Stem(items[i].URL)
	}
	collator := c.Collator()
	for _, field := range fieldsOf(kind) {
		if column := tabulate(c, collator, items, field, func(e *schema.Entry) any { return e.Fields[field.Name] }); column.filled > 0 {
			t.Fields = append(t.Fields, column)
		}
	}
	t.chooseColumns(kind)
	t.chooseFilters(kind)
	if len(c.Book.Info.Bases) > 0 {
		// No field has a hyphen in its name.
		field := &schema.Field{Name: "from-book", Label: c.Say("Book"), Type: schema.TypeWord}
		column := tabulate(c, collator, items, field, func(e *schema.Entry) any { return e.Meta.Book })
		if t.Fields = append(t.Fields, column); len(column.Keys) > 1 {
			t.Filters = append(t.Filters, field.Name)
		}
	}
	return t
}

// A cell is a distinct value while its column is being made.
type cell struct {
	text  string
	keys  []display.Key
	first int
}

func tabulate(c *catalog.Catalog, collator *collate.Collator, items []catalog.Item,
	field *schema.Field, get func(*schema.Entry) any) *Column {
	column := &Column{
		Name: field.Name, Label: field.Label, Numeric: field.Type == schema.TypeNumber || field.Type == schema.TypeDecimal,
		Words: []string{}, Rows: make([]int, len(items)), Derived: []int{}, field: field,
	}
	vocabulary := c.Book.Vocabulary(field.Vocabulary)
	if vocabulary != nil {
		for _, word := range vocabulary.Words {
			column.Words = append(column.Words, word.Name)
		}
	}
	var cells []cell
	seen := map[string]int{}
	for row := range items {
		value := get(items[row].Entry)
		if value == nil {
			column.Rows[row] = -1
			continue
		}
		text := c.Display(field, value)
		index, ok := seen[text]
		if !ok {
			index, seen[text] = len(cells), len(cells)
			cells = append(cells, cell{text, c.Printer().Keys(field, vocabulary, value), index})
		}
		column.Rows[row] = index
		column.filled++
		column.width += len(text)
		if slices.Contains(items[row].Entry.Meta.Derived, field.Name) {
			column.Derived = append(column.Derived, row)
		}
	}
	column.sort(cells, collator)
	column.mergeOptions()
	return column
}

func (column *Column) sort(cells []cell, collator *collate.Collator) {
	var keys []display.Key
	for _, cell := range cells {
		keys = append(keys, cell.keys...)
	}
	slices.SortFunc(keys, func(a, b display.Key) int { return a.Compare(b, collator) })
	index := map[string]int{}
	for _, key := range keys {
		if _, ok := index[key.Text]; !ok {
			index[key.Text] = len(column.Keys)
			column.Keys = append(column.Keys, key.Text)
		}
	}
	values := make([]Value, len(cells))
	for i, cell := range cells {
		values[i] = Value{cell.text, []int{}}
		for _, key := range cell.keys {
			if !slices.Contains(values[i].Keys, index[key.Text]) {
				values[i].Keys = append(values[i].Keys, index[key.Text])
			}
		}
	}
	slices.SortFunc(cells, func(a, b cell) int {
		return cmp.Or(slices.Compare(values[a.first].Keys, values[b.first].Keys), cmp.Compare(a.text, b.text))
	})
	rank := make([]int, len(cells))
	for i, cell := range cells {
		rank[cell.first] = i
		column.Values = append(column.Values, values[cell.first])
	}
	for row, value := range column.Rows {
		if value >= 0 {
			column.Rows[row] = rank[value]
		}
	}
}
