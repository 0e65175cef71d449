package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/internal/query"
	"github.com/rulewright/rulewright/schema"
)

// A document is one thing that can be found: an entry, a section or a table.
type document struct {
	id, name, url, kind string
	// statLine is an entry's, or the headings above a section or a table.
	statLine string
	text     string
	aliases  []string
	// leads has the names of what a section's paragraphs or a table's rows define, or of an entry's parts.
	leads []string
	// values has an entry's fields as words to find, and facets as terms to filter by.
	values []string
	facets []query.Facet
	// rule says that the document states a rule, where others only use it.
	rule bool
	// borrowed says that a table's name is that of its entry, which alone is found by it.
	borrowed bool
}

// A reading turns a book into documents.
type reading struct {
	book *schema.Book
	// names has each entry's name by id.
	names map[string]string
	// next may be nil.
	next Next
}

// Next takes the text of each entry and section once the index has read it, and so need not parse it again.
type Next func(id string, text markdown.Text)

func (r reading) handOn(id string, text markdown.Text) {
	if r.next != nil {
		r.next(id, text)
	}
}

func newReading(book *schema.Book) reading {
	r := reading{book: book, names: map[string]string{}}
	for entry := range book.All() {
		r.names[entry.ID] = entry.Name
	}
	return r
}

func (r reading) nameOf(id string) string { return cmp.Or(r.names[id], id) }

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
		folders := chapter.Folders
		if chapter.FolderPage && len(folders) > 0 {
			folders = folders[:len(folders)-1]
		}
		for i := range chapter.Sections {
			section := &chapter.Sections[i]
			if section.Entry != "" {
				continue
			}
			for len(above) > 1 && above[len(above)-1].Level >= section.Level {
				above = above[:len(above)-1]
			}
			place := trail(folders, above)
			above = append(above, section)
			places[section.ID] = trail(folders, above)
			if chapter.Entry != "" && section.Text == "" {
				continue // the file is found as its entry
			}
			all = append(all, func() document {
				d := r.other(query.KindSection, chapter.Book)
				d.id, d.name, d.url, d.statLine = section.ID, section.Title, section.URL, place
				text := markdown.NewText(section.Text)
				d.text, d.leads = sectionProse(text)
				r.handOn(section.ID, text)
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

func trail(folders []string, sections []*schema.Section) string {
	const longestTitle = 80 // each is repeated for every section under it
	titles := slices.Clone(folders)
	for _, section := range sections {
		titles = append(titles, section.Title)
	}
	for i, title := range titles {
		titles[i] = fold.Head(title, longestTitle)
	}
	return strings.Join(slices.Compact(titles), " › ")
}

func (r reading) other(kind, book string) document {
	d := document{kind: kind, rule: kind == query.KindSection, facets: []query.Facet{query.OfKind(kind)}}
	if len(r.book.Info.Bases) > 0 && book != "" {
		d.facets = append(d.facets, query.OfBook(book))
	}
	return d
}

func (r reading) table(table schema.Table, place string) document {
	d := r.other(query.KindTable, "")
	d.id, d.name, d.url, d.statLine = query.KindTable+"/"+table.ID, table.Title, table.URL, place
	if holder, ok := r.names[table.In]; ok {
		d.statLine, d.borrowed = holder, holder == table.Title
	}
	lines := []string{strings.Join(table.Columns, betweenCells)}
	for _, row := range table.Rows {
		lines = append(lines, strings.Join(row, betweenCells))
		if len(row) > 0 && len(strings.Fields(row[0])) <= maxLead {
			d.leads = append(d.leads, row[0])
		}
	}
	d.text = strings.Join(lines, betweenRows)
	return d
}

func (r reading) entry(kind *schema.Kind, entry *schema.Entry) document {
	d := r.other(kind.Name, entry.Meta.Book)
	d.id, d.name, d.url, d.aliases = entry.ID, entry.Name, entry.URL, entry.Meta.Aliases
	text := markdown.NewText(entry.Text)
	d.text, d.rule = readProse(text, false).String(), kind.LinkMentions
	r.handOn(entry.ID, text)
	d.facets = query.AppendFacets(slices.Grow(d.facets, 12), kind.Fields, entry.Fields, r.nameOf)
	d.values = append(make([]string, 0, 8), kind.Title)
	r.addFields(&d, kind.Fields, entry.Fields)
	d.statLine = r.statLine(kind, entry)
	return d
}
