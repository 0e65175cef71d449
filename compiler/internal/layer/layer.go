// Package layer compiles each book of an extends chain on top of its bases.
package layer

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/check"
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/proof"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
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
	// Printings says where the book's texts print the system's tables.
	Printings []link.Printing
	// proof is what checking the book learnt of its texts, and base the layer under it.
	proof *proof.Book
	base  *Layer
}

// add links a book's chapters as a layer on top of l, which does not change.
func (l *Layer) add(book link.Book, chapters []*outline.Chapter, problems *report.List) *Layer {
	top := &Layer{Book: book, partial: l.partial, base: l}
	count := 0
	for i, chapter := range chapters {
		top.partial = top.partial || chapter.Text == "" && chapter.Problems.Failed()
		if count += len(chapter.Entries); count > load.MaxEntries {
			problems.Add(report.Limit, report.Start(chapter.Source.File), "here the book passes the limit of %d entries", load.MaxEntries).
				Advise("divide it into several books")
			chapters, top.partial = chapters[:i], true
			break
		}
	}
	top.Index = link.NewIndex(l.Index, book, chapters)
	keepFirstRawMarks(top.Chapters)
	var alone, naming []*outline.Entry
	for _, entry := range top.read() {
		if top.ResolveReferences(entry); entry.Named == nil {
			alone = append(alone, entry)
		} else {
			naming = append(naming, entry)
		}
	}
	faults := inBatches(alone, func(batch []*outline.Entry, faults *report.List) { check.Complete(book.Game, batch, faults) })
	check.Complete(book.Game, naming, &faults) // these may derive a value from one that they name, so they go last and in turn
	addOnce(problems, faults)
	return top
}

// read returns the book's own entries, even those that could not be given an id.
func (l *Layer) read() (entries []*outline.Entry) {
	for _, chapter := range l.Chapters {
		entries = append(entries, chapter.Entries...)
	}
	return entries
}

// check writes the book's texts and runs its rules. Final is the book being built.
func (l *Layer) check(final *Layer, problems *report.List) {
	renderer := link.Renderer{Index: l.Index, Final: final.Index}
	printings, changes := make([][]link.Printing, len(l.Chapters)), make([]func(), len(l.Chapters))
	parallel.Each(len(l.Chapters), func(i int) { printings[i], changes[i] = renderer.Chapter(l.Chapters[i]) })
	for _, apply := range changes {
		apply()
	}
	renderer.Finish(problems)
	l.Printings = slices.Concat(printings...)
	l.Suggest()

	l.proof = proof.Check(l.base.proof, l.Index)
	groups := check.NewGroups(l.System, l.All())
	faults := inBatches(l.read(), func(batch []*outline.Entry, faults *report.List) { check.Entries(l.System, batch, groups, faults) })
	var tables []*outline.Table
	for _, chapter := range l.Chapters {
		tables = append(tables, chapter.Tables...)
	}
	check.Tables(l.System, tables, &faults)
	addOnce(problems, faults)
}

// inBatches runs the game's expressions side by side, and returns the faults in them.
func inBatches(entries []*outline.Entry, run func(batch []*outline.Entry, faults *report.List)) report.List {
	const batchSize = 2000 // fixed, so that a rule's budget is the same on every machine
	batches := slices.Collect(slices.Chunk(entries, batchSize))
	faults := make([]report.List, len(batches))
	parallel.Each(len(batches), func(i int) { run(batches[i], &faults[i]) })
	return slices.Concat(faults...)
}

// addOnce reports a faulty expression as one mistake, however many batches met it.
func addOnce(problems *report.List, faults report.List) {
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
	entries = top.read()
	for _, entry := range entries {
		entry.Expected = map[string]any{}
	}
	top.check(top, &problems)
	top.collect(nil, &problems)
	return entries, problems.Sorted()
}
