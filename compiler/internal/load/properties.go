package load

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
)

// Properties is what a note's front matter says of the note itself.
type Properties struct {
	// Unpublished says that nothing of the note may reach any output.
	Unpublished bool
	Title       string
	Order       Order
	// Aliases has its other names, and Permalinks the addresses that another tool gives it.
	Aliases, Permalinks []string
}

// meantPrivate is the start of front matter that cannot be read as such, as when it is never closed. No slip may publish a note.
// It may follow a comment, have blank lines, be Hugo's JSON, or be labelled lines with no fence.
var meantPrivate = lazy.Regexp(`(?i)\A(?:\s|%%(?:%?[^%])*%%|<!--(?:-?[^-])*-->)*` +
	`(?:(?:---|\+\+\+|\{).*\n(?:.+\n)*?)?(?:[ \t]*\n|[ \t]*"?[\w-]+"? *[:=].*\n)*?(?:[ \t{]*|\{.*, *)` +
	`"?(?:publish(?:ed)?"? *[:=] *"?false|draft"? *[:=] *"?true)"?[ \t]*(?:[,}#\n]|\z)`)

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
	says := func(values []string, words ...string) bool {
		return slices.ContainsFunc(values, func(value string) bool { return slices.Contains(words, strings.ToLower(value)) })
	}
	// Jekyll's YAML takes no and off for false.
	unpublished := says(texts("publish", "published", "dg-publish"), "false", "no", "off") || says(texts("draft"), "true", "yes", "on")
	return Properties{
		Unpublished: unpublished || doc.FrontMatter.Pairs == nil && meantPrivate.MatchString(doc.Source.Text),
		Title:       dialect.Plain(text("title")),
		Order:       orderOf(cmp.Or(text("nav_order"), text("order"), text("weight"))),
		Aliases:     texts("aliases", "alias"),
		Permalinks:  texts("permalink", "redirect_from"),
	}
}

// An Order is a note's place among those of its folder. The zero Order states none.
type Order struct {
	Numbered bool
	Number   float64
	Word     string
}

func orderOf(text string) Order {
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
