// Package layer compiles each book of an extends chain on top of its bases.
package layer

import (
	"maps"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/check"
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/proof"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/parallel"
)

// A Layer is one book of those that make up a build. It is read and checked
// with the system as it stood when that book was written, so that no book can
// break its base.
type Layer struct {
	*link.Index
	Book link.Book
	// partial says that a chapter of this book or a base could not be read, so
	// that a link to nothing may not be a mistake of its own.
	partial bool
	// faulty says that an expression of the game failed on the book, or that it repeats too much text.
	faulty bool
	// asRead has the chapters before they were linked, by their files' labels, if a cache keeps them.
	asRead map[string]readChapter
	// printings says, by a chapter's path, where its texts print the system's tables.
	printings map[string][]link.Printing
	// groups and proof are what checking the book learnt of its entries, and base is the layer under it.
	groups check.Groups
	proof  *proof.Book
	base   *Layer
}

// add links a book's chapters as a layer on top of l, which does not change.
func (l *Layer) add(book link.Book, chapters []*outline.Chapter, problems *report.List) *Layer {
	top := &Layer{Book: book, partial: l.partial, base: l, printings: map[string][]link.Printing{}}
	count := 0
	for i, chapter := range chapters {
		top.partial = top.partial || isUnread(chapter)
		if count += len(chapter.Entries); count > load.MaxEntries {
			problems.Add(report.Limit, report.Start(chapter.Source.File), "here the book passes the limit of %d entries", load.MaxEntries).
				Advise("divide it into several books")
			chapters, top.partial = chapters[:i], true
			break
		}
	}
	top.Index = link.NewIndex(l.Index, book, chapters)
	top.complete(top.Chapters, problems)
	return top
}

func isUnread(chapter *outline.Chapter) bool { return chapter.Text == "" && chapter.Problems.Failed() }

// entriesOf returns even those that could not be given an id.
func entriesOf(chapters []*outline.Chapter) (entries []*outline.Entry) {
	for _, chapter := range chapters {
		entries = append(entries, chapter.Entries...)
	}
	return entries
}

// complete resolves the references of some chapters' entries, and derives their values.
func (l *Layer) complete(chapters []*outline.Chapter, problems *report.List) {
	var alone, naming []*outline.Entry
	for _, entry := range entriesOf(chapters) {
		if l.ResolveReferences(entry); entry.Named == nil {
			alone = append(alone, entry)
		} else {
			naming = append(naming, entry)
		}
	}
	faults := inBatches(alone, func(batch []*outline.Entry, faults *report.List) { check.Complete(l.System, batch, faults) })
	check.Complete(l.System, naming, &faults) // these may derive a value from one that they name, so they go last and in turn
	l.addFaults(problems, faults)
}

// write renders the texts of some chapters. Final is the book being built.
func (l *Layer) write(chapters []*outline.Chapter, final *Layer, problems *report.List) {
	renderer := link.NewRenderer(l.Index, final.Index)
	printings, changes := make([][]link.Printing, len(chapters)), make([]func(), len(chapters))
	parallel.Each(len(chapters), func(i int) { printings[i], changes[i] = renderer.Chapter(chapters[i]) })
	for i, apply := range changes {
		apply()
		if delete(l.printings, chapters[i].Path); printings[i] != nil {
			l.printings[chapters[i].Path] = printings[i]
		}
	}
	var faults report.List
	renderer.Finish(&faults)
	l.addFaults(problems, faults)
}

// check runs the rules on some chapters, and reads every entry beside the others.
func (l *Layer) check(chapters []*outline.Chapter, problems *report.List) {
	l.proof = proof.Check(l.base.proof, l.proof, l.Index)
	faults := inBatches(entriesOf(chapters), func(batch []*outline.Entry, faults *report.List) {
		check.Entries(l.System, batch, l.groups, faults)
	})
	var tables []*outline.Table
	for _, chapter := range chapters {
		tables = append(tables, chapter.Tables...)
	}
	check.Tables(l.System, tables, &faults)
	l.addFaults(problems, faults)
}

// Printing returns the first place where the book prints a table of the system. It is empty if there is none.
func (l *Layer) Printing(table string) link.Printing {
	for _, path := range slices.SortedFunc(maps.Keys(l.printings), spelling.ComparePaths) {
		if found := lists.Find(l.printings[path], func(p link.Printing) bool { return p.Table == table }); found.In != "" {
			return found
		}
	}
	return link.Printing{}
}

// ProblemsOf returns a copy of all that is wrong with one of the book's entries, waived or not.
func (l *Layer) ProblemsOf(entry *outline.Entry) report.List {
	return append(entry.Problems.Clone(), l.proof.Problems[entry].Clone()...)
}

// inBatches runs the game's expressions side by side, and returns the faults in them.
func inBatches(entries []*outline.Entry, run func(batch []*outline.Entry, faults *report.List)) report.List {
	const batchSize = 2000 // fixed, so that a rule's budget is the same on every machine
	batches := slices.Collect(slices.Chunk(entries, batchSize))
	faults := make([]report.List, len(batches))
	parallel.Each(len(batches), func(i int) { run(batches[i], &faults[i]) })
	return slices.Concat(faults...)
}

// addFaults reports a faulty expression as one mistake, however many batches met it.
func (l *Layer) addFaults(problems *report.List, faults report.List) {
	l.faulty = l.faulty || len(faults) > 0
	type place struct {
		file         string
		line, column int
	}
	reported := map[place]bool{}
	for _, fault := range faults {
		if at := (place{fault.File, fault.Line, fault.Column}); !reported[at] {
			reported[at], *problems = true, append(*problems, fault)
		}
	}
}

// Extend compiles one more chapter on top of a book, which does not change. It
// looks only for entries of the given kinds.
func (l *Layer) Extend(file, markdown string, kinds ...*system.Kind) (entries []*outline.Entry, diagnostics []dsl.Diagnostic) {
	var problems report.List
	sought := *l.System
	sought.Kinds = kinds
	book := l.Book
	book.Files.Files = []*load.File{{Path: file, Note: true, Read: true}}
	top := l.add(book, []*outline.Chapter{outline.ReadDraft(dialect.ParseChapter(dsl.NewSource(file, markdown)), file, &sought)}, &problems)
	entries = entriesOf(top.Chapters)
	for _, entry := range entries {
		entry.Expected = map[string]any{}
	}
	top.write(top.Chapters, top, &problems)
	top.Suggest()
	top.groups = check.NewGroups(top.System, top.All())
	top.check(top.Chapters, &problems)
	top.collect(nil, &problems)
	return entries, problems.Sorted()
}
