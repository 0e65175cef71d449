package catalog

import (
	"strings"
	"sync"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// A TablePlace finds a table within a text: by its number of rows, and by how many before it have as many.
type TablePlace struct{ Rows, Twins int }

// A tableIndex has the book's tables by their ids, and their places by the id of the section or entry that prints them.
type tableIndex struct {
	byID   map[string]*schema.Table
	places map[string]func() map[*schema.Table]TablePlace
}

// Table returns the table with an id, or nil, and how many before it in the same text have as many rows.
func (c *Catalog) Table(id string) (table *schema.Table, twins int) {
	if table = c.tables().byID[id]; table == nil {
		return nil, 0
	}
	return table, c.tables().places[table.In]()[table].Twins
}

// OwnTables returns the places of the tables that were written in an item's text. A list of entries is none, nor is an embedded table.
func (c *Catalog) OwnTables(item *Item) map[TablePlace]bool {
	id, _ := item.idAndText()
	own := map[TablePlace]bool{}
	if places := c.tables().places[id]; places != nil {
		for _, place := range places() {
			own[place] = true
		}
	}
	return own
}

func (item *Item) idAndText() (id, text string) {
	if item.Entry != nil {
		return item.Entry.ID, item.Entry.Text
	}
	return item.Section.ID, item.Section.Text
}

func (c *Catalog) indexTables() tableIndex {
	index := tableIndex{map[string]*schema.Table{}, map[string]func() map[*schema.Table]TablePlace{}}
	within := map[string][]*schema.Table{}
	for i := range c.Book.Tables {
		table := &c.Book.Tables[i]
		index.byID[table.ID], within[table.In] = table, append(within[table.In], table)
	}
	for id, tables := range within {
		index.places[id] = sync.OnceValue(func() map[*schema.Table]TablePlace { return placeTables(tables, c.Find(id)) })
	}
	return index
}

// placeTables finds an item's own tables among all that its text shows. One that is not found there is counted among its own alone.
func placeTables(tables []*schema.Table, item *Item) map[*schema.Table]TablePlace {
	shown, counts := map[string][]TablePlace{}, map[int]int{}
	if item != nil {
		_, text := item.idAndText()
		for _, cells := range markup.Tables(text) {
			rows, key := len(cells)-1, edgesOf(cells)
			shown[key] = append(shown[key], TablePlace{rows, counts[rows]})
			counts[rows]++
		}
	}
	clear(counts)
	places := map[*schema.Table]TablePlace{}
	for _, table := range tables {
		rows, key := len(table.Rows), edgesOf(append([][]string{table.Columns}, table.Rows...))
		if alike := shown[key]; len(alike) > 0 {
			places[table], shown[key] = alike[0], alike[1:]
		} else {
			places[table] = TablePlace{rows, counts[rows]}
		}
		counts[rows]++
	}
	return places
}

// edgesOf joins a table's header and its first column, which tell it from others.
func edgesOf(cells [][]string) string {
	var edges []string
	for i, row := range cells {
		if i > 0 {
			row = row[:min(len(row), 1)]
		}
		edges = append(edges, strings.Join(row, "|"))
	}
	return strings.Join(edges, "\n")
}
