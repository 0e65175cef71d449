package workshop

import (
	"errors"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

const mostSimilar = 4

// A verdict is all that the page shows of a draft.
type verdict struct {
	File        string            `json:"file"`
	Markdown    string            `json:"markdown"`
	Card        string            `json:"card"`
	Expected    map[string]string `json:"expected"`
	Diagnostics []message         `json:"diagnostics"`
	Similar     []site.Hit        `json:"similar"`
	Rankings    []ranking         `json:"rankings"`
	// Broken says that the book has errors of its own, and Stale that the entry is not as it was when it was opened.
	Broken bool `json:"broken"`
	Stale  bool `json:"stale"`
}

// A message is a diagnostic with the remedies that the form can carry out.
type message struct {
	dsl.Diagnostic
	// Add is a line for the text, Open the id of an entry to change instead, and Items a list's items, divided.
	Add   string   `json:"add,omitempty"`
	Open  string   `json:"open,omitempty"`
	Items []string `json:"items,omitempty"`
}

func (w Workshop) judge(typed compiler.Draft) (any, error) {
	draft := w.asMarkdown(typed)
	v := verdict{Diagnostics: []message{}, Similar: []site.Hit{}, Rankings: []ranking{}, Broken: w.Broken}
	var checked *compiler.CheckedDraft
	var err error
	if draft.ID != "" && !w.Broken {
		checked, _, err = w.Result.PlanSave(w.Folder, w.Options, draft)
		v.Stale = errors.Is(err, compiler.ErrStale)
	}
	if checked == nil && (err == nil || v.Stale) {
		if checked, err = w.Result.CheckDraft(draft); err == nil && draft.ID != "" { // by itself, it is a duplicate of the entry that it changes
			checked.Diagnostics = slices.DeleteFunc(checked.Diagnostics, func(d dsl.Diagnostic) bool { return d.Code == duplicate })
		}
	}
	if err != nil {
		return nil, Refusal{Malformed, err}
	}
	book := w.Result.Book
	v.File, v.Markdown, v.Expected = checked.File, checked.Markdown, checked.Expected
	for _, d := range checked.Diagnostics {
		v.Diagnostics = append(v.Diagnostics, withRemedies(book, draft.Kind, d, checked.Duplicate))
	}
	v.Diagnostics = append(v.Diagnostics, advice(book, typed)...)
	if checked.Entry == nil {
		return v, nil
	}
	v.Card = site.Card(book, checked.Entry, site.Options{Assets: w.Result.Assets}, w.Root)
	v.Rankings = rankingsOf(book, checked.Entry)
	if w.Similar != nil {
		var similar []site.Hit
		similar, err = w.Similar(checked.Entry, mostSimilar)
		v.Similar = append(v.Similar, similar...)
	}
	return v, err
}

const duplicate = "duplicate-entry"

var lineToAdd = lazy.Regexp(`"(Waive: [^,"]+, |Replaces: ([^"]+))`)

// withRemedies takes out of a hint the line that it asks the writer to type, for a button to add.
func withRemedies(book *schema.Book, kind string, d dsl.Diagnostic, inTheWay string) message {
	m := message{Diagnostic: d}
	if d.Code == duplicate {
		m.Open = inTheWay
	}
	if d.Field == "text" {
		return m
	}
	var remedies []string
	for remedy := range strings.SplitSeq(d.Hint, ", or ") {
		line := lineToAdd.FindStringSubmatch(remedy)
		if line == nil {
			remedies = append(remedies, remedy)
			continue
		}
		named := lists.Find(book.Entries[kind], func(entry *schema.Entry) bool { return entry.Name == line[2] })
		if named != nil && IsOwn(book, named) {
			m.Open = named.ID
		} else if m.Add == "" {
			m.Add = line[1]
		}
	}
	m.Hint = strings.Join(remedies, ", or ")
	return m
}

// advice warns of what a book allows, but someone who fills in a form seldom means.
func advice(book *schema.Book, draft compiler.Draft) (found []message) {
	warn := func(field, code, text, hint string, items []string) {
		d := dsl.Diagnostic{Severity: dsl.Warning, Code: code, Field: field, Message: text, Hint: hint}
		found = append(found, message{Diagnostic: d, Items: items})
	}
	kind := book.Kind(draft.Kind)
	for _, field := range kind.Fields {
		if !field.List || field.Type != schema.TypeText || !slices.Contains(field.From, schema.PlaceLabel) {
			continue
		}
		var items []string
		given := strings.Split(draft.Values[field.Name], "; ")
		for _, item := range given {
			items = append(items, divided(item)...)
		}
		if len(items) > len(given) {
			warn(field.Name, "list-commas", "a row counts as one, however much it holds", "give each a row of its own", items)
		}
	}
	if strings.TrimSpace(draft.Text) == "" && needsText(book, kind) {
		warn("text", "missing-field", "this "+strings.ToLower(kind.Title)+" has no text", "say what it does", nil)
	}
	return found
}

var (
	itemDivider = lazy.Regexp(`\s*[·•|]\s*|\s+[/+]\s+|,?\s+(?:and|&)\s+|,\s+`)
	brackets    = lazy.Regexp(`[(\[]`)
)

// divided returns the items that one seems to hold. Two long halves are taken for a sentence.
func divided(item string) []string {
	const mostWords = 3
	pieces := slices.DeleteFunc(itemDivider.Split(item, -1), func(piece string) bool { return piece == "" })
	isLong := func(piece string) bool { return len(strings.Fields(piece)) > mostWords }
	if len(pieces) < 2 || brackets.MatchString(item) || len(pieces) == 2 && slices.ContainsFunc(pieces, isLong) {
		return []string{item}
	}
	return pieces
}

// needsText reports whether nearly all of a kind's entries have one. With none to go by, those with a stat line do.
func needsText(book *schema.Book, kind *schema.Kind) bool {
	entries := book.Entries[kind.Name]
	bare := len(lists.Filter(entries, func(entry *schema.Entry) bool { return entry.Text == "" }))
	hasParts := slices.ContainsFunc(kind.Fields, func(field schema.Field) bool { return field.Type == schema.TypeParts })
	return !hasParts && 10*bare <= len(entries) && (len(entries) > 0 || kind.StatLine != nil && kind.Separator == "")
}
