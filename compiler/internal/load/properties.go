package load

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
)

// Properties is what a note's front matter says of the note itself.
type Properties struct {
	Title string
	Order Order
	// Parent is the title of the page that it stands under, and Grandparent that of the one above, as Jekyll's Just the Docs has them.
	Parent, Grandparent string
	// Aliases has its other names, and Permalinks the addresses that another tool gives it.
	Aliases, Permalinks []string
	// Slugs has what Docusaurus or Hugo calls it in place of its file's name.
	Slugs []string
	// InSidebar says that Order is Docusaurus', to which the number before a name is a place too.
	InSidebar bool
}

// PropertiesOf reads the keys of Obsidian, Jekyll, Hugo and their like.
func PropertiesOf(doc *dialect.Document) Properties {
	text := func(key string) string { return strings.TrimSpace(doc.FrontMatter.Get(key).Text) }
	texts := func(keys ...string) (list []string) {
		for _, key := range keys {
			for _, item := range doc.FrontMatter.Get(key).List() {
				if name := strings.TrimSpace(item.Text); name != "" {
					list = append(list, name)
				}
			}
		}
		return list
	}
	return Properties{
		Title:       dialect.Plain(text("title")),
		Order:       OrderOf(cmp.Or(text("nav_order"), text("order"), text("weight"), text("sidebar_position"))),
		Parent:      text("parent"),
		Grandparent: text("grand_parent"),
		Aliases:     texts("aliases", "alias"),
		Permalinks:  texts("permalink", "redirect_from"),
		Slugs:       texts("slug", "id", "url"),
		InSidebar:   text("sidebar_position") != "",
	}
}

// An Order is a note's place among those of its folder. The zero Order states none.
type Order struct {
	Numbered bool
	Number   float64
	Word     string
}

// OrderOf reads a number or a word.
func OrderOf(text string) Order {
	if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) {
		return Order{Numbered: true, Number: number}
	}
	return Order{Word: text}
}

// Compare puts numbers first, then words, then notes that state no place.
func (o Order) Compare(other Order) int {
	return cmp.Or(o.rank()-other.rank(), cmp.Compare(o.Number, other.Number), spelling.ComparePaths(o.Word, other.Word))
}

func (o Order) rank() int {
	if o.Numbered {
		return 0
	} else if o.Word != "" {
		return 1
	}
	return 2
}
