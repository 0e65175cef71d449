package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/schema"
)

// The kinds of hit that are not entries. No kind of entry may have these names.
const (
	kindSection = "section"
	kindTable   = "table"
)

// A document is one thing that can be found: an entry, a section or a table.
type document struct {
	id, name, url, kind string
	// statLine is an entry's, or the headings above a section or a table.
	statLine string
	text     string
	aliases  []string
	// leads has the names of what a section's paragraphs or a table's rows define.
	leads []string
	// values has an entry's fields as words to find, and facets as terms to filter by.
	values []string
	facets []facet
	// rule says that the document states a rule, where others only use it.
	rule bool
}

// A facet is one value of one field.
type facet struct {
	field string
	sort  byte // asWord, asNumber or asText
	value string
}

// The first byte of a facet's value in the index says how to compare it.
const (
	asWord   = '='
	asNumber = '#'
	asText   = '~'
)

// term is the facet as the index holds it.
func (f facet) term() string {
	switch f.sort {
	case asWord:
		f.value = keyOf(f.value)
	case asText:
		f.value = strings.Join(foldedWords(f.value), " ")
	}
	return f.field + ":" + string(f.sort) + f.value
}

// A reading turns a book into documents.
type reading struct {
	book *schema.Book
	// names has each entry's name by id, for the fields that refer to one.
	names map[string]string
}

func newReading(book *schema.Book) reading {
	r := reading{book: book, names: map[string]string{}}
	for _, kind := range book.Kinds {
		for _, field := range kind.Fields {
			if field.Type == schema.TypeReference {
				for _, entry := range book.Entries[field.Kind] {
					r.names[entry.ID] = entry.Name
				}
			}
		}
	}
	return r
}

// documents lists the book in the order that breaks ties: entries, sections,
// tables. Each is made when called for, so that only a batch is held at a time.
func (r reading) documents() []func() document {
	var all []func() document
	for i := range r.book.Kinds {
		kind := &r.book.Kinds[i]
		for _, entry := range r.book.Entries[kind.Name] {
			all = append(all, func() document { return r.entry(kind, entry) })
		}
	}
	places := map[string]string{}
	for _, chapter := range r.book.Chapters {
		var above []*schema.Section
		for i := range chapter.Sections {
			section := &chapter.Sections[i]
			if section.Entry != "" {
				continue
			}
			for len(above) > 1 && above[len(above)-1].Level >= section.Level {
				above = above[:len(above)-1]
			}
			place := trail(above)
			above = append(above, section)
			places[section.ID] = trail(above)
			all = append(all, func() document {
				d := r.other(kindSection, chapter.Book)
				d.id, d.name, d.url, d.statLine = section.ID, section.Title, section.URL, place
				d.text, d.leads = sectionProse(section.Text)
				return d
			})
		}
	}
	for _, table := range r.book.Tables {
		if table.URL != "" {
			all = append(all, func() document { return r.table(table, places[table.In]) })
		}
	}
	return all
}

func trail(sections []*schema.Section) string {
	const longestTitle = 80 // each is repeated for every section under it
	var titles []string
	for _, section := range sections {
		titles = append(titles, head(section.Title, longestTitle))
	}
	return strings.Join(slices.Compact(titles), " › ")
}

func (r reading) other(kind, book string) document {
	d := document{kind: kind, rule: kind == kindSection, facets: []facet{{"kind", asWord, kind}}}
	if len(r.book.Info.Bases) > 0 && book != "" {
		d.facets = append(d.facets, facet{"book", asText, book})
	}
	return d
}

func (r reading) table(table schema.Table, place string) document {
	d := r.other(kindTable, "")
	d.id, d.name, d.url, d.statLine = kindTable+"/"+table.ID, table.Title, table.URL, place
	lines := []string{strings.Join(table.Columns, " · ")}
	for _, row := range table.Rows {
		lines = append(lines, strings.Join(row, " · "))
		if len(row) > 0 && len(strings.Fields(row[0])) <= maxLead {
			d.leads = append(d.leads, row[0])
		}
	}
	d.text = strings.Join(lines, "; ")
	return d
}

