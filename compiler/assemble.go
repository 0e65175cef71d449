package compiler

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/schema"
)

// assemble puts the layers together as one book.
func assemble(stack layer.Stack, problems *report.List) *Result {
	layers, book := stack.Layers, described(stack.Layers, info(stack.Books))
	result := &Result{Book: book, Assets: schema.Assets{}, holder: layer.Hold(stack)}
	if len(layers) == 0 {
		return result
	}
	addEntries(book, stack)
	for _, kind := range book.Kinds {
		relax(kind, book.Entries[kind.Name])
	}
	for _, layer := range layers {
		book.Chapters = append(book.Chapters, withRoles(layer, layer.Contents(), problems)...)
		result.addOmissions(layer)
	}
	sortByRole(book.Chapters)
	identify(&book.Info, layers, problems)
	addAssets(result, layers, problems)
	return result
}

// reassemble puts a revision's chapters and entries in the places that they have in the earlier result, which does not change.
func reassemble(earlier *Result, stack layer.Stack) *Result {
	result, book := new(*earlier), described(stack.Layers, earlier.Book.Info)
	result.Book, result.holder, book.Chapters = book, layer.Hold(stack), slices.Clone(earlier.Book.Chapters)
	chapters, entries, stated := map[string]*outline.Chapter{}, map[string]*outline.Entry{}, stack.Stated()
	for _, chapter := range stack.Revised {
		chapters[chapter.Sections[0].ID] = chapter
		for _, entry := range chapter.Entries {
			entries[entry.ID] = entry
		}
	}
	for i, old := range book.Chapters {
		if chapter := chapters[old.ID]; chapter != nil {
			book.Chapters[i].Sections = link.Sections(chapter, old.Title)
		}
	}
	for k, kind := range earlier.Book.Kinds {
		all := slices.Clone(earlier.Book.Entries[kind.Name])
		var mayLack []*schema.Entry
		for i, old := range all {
			if entry := entries[old.ID]; entry != nil {
				all[i] = finish(entry, stack.Top().System, old.Meta.Redirects, stated(entry))
				mayLack = append(mayLack, all[i])
			}
		}
		if !slices.EqualFunc(kind.Fields, book.Kinds[k].Fields, func(a, b schema.Field) bool { return a.Required == b.Required }) {
			mayLack = all
		}
		book.Entries[kind.Name] = all
		relax(book.Kinds[k], mayLack)
	}
	return result
}

// described returns a book that has its system and its tables, and no entries or chapters yet.
func described(layers []*layer.Layer, info schema.Info) *schema.Book {
	book := &schema.Book{
		Format: schema.Format, Info: info, Entries: map[string][]*schema.Entry{},
		Tables: []schema.Table{}, Chapters: []schema.Chapter{}, Kinds: []schema.Kind{}, Vocabularies: []schema.Vocabulary{},
		Rules: []schema.Rule{}, Formulas: []schema.Formula{}, Views: []schema.View{}, Presets: []schema.Preset{},
	}
	if len(layers) > 0 {
		describe(book, layers)
		addTables(book, layers)
	}
	return book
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
}

// addTables adds the system's tables, and then the chapters', but for those of an entry that has been replaced.
func addTables(book *schema.Book, layers []*layer.Layer) {
	top := layers[len(layers)-1]
	for _, table := range top.System.Tables {
		described := table.Table
		for i := 0; i < len(layers) && described.In == ""; i++ {
			printing := layers[i].Printing(table.ID)
			described.In, described.URL = printing.In, printing.URL
		}
		book.Tables = append(book.Tables, described)
	}
	for _, layer := range layers {
		for _, chapter := range layer.Chapters {
			for _, table := range chapter.Tables {
				if holder := table.Section.Holds; holder == nil || top.Entry(holder.ID) == holder {
					book.Tables = append(book.Tables, table.Table)
				}
			}
		}
	}
}

// addEntries lists a replacement where the entry that it replaces stood.
func addEntries(book *schema.Book, stack layer.Stack) {
	top := stack.Layers[len(stack.Layers)-1]
	redirects, stated := top.Redirects(), stack.Stated()
	for _, layer := range stack.Layers {
		for _, first := range layer.Entries {
			if first.Meta.Replaces != "" {
				continue
			}
			entry := top.Entry(first.ID)
			book.Entries[entry.Kind.Name] = append(book.Entries[entry.Kind.Name], finish(entry, top.System, redirects[entry], stated(entry)))
		}
	}
}

// relax no longer requires a field that an entry lacks, as one may where a book has lowered that error.
func relax(kind schema.Kind, entries []*schema.Entry) {
	for i, field := range kind.Fields {
		lacks := func(entry *schema.Entry) bool { return entry.Fields[field.Name] == nil }
		kind.Fields[i].Required = field.Required && !slices.ContainsFunc(entries, lacks)
	}
}

// finish returns a copy of an entry, with what the model promises that every entry has. So a book keeps no chapter's syntax alive.
func finish(entry *outline.Entry, game *system.System, redirects []string, stated []*outline.Waiver) *schema.Entry {
	finished := new(entry.Entry)
	for _, field := range game.Kind(entry.Kind.Name).All {
		if field.Type == schema.TypeFlag && finished.Fields[field.Name] == nil {
			finished.Fields = maps.Clone(finished.Fields)
			finished.Fields[field.Name] = false
		}
	}
	meta := &finished.Meta
	meta.Aliases, meta.Derived, meta.Waivers = append([]string{}, meta.Aliases...), append([]string{}, meta.Derived...), []schema.Waiver{}
	for _, waiver := range slices.Concat(entry.Waivers, stated) {
		meta.Waivers = append(meta.Waivers, waiver.Waiver)
	}
	finished.Links, meta.Redirects = append([]string{}, entry.Links...), redirects
	return finished
}
