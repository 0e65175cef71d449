package markup

import (
	"net/url"
	"strings"
)

// openRoll starts the button of a link to "rule:dice:ROLL", or the link of one to "rule:table:ID", which a button follows.
// It returns what ends it, or nil if the id is neither.
func (f *Fragment) openRoll(id string, book Resolver) (end Fragment) {
	if escaped, ok := strings.CutPrefix(id, "dice:"); ok {
		notation, _ := url.QueryUnescape(escaped)
		roll, ok := book.Grammar().ParseRoll(notation)
		if !ok {
			return nil
		}
		f.Element(`<button type="button" class="roll" title="`, roll.Text, `"`)
		f.diceAttribute(roll)
		f.Raw(">")
		return Fragment("</button>")
	}
	id, ok := strings.CutPrefix(id, "table:")
	id, query, _ := strings.Cut(id, "?")
	if !ok {
		return nil
	}
	table, twins := book.Table(id)
	if table == nil || !f.openReference(table.In, book) {
		return nil
	}
	f.Raw(">")
	// The page finds the table by its number of rows, and by how many before it in the same text have that many.
	end.Raw(`</a> <button type="button" class="button table-roll needs-js"`)
	end.numbers(` data-table="`, len(table.Rows), twins)
	asked, _ := url.ParseQuery(query)
	end.Element(`" data-column="`, asked.Get("column"), `"`)
	label := book.Say("Roll")
	if times, ok := book.Grammar().ParseRoll(asked.Get("times")); ok {
		end.diceAttribute(times)
		label = book.Say("Roll {dice} times", times.Text)
	}
	end.Element(` aria-label="`, book.Say("{roll} on {table}", label, table.Title), `"`)
	end.Element(">", label, "</button>")
	return end
}
