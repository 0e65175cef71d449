package previous

import (
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// Withhold returns an earlier edition as it may be quoted beside the present book: in full, if the book's layers hide
// nothing. No layers mean that its sources are not at hand. old does not change.
//
// What is hidden may have been reworded, so no search could tell it from what was deleted. Instead, a sentence or a value
// is kept only if the same entry, section or table still says it, perhaps with other numbers. The rest becomes "…".
// A section or a table that is gone is dropped. An entry that is gone keeps its name alone, unless it may be hidden.
func Withhold(old, now *schema.Book, layers []*layer.Layer) *schema.Book {
	hidden := hiddenIn(layers)
	if layers != nil && !hidden.exists() {
		return old
	}
	book := *old
	book.Entries = withholdEntries(old, now, hidden)
	book.Chapters = withholdChapters(old.Chapters, now.Chapters)
	book.Tables = withholdTables(old.Tables, now.Tables)
	return &book
}

// A fieldValue is a field's name and its words. Those that any entry still has are no secret.
type fieldValue struct{ field, text string }

func valueOf(field string, value any) fieldValue {
	if phrase, isPhrase := value.(schema.Phrase); isPhrase {
		return fieldValue{field, phrase.Text}
	}
	text, _ := value.(string)
	return fieldValue{field, text}
}

func withholdEntries(old, now *schema.Book, hidden hiddenText) map[string][]*schema.Entry {
	present := map[string]*schema.Entry{} // by their old ids
	inUse := map[fieldValue]bool{}
	for entry := range now.All() {
		present[entry.ID] = entry
		for name, value := range entry.Fields {
			if used := valueOf(name, value); used.text != "" {
				inUse[used] = true
			}
		}
	}
	for _, rename := range schema.Compare(old, now).Renamed {
		present[rename.OldID] = present[rename.ID]
	}
	entries, mayBeHidden := map[string][]*schema.Entry{}, sync.OnceValue(hidden.mayHold)
	for entry := range old.All() {
		kept := schema.Entry{ID: entry.ID, Name: entry.Name, URL: entry.URL, Text: omitted, Fields: map[string]any{}}
		successor := present[entry.ID]
		if successor != nil {
			kept = withholdEntry(*entry, successor)
			for name, value := range entry.Fields {
				if successor.Fields[name] != nil && inUse[valueOf(name, value)] {
					kept.Fields[name] = value
				}
			}
		}
		if sameName := successor != nil && successor.Name == entry.Name; !sameName && mayBeHidden()(entry.Name, entry.Location.File) {
			if successor == nil {
				continue
			}
			kept.ID, kept.Name, kept.URL = successor.ID, omitted, successor.URL
		}
		entries[entry.Kind()] = append(entries[entry.Kind()], &kept)
	}
	return entries
}

func withholdEntry(entry schema.Entry, now *schema.Entry) schema.Entry {
	entry.Text, entry.Fields = quotableText(entry.Text, now.Text), withholdFields(entry.Fields, now.Fields)
	entry.Meta.Head, entry.Meta.StatLine = "", "" // they repeat the old name and values
	entry.Meta.Aliases = quotable(entry.Meta.Aliases, now.Meta.Aliases)
	entry.Meta.Waivers = lists.Map(entry.Meta.Waivers, func(waiver schema.Waiver) schema.Waiver {
		same := lists.Find(now.Meta.Waivers, func(w schema.Waiver) bool { return w.Rule == waiver.Rule })
		return schema.Waiver{Rule: waiver.Rule, Reason: quotableLine(waiver.Reason, same.Reason)}
	})
	return entry
}

func withholdFields(old, now map[string]any) map[string]any {
	fields := make(map[string]any, len(old))
	for name, value := range old {
		fields[name] = withholdValue(value, now[name])
	}
	return fields
}

func withholdValue(old, now any) any {
	switch old := old.(type) {
	case nil, bool:
		return old
	case string:
		present, _ := now.(string)
		return quotableText(old, present)
	case []string:
		present, _ := now.([]string)
		return quotable(old, present)
	case schema.Phrase:
		if present, _ := now.(schema.Phrase); quotableLine(old.Text, present.Text) == omitted {
			return schema.Phrase{Text: omitted}
		}
		return old
	case []schema.Part:
		present, _ := now.([]schema.Part)
		return withholdParts(old, present)
	}
	if now == nil { // a number or a roll, which nothing took the place of
		return omitted
	}
	return old
}

func withholdParts(old, now []schema.Part) []schema.Part {
	named := map[string][]schema.Part{}
	for _, part := range now {
		named[withoutNumbers(part.Name)] = append(named[withoutNumbers(part.Name)], part)
	}
	return lists.Map(old, func(part schema.Part) schema.Part {
		name := withoutNumbers(part.Name)
		if len(named[name]) == 0 {
			return schema.Part{Text: omitted}
		}
		same := named[name][0]
		named[name] = named[name][1:]
		return schema.Part{Name: part.Name, Text: quotableText(part.Text, same.Text), Fields: withholdFields(part.Fields, same.Fields)}
	})
}

func withholdChapters(old, now []schema.Chapter) (chapters []schema.Chapter) {
	byID, byTitle, titles := map[string]schema.Section{}, map[string]schema.Section{}, map[string]string{}
	for _, chapter := range now {
		titles[chapter.ID] = chapter.Title
		for _, section := range chapter.Sections {
			if section.ID != "" {
				byID[section.ID], byTitle[section.Title] = section, section
			}
		}
	}
	for _, chapter := range old {
		kept := schema.Chapter{ID: chapter.ID, Title: titles[chapter.ID]}
		for _, section := range chapter.Sections {
			same, stays := byID[section.ID]
			if !stays && section.ID != "" {
				same, stays = byTitle[section.Title]
				// It may be a namesake of one that is hidden, so it has moved only if all its words have.
				stays = stays && key(section.Text) == key(same.Text)
			}
			if stays {
				section.ID, section.Title = same.ID, quotableLine(section.Title, same.Title)
				section.Text = quotableText(section.Text, same.Text)
				kept.Sections = append(kept.Sections, section)
			}
		}
		chapters = append(chapters, kept)
	}
	return withoutRepeatedSections(chapters)
}

// withoutRepeatedSections keeps the first section with each id.
func withoutRepeatedSections(chapters []schema.Chapter) []schema.Chapter {
	seen := map[string]bool{}
	for i := range chapters {
		chapters[i].Sections = slices.DeleteFunc(chapters[i].Sections, func(section schema.Section) bool {
			repeated := seen[section.ID]
			seen[section.ID] = true
			return repeated
		})
	}
	return chapters
}

func withholdTables(old, now []schema.Table) (tables []schema.Table) {
	const between = "\x00"
	joined := func(row []string) string { return strings.Join(row, between) }
	byID := map[string]schema.Table{}
	for _, table := range now {
		byID[table.ID] = table
	}
	for _, table := range old {
		same, stays := byID[table.ID]
		if !stays {
			continue
		}
		// A row that starts as before is the same row, and its cells are compared one by one.
		byFirstCell := map[string][]string{}
		for _, row := range same.Rows {
			byFirstCell[joined(row[:min(len(row), 1)])] = row
		}
		kept := schema.Table{ID: table.ID, Title: quotableLine(table.Title, same.Title), Columns: quotable(table.Columns, same.Columns)}
		for i, shown := range quotable(lists.Map(table.Rows, joined), lists.Map(same.Rows, joined)) {
			row := table.Rows[i]
			if shown == omitted {
				row = quotable(row, byFirstCell[joined(row[:min(len(row), 1)])])
			}
			kept.Rows = append(kept.Rows, row)
		}
		tables = append(tables, kept)
	}
	return tables
}
