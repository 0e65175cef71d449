package catalog

import (
	"cmp"
	"slices"
	"sync"

	"github.com/rulewright/rulewright/schema"
)

// Backlinks are the items that refer to another in one way.
type Backlinks struct {
	Title string
	From  []*Item
}

// FindBacklinks fills each item's Backlinks: those of reference fields first,
// then mere mentions, which leave out what a field has said already.
func (c *Catalog) FindBacklinks() {
	var labelling sync.WaitGroup
	defer labelling.Wait()
	labelling.Go(c.labelNamesakes)
	type link struct{ from, to *Item }
	named := map[link]bool{}
	for _, items := range c.Kinds {
		for _, field := range items[0].Kind.Fields {
			if field.Type != schema.TypeReference {
				continue
			}
			for i := range items {
				for _, id := range References(items[i].Entry.Fields[field.Name]) {
					refer(&items[i], c.byID[id], cmp.Or(field.Backlink, c.Say("Named by")))
					named[link{&items[i], c.byID[id]}] = true
				}
			}
		}
	}
	mentionedIn := c.Say("Mentioned in")
	for i := range c.Items {
		from := &c.Items[i]
		for _, id := range from.links() {
			if to := c.byID[id]; !named[link{from, to}] {
				refer(from, to, mentionedIn)
			}
		}
	}
}

func (item *Item) links() []string {
	if item.Entry != nil {
		return item.Entry.Links
	}
	return item.Section.Links
}

func refer(from, to *Item, title string) {
	if to == nil || to == from {
		return
	}
	i := slices.IndexFunc(to.Backlinks, func(group Backlinks) bool { return group.Title == title })
	if i < 0 {
		to.Backlinks = append(to.Backlinks, Backlinks{title, []*Item{from}})
	} else if group := &to.Backlinks[i]; group.From[len(group.From)-1] != from {
		group.From = append(group.From, from)
	}
}

// labelNamesakes fills each item's Label. Of those that share a name, the first keeps it plain.
func (c *Catalog) labelNamesakes() {
	taken := make(map[string]bool, len(c.Items))
	for i := range c.Items {
		switch item := &c.Items[i]; {
		case !taken[item.Name]:
			item.Label, taken[item.Name] = item.Name, true
		case item.Entry != nil:
			item.Label = item.Name + " (" + item.Kind.Title + ")"
		case item.URL == c.Book.Chapters[item.Chapter].URL:
			item.Label = c.Say("{name} (chapter)", item.Name)
		default:
			item.Label = item.Name + " (" + c.Book.Chapters[item.Chapter].Title + ")"
		}
	}
}
