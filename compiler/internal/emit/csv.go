package emit

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/schema"
)

var deviceName = regexp.MustCompile(`^(?i:con|prn|aux|nul|com\d|lpt\d)$`)

// csvName is a file name that Windows allows too.
func csvName(kind string) string { return deviceName.ReplaceAllString(kind, "${0}_") + ".csv" }

// spreadsheet prints a kind's entries. The columns follow from the kind alone,
// so that a card template keeps working as entries come and go.
func spreadsheet(kind *schema.Kind, entries []*schema.Entry) []byte {
	size := 1 << 10
	for _, entry := range entries {
		size += len(entry.Text) + 200
	}
	// Without the byte order mark, Excel reads the file in a legacy encoding.
	out := bytes.NewBuffer(append(make([]byte, 0, size), "\ufeff"...))
	w := csv.NewWriter(out)
	hasValue := func(field *schema.Field) bool { return field.Type == schema.TypePhrase && field.Vocabulary != "" }

	row := []string{"id", "name"}
	for i := range kind.Fields {
		row = append(row, inert(kind.Fields[i].Name))
		if hasValue(&kind.Fields[i]) {
			row = append(row, inert(kind.Fields[i].Name+".value"))
		}
	}
	_ = w.Write(append(row, "text", "url", "meta.book", "meta.aliases")) // a buffer takes every write
	for _, entry := range entries {
		row = append(row[:0], inert(entry.ID), inert(entry.Name))
		for i := range kind.Fields {
			field := &kind.Fields[i]
			value := entry.Fields[field.Name]
			if text, ok := value.(string); ok && field.Type == schema.TypeProse {
				value = withoutLinks(text)
			}
			if row = append(row, cell(value)); hasValue(field) {
				phrase, _ := value.(schema.Phrase)
				row = append(row, inert(phrase.Value))
			}
		}
		row = append(row, inert(withoutLinks(entry.Text)), inert(entry.URL), inert(entry.Meta.Book), cell(entry.Meta.Aliases))
		_ = w.Write(row)
	}
	w.Flush()
	return out.Bytes()
}

func cell(value any) string {
	switch v := value.(type) {
	case string:
		return inert(v)
	case []string:
		return inert(strings.Join(v, "; "))
	case schema.Phrase:
		return inert(v.Text)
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

var bookLink = regexp.MustCompile(`\[((?:[^\[\]\\]|\\.)*)\]\(<?rule:[^\s()]*\)`)

// withoutLinks leaves the label of each link within the book, which leads
// nowhere from a card.
func withoutLinks(text string) string {
	if !strings.Contains(text, "rule:") {
		return text
	}
	return bookLink.ReplaceAllString(text, "$1")
}