func (r reading) entry(kind *schema.Kind, entry *schema.Entry) document {
	d := r.other(kind.Name, entry.Meta.Book)
	d.id, d.name, d.url, d.aliases = entry.ID, entry.Name, entry.URL, entry.Meta.Aliases
	d.text, d.rule = plain(entry.Text), kind.LinkMentions
	d.facets, d.values = slices.Grow(d.facets, 12), make([]string, 0, 8)
	for i := range kind.Fields {
		field := &kind.Fields[i]
		if value, ok := entry.Fields[field.Name]; ok {
			r.addField(&d, field, value)
		}
	}
	d.statLine = r.statLine(kind, entry)
	return d
}

func (r reading) addField(d *document, field *schema.Field, value any) {
	add := func(sort byte, value string) { d.facets = append(d.facets, facet{field.Name, sort, value}) }
	switch value := value.(type) {
	case int:
		add(asNumber, strconv.Itoa(value))
	case float64:
		add(asNumber, strconv.FormatFloat(value, 'f', -1, 64))
	case bool:
		if value {
			add(asWord, "yes")
			d.values = append(d.values, field.Label)
		} else {
			add(asWord, "no")
		}
	case schema.Phrase:
		if value.Value != "" {
			add(asWord, value.Value)
		}
		if value.Text != value.Value {
			add(asText, value.Text)
		}
		d.values = append(d.values, value.Text)
	case []string:
		for _, item := range value {
			r.addField(d, field, item)
		}
	case string:
		switch field.Type {
		case schema.TypeProse:
			d.text = strings.TrimSpace(d.text + " " + field.Label + ": " + plain(value))
			return
		case schema.TypeWord:
			add(asWord, value)
		default:
			value = r.show(field, value)
			add(asText, value)
		}
		d.values = append(d.values, value)
	}
}

// statLine is what an entry prints in its head and under it or, for a kind that
// has neither, its first few short fields.
func (r reading) statLine(kind *schema.Kind, entry *schema.Entry) string {
	const mostParts, longestPart = 4, 40
	parts := make([]string, 0, 8)
	for _, names := range [][]string{kind.Head, kind.StatLine} {
		for _, name := range names {
			if part := r.show(kind.Field(name), entry.Fields[name]); part != "" {
				parts = append(parts, part)
			}
		}
	}
	for i := 0; len(kind.Head)+len(kind.StatLine) == 0 && i < len(kind.Fields) && len(parts) < mostParts; i++ {
		field := &kind.Fields[i]
		if field.Type == schema.TypeProse || field.List {
			continue
		}
		if part := r.show(field, entry.Fields[field.Name]); part != "" && length(part) <= longestPart {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " · ")
}

// show prints a value so that it can be read without its label beside it.
func (r reading) show(field *schema.Field, value any) string {
	if field == nil {
		return ""
	}
	switch value := value.(type) {
	case int:
		return r.show(field, float64(value))
	case float64:
		number := strconv.FormatFloat(value, 'f', -1, 64)
		if field.Signed && value >= 0 {
			number = "+" + number
		}
		if field.Prefix == "" && field.Unit == "" {
			return field.Label + " " + number
		}
		return strings.TrimSpace(field.Prefix + " " + number + " " + field.Unit)
	case bool:
		if value {
			return field.Label
		}
	case schema.Phrase:
		return value.Text
	case []string:
		var items []string
		for _, item := range value {
			items = append(items, r.show(field, item))
		}
		return strings.Join(items, "; ")
	case string:
		if field.Type == schema.TypeReference {
			return cmp.Or(r.names[value], value)
		}
		if field.Type == schema.TypeProse {
			return plain(value)
		}
		return value
	}
	return ""
}
