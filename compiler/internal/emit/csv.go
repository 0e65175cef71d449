package emit

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
)

// spreadsheets gives put a file of a kind's entries, and one for each of its
// fields of parts. The columns follow from the kind alone, so that a card
// template keeps working as entries come and go.
func spreadsheets(kind *schema.Kind, entries []*schema.Entry, put func(path string, data []byte)) {
	stem := "data/" + spelling.FileName(kind.Name)
	put(stem+".csv", spreadsheet(roomFor(slices.Values(entries), 200), func(write func(...[]string)) {
		write([]string{"id", "name"}, headings(kind.Fields), []string{"text", "url", "meta.book", "meta.aliases"})
		for _, e := range entries {
			write([]string{inert(e.ID), inert(e.Name)}, cells(kind.Fields, e.Fields),
				[]string{inert(withoutLinks(e.Text)), inert(e.URL), inert(e.Meta.Book), cell(e.Meta.Aliases)})
		}
	}))
	for _, field := range kind.Fields {
		if field.Type != schema.TypeParts {
			continue
		}
		put(stem+"."+field.Name+".csv", spreadsheet(0, func(write func(...[]string)) {
			write([]string{"entry.id", "entry.name", "name"}, headings(field.Fields), []string{"text"})
			for _, e := range entries {
				parts, _ := e.Fields[field.Name].([]schema.Part)
				for _, part := range parts {
					write([]string{inert(e.ID), inert(e.Name), inert(part.Name)}, cells(field.Fields, part.Fields),
						[]string{inert(withoutLinks(part.Text))})
				}
			}
		}))
	}
}

// spreadsheet prints the rows that fill writes, each in pieces.
func spreadsheet(room int, fill func(write func(pieces ...[]string))) []byte {
	// Without the byte order mark, Excel reads the file in a legacy encoding.
	out := bytes.NewBuffer(append(make([]byte, 0, room), "\ufeff"...))
	w := csv.NewWriter(out)
	var row []string
	fill(func(pieces ...[]string) {
		row = row[:0]
		for _, piece := range pieces {
			row = append(row, piece...)
		}
		_ = w.Write(row) // a buffer takes every write
	})
	w.Flush()
	return out.Bytes()
}

func hasValue(field *schema.Field) bool {
	return field.Type == schema.TypePhrase && field.Vocabulary != ""
}

func headings(fields []schema.Field) (row []string) {
	for i := range fields {
		name := inert(fields[i].Name)
		if row = append(row, name); hasValue(&fields[i]) {
			row = append(row, name+".value")
		} else if fields[i].Type == schema.TypeRoll {
			row = append(row, name+".min", name+".max", name+".mean")
		}
	}
	return row
}

func cells(fields []schema.Field, values map[string]any) []string {
	row := make([]string, 0, 2*len(fields))
	for i := range fields {
		field := &fields[i]
		value := values[field.Name]
		if text, ok := value.(string); ok && field.Type == schema.TypeProse {
			value = withoutLinks(text)
		}
		row = append(row, cell(value))
		phrase, _ := value.(schema.Phrase)
		switch roll, isRoll := value.(schema.Roll); {
		case hasValue(field):
			row = append(row, inert(phrase.Value))
		case isRoll:
			row = append(row, cell(roll.Min), cell(roll.Max), cell(roll.Mean))
		case field.Type == schema.TypeRoll:
			row = append(row, "", "", "")
		}
	}
	return row
}

func cell(value any) string {
	switch v := value.(type) {
	case string:
		return inert(v)
	case []string:
		return inert(strings.Join(v, "; "))
	case schema.Phrase:
		return inert(v.Text)
	case schema.Roll:
		return inert(v.Text)
	case []schema.Part:
		paragraphs := make([]string, len(v))
		for i, part := range v {
			paragraphs[i] = withoutLinks(part.Markdown())
		}
		return inert(strings.Join(paragraphs, "\n\n"))
	case int:
		return strconv.Itoa(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	}
	return ""
}

// inert puts an apostrophe before text that a spreadsheet would work out.
func inert(text string) string {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r)
	}))
	if strings.ContainsRune("=+-@＝＋－＠", first) {
		return "'" + text
	}
	return text
}

// withoutLinks leaves the label of each link within the book, which leads
// nowhere from a card.
func withoutLinks(text string) string {
	start, end := strings.IndexByte(text, '['), strings.LastIndexByte(text, ')')+1 // a pattern is slow over all the rest
	if start < 0 || end < start || !strings.Contains(text, "rule:") {
		return text
	}
	return text[:start] + markdown.BookLink.ReplaceAllString(text[start:end], "$1") + text[end:]
}
