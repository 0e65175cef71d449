package link

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/display"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/query"
	"github.com/rulewright/rulewright/schema"
)

// A listable is what a {{list}} of one kind chooses from. Only published entries are in an index, so it has no others.
type listable struct {
	// book has the kind, the vocabularies and the info, and nothing else.
	book    schema.Book
	kind    *schema.Kind
	parser  query.Parser
	printer display.Printer
	// entries are in the order of the kind's list page, with their values as readers get them.
	entries []*schema.Entry
	// having has, by field and then by a facet's key, the places in entries of those that have it.
	having map[string]map[string][]int
}

// newListables returns, by each kind's name, a function that makes its listable once.
func (x *Index) newListables() map[string]func() *listable {
	listables := map[string]func() *listable{}
	for _, kind := range x.System.Kinds {
		listables[kind.Name] = sync.OnceValue(func() *listable { return x.newListable(kind) })
	}
	return listables
}

func (x *Index) newListable(kind *system.Kind) *listable {
	l := &listable{kind: new(kind.Described()), having: map[string]map[string][]int{}}
	l.book.Kinds, l.book.Info.Synonyms = []schema.Kind{*l.kind}, map[string][]string{}
	for _, vocabulary := range x.System.Vocabularies {
		l.book.Vocabularies = append(l.book.Vocabularies, vocabulary.Vocabulary)
	}
	info := &l.book.Info
	var books []*load.Book
	for _, layer := range slices.Backward(slices.Collect(x.layers)) {
		books = append(books, layer.book.Book)
		maps.Copy(info.Synonyms, layer.book.Synonyms)
		if layer != x && !layer.book.SystemOnly {
			info.Bases = append(info.Bases, layer.book.Title)
		}
		for _, first := range layer.Entries {
			if first.Kind.Name == kind.Name && first.Meta.Replaces == "" { // a replacement stands where the first one did
				l.entries = append(l.entries, x.asPublished(x.Entry(first.ID), kind))
			}
		}
	}
	l.parser = query.NewParser(&l.book, nil)
	l.parser.Subject = "the kind " + strings.ToLower(kind.Title)
	l.printer = display.Printer{Language: language.Of(load.Wording(books)), NameOf: x.nameOf}
	for i, entry := range l.entries {
		facets := []query.Facet{query.OfKind(kind.Name), query.OfBook(entry.Meta.Book)}
		for _, facet := range query.AppendFacets(facets, kind.Fields, entry.Fields, x.nameOf) {
			if l.having[facet.Field] == nil {
				l.having[facet.Field] = map[string][]int{}
			}
			key := facet.Key()
			l.having[facet.Field][key] = append(l.having[facet.Field][key], i)
		}
	}
	return l
}

func (x *Index) nameOf(id string) string {
	if entry := x.Entry(id); entry != nil {
		return entry.Name
	}
	return ""
}

// asPublished copies an entry with the links and quotes in its short values resolved, since its own chapter may not be rendered yet.
func (x *Index) asPublished(entry *outline.Entry, kind *system.Kind) *schema.Entry {
	copied := &outline.Entry{Kind: entry.Kind, Origins: map[string]outline.Origin{}}
	copied.ID, copied.Name, copied.Meta.Book, copied.Fields = entry.ID, entry.Name, entry.Meta.Book, maps.Clone(entry.Fields)
	for _, field := range kind.All {
		switch field.Type {
		case schema.TypeText, schema.TypePhrase:
			copied.Origins[field.Name] = entry.Origins[field.Name]
		case schema.TypeFlag:
			copied.Fields[field.Name] = entry.Fields[field.Name] == true
		}
	}
	own := x.homeOf(entry.At.Source)
	t := text{Renderer: &Renderer{Index: own, Final: x}, Index: own, problems: &report.List{}, embedding: &embedding{}}
	for _, change := range t.fields(copied) {
		change()
	}
	return &copied.Entry
}

// keep returns the entries that pass all the filters.
func (l *listable) keep(filters []query.Filter) (kept []*schema.Entry, err error) {
	fails := make([]bool, len(l.entries))
	for _, filter := range filters {
		having := l.having[filter.Field.Name]
		picked, err := filter.Pick(slices.Collect(maps.Keys(having)))
		if err != nil {
			return nil, err
		}
		has := make([]bool, len(l.entries))
		for _, key := range picked {
			for _, i := range having[key] {
				has[i] = true
			}
		}
		for i := range fails {
			fails[i] = fails[i] || has[i] == filter.Not
		}
	}
	for i, entry := range l.entries {
		if !fails[i] {
			kept = append(kept, entry)
		}
	}
	return kept, nil
}

// An order is one field of a list's "sort:". A nil field stands for the name.
type order struct {
	field    *schema.Field
	reversed bool
}

// sort puts entries in order as their list page would. One that lacks a field comes last either way.
func (l *listable) sort(entries []*schema.Entry, orders []order) {
	collator := l.printer.Collator()
	for _, by := range slices.Backward(orders) {
		keys := make(map[*schema.Entry][]display.Key, len(entries))
		for _, entry := range entries {
			if by.field == nil {
				keys[entry] = []display.Key{{Text: entry.Name}}
			} else if value := entry.Fields[by.field.Name]; value != nil {
				keys[entry] = l.printer.Keys(by.field, l.book.Vocabulary(by.field.Vocabulary), value)
			}
		}
		slices.SortStableFunc(entries, func(a, b *schema.Entry) int {
			if len(keys[a]) == 0 || len(keys[b]) == 0 {
				return len(keys[b]) - len(keys[a])
			} else if by.reversed {
				a, b = b, a
			}
			return slices.CompareFunc(keys[a], keys[b], func(one, other display.Key) int { return one.Compare(other, collator) })
		})
	}
}
