package volume

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/pages"
)

// Excerpt returns some chapters of a book in the book's order, with no numbers, contents or index. Each is named by its title or its file,
// and may also be a folder or a section. A link to anything else leads nowhere.
func Excerpt(book *schema.Book, assets schema.Assets, names []string) (*Volume, error) {
	v := newVolume(book, assets, nil)
	outline, _ := pages.Paper(v.Catalog)
	starts := map[int]bool{}
	for _, name := range names {
		found, err := v.find(outline, name)
		if err != nil {
			return nil, err
		}
		for _, start := range found {
			starts[start] = true
		}
	}
	var chosen []pages.Passage
	top := 0 // the level of the chosen passage that is open, if one is
	for i, p := range outline {
		if p.Level <= top {
			top = 0
		}
		if top == 0 && starts[i] {
			top = p.Level
		}
		if top > 0 {
			p.Level -= top - 1
			chosen = append(chosen, p)
		}
	}
	linked := v.linkedFrom(chosen)
	v.addAll(chosen, func(entry *catalog.Item) bool { return linked[entry] })
	return v, nil
}

// linkedFrom returns the entries that may be rows of some passages' tables.
func (v *Volume) linkedFrom(outline []pages.Passage) map[*catalog.Item]bool {
	entries := map[*catalog.Item]bool{}
	for _, p := range outline {
		if p.Item == nil || p.Item.Section == nil {
			continue
		}
		for _, id := range p.Item.Section.Links {
			if item := v.Find(id); item != nil && item.Place == nil && item.Chapter == p.Item.Chapter {
				entries[item] = true
			}
		}
	}
	return entries
}

// find returns the passages that a name means: those of a file, or else the topmost one of that title.
func (v *Volume) find(outline []pages.Passage, name string) ([]int, error) {
	var ofFile, titled []int
	var chapters []string
	for i, p := range outline {
		if p.Item != nil && p.Item.Chapter >= 0 && namesFile(name, v.Book.Chapters[p.Item.Chapter].File) {
			ofFile = append(ofFile, i)
		}
		if strings.EqualFold(plainTitle.Replace(p.Title), plainTitle.Replace(strings.TrimSpace(name))) {
			titled = append(titled, i)
		}
		if p.Level == 1 {
			chapters = append(chapters, p.Title)
		}
	}
	slices.SortStableFunc(titled, func(a, b int) int { return outline[a].Level - outline[b].Level })
	isClear := len(titled) == 1 || len(titled) > 1 && outline[titled[0]].Level < outline[titled[1]].Level
	switch {
	case isClear && (ofFile == nil || outline[titled[0]].Level <= outline[ofFile[0]].Level):
		return titled[:1], nil
	case ofFile != nil:
		return ofFile, nil
	case titled != nil:
		return nil, fmt.Errorf("%s has more than one %q: name its file instead", v.Book.Info.Title, name)
	}
	const mostNamed = 30
	if len(chapters) > mostNamed {
		chapters = append(chapters[:mostNamed], "…")
	}
	return nil, fmt.Errorf("%s has no chapter %q. It has: %s", v.Book.Info.Title, name, strings.Join(chapters, "; "))
}

// plainTitle lets a title be typed on any keyboard.
var plainTitle = strings.NewReplacer("’", "'", "“", `"`, "”", `"`)

// namesFile reports whether a name is a file's path in its book, with or without its ending, or a longer path that ends in that.
func namesFile(name, file string) bool {
	name, file = strings.ToLower("/"+strings.ReplaceAll(name, `\`, "/")), strings.ToLower("/"+file)
	return strings.HasSuffix(name, file) || name == strings.TrimSuffix(file, path.Ext(file))
}
