// Package changes sets what changed since a book's earlier edition as HTML, with the changed words marked.
package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// URL is that of the page that shows the changes.
const URL = "book/changes.html"

// What happened to a thing, as a reader is told it.
const (
	added   = "New"
	removed = "Removed"
	changed = "Changed"
)

// Changes are those of one book. They are safe for concurrent use.
type Changes struct {
	catalog  *catalog.Catalog
	previous *schema.Book
	groups   []group
	// marks has the change that each entry's card leads to, by the entry's id.
	marks map[string]*change
}

type group struct {
	title   string
	changes []*change
}

type change struct {
	schema.Erratum
	verb string
	// url leads to the thing, and anchor is the change's own url. Either may be empty.
	url, anchor string
	// entries has the stems, of both editions, of the entry that it is about.
	entries []string
}

// New compares a book with its earlier edition. It returns nil if there is none.
func New(book *catalog.Catalog, previous *schema.Book) *Changes {
	if previous == nil {
		return nil
	}
	c := &Changes{catalog: book, previous: previous, marks: map[string]*change{}}
	errata := schema.Compare(previous, book.Book).Errata()
	c.addEntries(errata)
	c.add(c.catalog.Say("Chapters"), errata.Sections, func(ch *change) { ch.url, _ = book.Resolve(ch.ID) })
	tables := map[string]schema.Table{}
	for _, table := range book.Book.Tables {
		tables[table.ID] = table
	}
	c.add(c.catalog.Say("Tables"), errata.Tables, func(ch *change) {
		ch.url = tables[ch.ID].URL
		// The changes to an entry's text leave out its tables, so its card must lead to the table's own change.
		if holder := book.Find(tables[ch.ID].In); holder != nil && holder.Entry != nil {
			ch.anchor, ch.entries = URL+"#table/"+ch.ID, []string{markup.Stem(holder.URL)}
			c.marks[holder.Entry.ID] = cmp.Or(c.marks[holder.Entry.ID], &change{verb: changed, anchor: ch.anchor})
		}
	})
	c.add(c.catalog.Say("Words of the game"), errata.Vocabularies, func(*change) {})
	c.add(c.catalog.Say("Formulas"), errata.Formulas, func(*change) {})
	return c
}

// Title returns that of the page.
func (c *Changes) Title() string { return c.catalog.Say("What changed") }

func (c *Changes) addEntries(errata schema.Errata) {
	oldStems := map[string]string{}
	for entry := range c.previous.All() {
		oldStems[entry.ID] = markup.Stem(entry.URL)
	}
	revised, told := errata.Entries.Changed, map[string]bool{}
	for _, e := range revised {
		told[e.ID] = true
	}
	for _, e := range errata.Renamed {
		if !told[e.ID] {
			revised = append(revised, e)
		}
	}
	locate := func(ch *change) {
		item := c.catalog.Find(ch.ID)
		ch.url, ch.anchor, c.marks[ch.ID] = item.URL, URL+"#"+markup.Stem(item.URL), ch
		ch.entries = []string{markup.Stem(item.URL)}
		if former := oldStems[cmp.Or(ch.OldID, ch.ID)]; former != "" && former != ch.entries[0] {
			ch.entries = append(ch.entries, former)
		}
	}
	c.add(c.catalog.Say("Changed entries"), schema.Corrections{Changed: revised}, locate)
	c.add(c.catalog.Say("New entries"), schema.Corrections{Added: errata.Entries.Added}, locate)
	for _, ch := range c.add(c.catalog.Say("Removed entries"), schema.Corrections{Removed: errata.Entries.Removed}, nil) {
		ch.entries = []string{oldStems[ch.ID]}
	}
}

// add makes a group, and calls locate for each change of a thing that the book still has.
func (c *Changes) add(title string, corrections schema.Corrections, locate func(*change)) (changes []*change) {
	for _, e := range corrections.Changed {
		if isTold(e) {
			changes = append(changes, &change{Erratum: e, verb: changed})
		}
	}
	for _, e := range corrections.Added {
		changes = append(changes, &change{Erratum: e, verb: added})
	}
	for _, ch := range changes {
		locate(ch)
	}
	for _, e := range corrections.Removed {
		changes = append(changes, &change{Erratum: e, verb: removed})
	}
	if len(changes) > 0 {
		c.groups = append(c.groups, group{title, changes})
	}
	return changes
}

// isTold reports whether readers hear of a change. They do not if no word differs, as when only a link leads elsewhere.
func isTold(e schema.Erratum) bool {
	return len(e.Rows) > 0 || e.OldName != "" && e.OldName != e.Name ||
		slices.ContainsFunc(slices.Concat(e.Values, e.Texts), func(r schema.Revision) bool { return !r.SameWords })
}

// Mark adds the link by which an entry's card says that it is new or changed, if it is.
func (c *Changes) Mark(out *markup.Fragment, entry *schema.Entry) {
	if ch := c.marks[entry.ID]; ch != nil {
		title := markup.Wrapped(` class="revised" title="`, c.catalog.Say("Since the previous edition"), `"`)
		out.Link(string(title), ch.anchor, c.catalog.Say(ch.verb))
	}
}

// Print adds all the changes, to stand under a heading of the fragment's own level.
func (c *Changes) Print(out *markup.Fragment) {
	since := c.catalog.Say("the previous edition")
	if title := c.previous.Info.Title; title != "" && title != c.catalog.Book.Info.Title {
		since += ", " + title
	}
	if len(c.groups) == 0 {
		out.Element("<p>", c.catalog.Say("Nothing has changed since {edition}.", since), "</p>")
		return
	}
	out.Raw(`<p class="hint">`)
	out.Say(c.catalog, "Since {edition}: {old} and {new}.", markup.Wrapped("", since, ""),
		markup.Wrapped("<del>", c.catalog.Say("what was taken out"), "</del>"), markup.Wrapped("<ins>", c.catalog.Say("what is new"), "</ins>"))
	out.Raw("</p>\n")
	for _, g := range c.groups {
		out.Raw("<section>")
		heading(out, 1, func() { out.Text(g.title) })
		for _, ch := range g.changes {
			c.print(out, ch)
		}
		out.Raw("</section>\n")
	}
}

func (c *Changes) print(out *markup.Fragment, ch *change) {
	out.Raw(`<div class="change"`)
	if ch.anchor != "" {
		out.ID(ch.anchor)
	}
	if ch.entries != nil {
		out.Element(` data-entries="`, strings.Join(ch.entries, " "), `"`)
	}
	out.Raw(">")
	heading(out, 2, func() {
		if ch.url != "" {
			out.Link(` class="ref"`, ch.url, ch.Name)
		} else {
			out.Text(ch.Name)
		}
		var notes []string
		if ch.verb != changed {
			notes = append(notes, c.catalog.Say(ch.verb))
		}
		if ch.Within != "" && ch.Within != ch.Name {
			notes = append(notes, ch.Within)
		}
		if notes != nil {
			out.Element(" <small>", strings.Join(notes, " · "), "</small>")
		}
	})
	// What is new is read where it stands in the book.
	if ch.verb == changed || ch.url == "" {
		out.Add(c.revisions(ch.Erratum))
	}
	out.Raw("</div>\n")
}

func heading(out *markup.Fragment, depth int, words func()) {
	out.Raw("<")
	out.Heading(depth)
	out.Raw(">")
	words()
	out.Raw("</")
	out.Heading(depth)
	out.Raw(">\n")
}
