package pages

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// namesPerPage is the length past which the index goes on to another page, at
// the next letter.
const namesPerPage = 2000

// A letter is the names in the index that start alike.
type letter struct {
	initial string
	names   []name
}

// A name is an entry's own or one of its aliases, or a page's title or heading.
type name struct {
	text string
	key  []byte
	item *catalog.Item
	// under is the heading or folder above one that others share.
	under string
}

// mostRepeats is how often a heading may come and still name something. "Example" and "Actions" are the form of a page.
const mostRepeats = 6

// headingNames returns the index of a book that has no entries: its pages and their headings.
func (s *site) headingNames(keyOf func(text string) []byte) (names []name) {
	uses := map[string]int{}
	for _, n := range s.tree.nodes {
		var open []*schema.Section // the headings above
		for i := range n.sections {
			section, under := &n.sections[i], n.parent.title
			for len(open) > 1 && open[len(open)-1].Level >= section.Level {
				open = open[:len(open)-1]
			}
			if len(open) > 0 {
				under = open[len(open)-1].Title
			}
			if open = append(open, section); section.Title != "" && s.Find(section.ID) != nil {
				names = append(names, name{text: section.Title, item: s.Find(section.ID), under: under})
				uses[strings.ToLower(section.Title)]++
			}
		}
	}
	names = slices.DeleteFunc(names, func(n name) bool {
		isHeading := strings.Contains(n.item.URL, "#")
		return isHeading && (uses[strings.ToLower(n.text)] > mostRepeats || strings.EqualFold(n.text, n.under))
	})
	for i := range names {
		if names[i].key = keyOf(names[i].text); uses[strings.ToLower(names[i].text)] == 1 {
			names[i].under = ""
		}
	}
	return names
}

func (s *site) alphabetise() []letter {
	var names []name
	var keys collate.Buffer
	collator := s.Collator()
	for i := range s.Items {
		if item := &s.Items[i]; item.Entry != nil {
			names = append(names, name{item.Name, collator.KeyFromString(&keys, item.Name), item, ""})
			for _, alias := range item.Entry.Meta.Aliases {
				names = append(names, name{alias, collator.KeyFromString(&keys, alias), item, ""})
			}
		}
	}
	if names == nil {
		names = s.headingNames(func(text string) []byte { return collator.KeyFromString(&keys, text) })
	}
	slices.SortFunc(names, func(a, b name) int {
		return cmp.Or(bytes.Compare(a.key, b.key), a.item.Number-b.item.Number)
	})
	loose := collate.New(language.Make(s.Book.Info.Language), collate.Loose)
	var letters []letter
	for _, name := range names {
		initial, last := initialOf(name.text), len(letters)-1
		if last < 0 || initial != letters[last].initial && loose.CompareString(initial, letters[last].initial) != 0 {
			letters, last = append(letters, letter{initial: initial}), last+1
		}
		letters[last].initial = min(letters[last].initial, initial) // A, although Ärger comes before Axt
		letters[last].names = append(letters[last].names, name)
	}
	return letters
}

// initialOf files digits, signs and the scripts without an alphabet together.
func initialOf(text string) string {
	if r, _ := utf8.DecodeRuneInString(text); unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hangul) {
		return string(unicode.ToUpper(r))
	}
	return "#"
}

func (s *site) indexPages(yield func(file) bool) {
	pages, urls := []string{indexURL}, make([]string, len(s.letters()))
	count := 0
	for i, letter := range s.letters() {
		if count >= namesPerPage {
			pages, count = append(pages, "book/index-"+strconv.Itoa(len(pages)+1)+".html"), 0
		}
		urls[i] = pages[len(pages)-1]
		count += len(letter.names)
	}
	pageOf := func(letter int) string { return urls[letter] }
	for _, url := range pages {
		if !yield(s.plainPage(url, s.Say("Index"), indexURL, func(out *markup.Fragment) { s.index(out, url, pageOf) })) {
			return
		}
	}
}

// index sets the letters that pageOf puts on a page, under links to them all.
func (s *site) index(out *markup.Fragment, page string, pageOf func(letter int) string) {
	urlOf := func(letter int) string { return pageOf(letter) + "#letter-" + strconv.Itoa(letter+1) }
	out.Element(`<header class="title"><h1>`, s.Say("Index"), `</h1></header><p class="letters">`)
	for i, letter := range s.letters() {
		out.Link("", urlOf(i), letter.initial)
	}
	out.Raw(`</p><div class="index">`)
	for i, letter := range s.letters() {
		if pageOf(i) != page {
			continue
		}
		out.Raw("<h2")
		out.ID(urlOf(i))
		out.Element(">", letter.initial, "</h2><ul>")
		for _, name := range letter.names {
			out.Raw("\n<li>")
			out.Link(` class="ref"`, name.item.URL, name.text)
			if name.text != name.item.Name {
				out.Element(" <small>", s.Say("see {name}", name.item.Name), "</small>")
			} else if name.under != "" {
				out.Element(" <small>", name.under, "</small>")
			} else if len(s.Kinds) > 1 {
				out.Element(" <small>", name.item.Kind.Title, "</small>")
			}
		}
		out.Raw("</ul>")
	}
	out.Raw("</div>")
}
