package compiler

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/schema"
)

// assemble puts the layers together as one book.
func assemble(stack layer.Stack, problems *report.List) *Result {
	layers := stack.Layers
	book := &schema.Book{
		Format: schema.Format, Info: info(stack.Books), Entries: map[string][]*schema.Entry{},
		Tables: []schema.Table{}, Chapters: []schema.Chapter{}, Kinds: []schema.Kind{}, Vocabularies: []schema.Vocabulary{},
		Rules: []schema.Rule{}, Formulas: []schema.Formula{}, Views: []schema.View{}, Presets: []schema.Preset{},
	}
	result := &Result{Book: book, Assets: schema.Assets{}, holder: layer.Hold(stack)}
	if len(layers) == 0 {
		return result
	}
	top := layers[len(layers)-1]
	describe(book, layers)
	addEntries(book, layers)
	relax(book)
	for _, layer := range layers {
		addChapters(book, layer, top, problems)
		result.addOmissions(layer)
	}
	sortByRole(book.Chapters)
	identify(&book.Info, layers, problems)
	addAssets(result, layers, problems)
	return result
}

func info(books []*load.Book) schema.Info {
	own := books[len(books)-1]
	info := schema.Info{Title: own.Title, Description: own.Description}
	info.Language, info.Words = load.Wording(books)
	for _, book := range books {
		info.Accent = cmp.Or(book.Accent, info.Accent)
		if info.Synonyms == nil && len(book.Synonyms) > 0 {
			info.Synonyms = map[string][]string{}
		}
		maps.Copy(info.Synonyms, book.Synonyms)
		if book != own && !book.SystemOnly {
			info.Bases = append(info.Bases, book.Title)
		}
	}
	return info
}

// describe copies the system into the book.
func describe(book *schema.Book, layers []*layer.Layer) {
	game := layers[len(layers)-1].System
	if i := slices.IndexFunc(layers, func(l *layer.Layer) bool { return !l.Book.Gameless }); i >= 0 {
		book.Info.System = cmp.Or(game.Name, layers[i].Book.Title)
	}
	book.Views, book.Presets = append(book.Views, game.Views...), append(book.Presets, game.Presets...)
	book.Rolls, book.Calculators = game.Rolls, game.Calculators
	for _, kind := range game.Kinds {
		described := kind.Described()
		for i, field := range described.Fields {
			// A base's entries were not held to what a later book requires.
			described.Fields[i].Required = !slices.ContainsFunc(layers, func(l *layer.Layer) bool {
				earlier := l.System.Kind(kind.Name)
				return earlier != nil && (earlier.Field(field.Name) == nil || !earlier.Field(field.Name).Required)
			})
		}
		book.Kinds, book.Entries[kind.Name] = append(book.Kinds, described), []*schema.Entry{}
	}
	for _, vocabulary := range game.Vocabularies {
		book.Vocabularies = append(book.Vocabularies, vocabulary.Vocabulary)
	}
	for _, formula := range game.Formulas {
		book.Formulas = append(book.Formulas, formula.Formula)
	}
	for _, rule := range game.Rules {
		if !slices.ContainsFunc(book.Rules, func(r schema.Rule) bool { return r.Name == rule.Name }) {
			book.Rules = append(book.Rules, schema.Rule{Name: rule.Name, Description: rule.Description})
		}
	}
	for _, table := range game.Tables {
		described := table.Table
		for _, layer := range layers {
			for _, printing := range layer.Printings {
				if printing.Table == table.ID && described.In == "" {
					described.In, described.URL = printing.In, printing.URL
				}
			}
		}
		book.Tables = append(book.Tables, described)
	}
}

// addEntries lists a replacement where the entry that it replaces stood.
func addEntries(book *schema.Book, layers []*layer.Layer) {
	top := layers[len(layers)-1]
	redirects := top.Redirects()
	for _, layer := range layers {
		for _, first := range layer.Entries {
			if first.Meta.Replaces != "" {
				continue
			}
			entry := top.Entry(first.ID)
			entry.Meta.Redirects = redirects[entry]
			book.Entries[entry.Kind.Name] = append(book.Entries[entry.Kind.Name], finish(entry, top.System))
		}
	}
}

// relax no longer requires a field that an entry lacks, as one may where a book has lowered that error.
func relax(book *schema.Book) {
	for _, kind := range book.Kinds {
		for i, field := range kind.Fields {
			lacks := func(entry *schema.Entry) bool { return entry.Fields[field.Name] == nil }
			kind.Fields[i].Required = field.Required && !slices.ContainsFunc(book.Entries[kind.Name], lacks)
		}
	}
}

// finish gives an entry what the model promises that every entry has.
func finish(entry *outline.Entry, game *system.System) *schema.Entry {
	for _, field := range game.Kind(entry.Kind.Name).All {
		if field.Type == schema.TypeFlag && entry.Fields[field.Name] == nil {
			entry.Fields[field.Name] = false
		}
	}
	meta := &entry.Meta
	meta.Aliases, meta.Derived, meta.Waivers = append([]string{}, meta.Aliases...), append([]string{}, meta.Derived...), []schema.Waiver{}
	for _, waiver := range entry.Waivers {
		meta.Waivers = append(meta.Waivers, waiver.Waiver)
	}
	entry.Links = append([]string{}, entry.Links...)
	return new(entry.Entry) // a copy, so that a book does not keep its chapters' syntax alive
}

func addChapters(book *schema.Book, own, top *layer.Layer, problems *report.List) {
	book.Chapters = append(book.Chapters, withRoles(own, own.Contents(), problems)...)
	for _, chapter := range own.Chapters {
		for _, table := range chapter.Tables {
			if holder := table.Section.Holds; holder == nil || top.Entry(holder.ID) == holder {
				book.Tables = append(book.Tables, table.Table)
			}
		}
	}
}
