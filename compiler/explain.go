package compiler

import (
	"fmt"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// An Explanation says what was read in a book's own chapters. Files are named as in a diagnostic.
type Explanation struct {
	Kinds []KindRead `json:"kinds"`
	// NearMisses has what is no entry, though it has some fields of one. The nearest come first.
	NearMisses []NearMiss `json:"near_misses"`
	LeftOut    []Omission `json:"left_out"`
}

// A KindRead counts the entries of a kind, and those that have each of its fields.
type KindRead struct {
	Kind   string      `json:"kind"`
	Count  int         `json:"count"`
	Fields []FieldRead `json:"fields"`
}

// A FieldRead counts the entries that have a field, and has the names of those that lack it.
type FieldRead struct {
	Field   string   `json:"field"`
	Count   int      `json:"count"`
	Lacking []string `json:"lacking"`
}

// A NearMiss is a heading, a note, an item or a table that is no entry of a kind.
type NearMiss struct {
	schema.Location
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Why is a clause, such as "it has no level".
	Why string `json:"why"`
}

// Explain says what was read. It reads the chapters again, so it costs about as much as compiling did.
func (r *Result) Explain() Explanation {
	told := Explanation{Kinds: []KindRead{}, NearMisses: []NearMiss{}, LeftOut: append([]Omission{}, r.LeftOut...)}
	top := layer.Of(r).Top()
	if top == nil {
		return told
	}
	var misses []outline.Miss
	for _, chapter := range top.Chapters {
		misses = append(misses, lists.Filter(outline.Nearest(chapter.Misses(top.System, top.System.Kinds)), outline.Miss.IsNear)...)
	}
	for _, kind := range top.System.Kinds {
		entries := lists.Filter(top.Entries, func(entry *outline.Entry) bool { return entry.Kind == kind })
		told.Kinds = append(told.Kinds, countFields(kind, entries))
		isOwn := kind.At.Source.File == top.Book.Label("system.toml")
		if entries == nil && isOwn && !slices.ContainsFunc(misses, func(miss outline.Miss) bool { return miss.Kind == kind }) {
			if miss, found := top.NearestMiss(kind); found {
				misses = append(misses, miss)
			}
		}
	}
	slices.SortStableFunc(misses, outline.CompareMisses)
	told.NearMisses = append(told.NearMisses, lists.Map(misses, nearMiss)...)
	return told
}

func countFields(kind *system.Kind, entries []*outline.Entry) KindRead {
	read := KindRead{Kind: kind.Name, Count: len(entries), Fields: []FieldRead{}}
	for _, field := range kind.All {
		counted := FieldRead{Field: field.Name, Lacking: []string{}}
		for _, entry := range entries {
			if value := entry.Fields[field.Name]; value != nil && value != false {
				counted.Count++
			} else if field.Type != schema.TypeFlag && field.Name != system.Other {
				counted.Lacking = append(counted.Lacking, entry.Name)
			}
		}
		read.Fields = append(read.Fields, counted)
	}
	return read
}

func nearMiss(miss outline.Miss) NearMiss {
	return NearMiss{Location: locationOf(miss.At), Name: miss.Name, Kind: miss.Kind.Name, Why: miss.Why}
}

// An Account says what was read at one place.
type Account struct {
	// Location is that of the entry or the record there, or else the place itself.
	schema.Location
	// Entry is the id of the entry that the place is in, or empty.
	Entry string `json:"entry"`
	Name  string `json:"name,omitempty"`
	Kind  string `json:"kind,omitempty"`
	// Rule names the layout by which it was found, such as "heading" or "table row".
	Rule string `json:"rule,omitempty"`
	// Summary says in a sentence or two why it is an entry, or why not.
	Summary string      `json:"summary"`
	Values  []ValueRead `json:"values"`
	// NearMisses has what kept it from being an entry of each kind, the nearest first.
	NearMisses []NearMiss `json:"near_misses"`
}

// A ValueRead is a field's value, as text, and where it came from.
type ValueRead struct {
	schema.Location
	Field string `json:"field"`
	Value string `json:"value"`
	// From is such as "its head", "a heading above it" or "the game's rules".
	From string `json:"from"`
}

// Files lists the chapters and the files left out, named as in a diagnostic.
func (r *Result) Files() []string {
	files := lists.Map(r.LeftOut, func(left Omission) string { return left.File })
	for _, each := range layer.Of(r).Layers {
		files = append(files, lists.Map(each.Chapters, func(chapter *outline.Chapter) string { return chapter.Source.File })...)
	}
	return files
}

// ExplainAt says what was read at a line, counted from 1, of one of [Result.Files].
func (r *Result) ExplainAt(file string, line int) (*Account, error) {
	account := &Account{Location: schema.Location{File: file, Line: line}, Values: []ValueRead{}, NearMisses: []NearMiss{}}
	for _, each := range layer.Of(r).Layers {
		for _, chapter := range each.Chapters {
			if chapter.Source.File != file {
				continue
			}
			if last, _ := chapter.Source.Line(len(chapter.Source.Text)); line < 1 || line > last {
				return nil, fmt.Errorf("there is no line %d: the file has %d", line, last)
			}
			account.tell(chapter, each.System)
			return account, nil
		}
	}
	if left := lists.Find(r.LeftOut, func(left Omission) bool { return left.File == file }); left.File != "" {
		account.Summary = "This file is left out of the book: " + left.Why + "."
		return account, nil
	}
	return nil, fmt.Errorf("%s is no chapter of the book", file)
}
