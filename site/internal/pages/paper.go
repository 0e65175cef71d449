package pages

import (
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
)

// A Passage is a heading with its text, or an entry's card, in a book that is read from end to end.
type Passage struct {
	Title string
	// Item is nil for a folder.
	Item *catalog.Item
	// Level is 1 for what the contents list first, and skips none.
	Level int
	// Number is a chapter's "3" or an appendix's "A". Other passages have none.
	Number     string
	IsAppendix bool
}

// A Letter is the lines of the index that start alike.
type Letter struct {
	Initial string
	Names   []Name
}

// A Name is a line of the index.
type Name struct {
	Text string
	Item *catalog.Item
}

// Paper returns a book in the order of the site's contents, and its index.
func Paper(c *catalog.Catalog) (passages []Passage, index []Letter) {
	s := &site{Catalog: c, tree: newTree(c)}
	for _, n := range s.tree.nodes {
		own := s.passages(n)
		if len(own) > 0 && own[0].Level == 1 && n.entry == nil {
			own[0].Number, own[0].IsAppendix = n.mark(), n.role == schema.RoleAppendix
		}
		passages = append(passages, own...)
	}
	for _, letter := range s.alphabetise() {
		names := make([]Name, len(letter.names))
		for i, name := range letter.names {
			names[i] = Name{name.text, name.item}
		}
		index = append(index, Letter{letter.initial, names})
	}
	return passages, index
}

func (s *site) passages(n *node) (passages []Passage) {
	depth := 0
	for above := n.parent; above.parent != nil; above = above.parent {
		depth++
	}
	if n.chapter == nil {
		return []Passage{{Title: n.title, Level: depth + 1}}
	}
	var outline outline
	for i := range n.sections {
		section := &n.sections[i]
		if item := s.Find(section.Entry); item != nil {
			passages = append(passages, Passage{Title: item.Name, Item: item, Level: depth + outline.level(section)})
		} else if section.Entry == "" && n.entry == nil {
			passages = append(passages, Passage{Title: section.Title, Item: s.Find(section.ID), Level: depth + outline.level(section)})
		}
	}
	return passages
}
