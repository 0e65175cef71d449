package dialect

import (
	"bytes"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// Dataview's inline fields: "Role:: Ferrywoman" on a line, and "[debt:: 30 gp]" or "(debt:: 30 gp)" within one.
func init() { registerLine("", 850, (*Document).inlineFields) }

const fieldKey = `\pL(?:[\pL\pN _-]{0,40}[\pL\pN])?`

var (
	fieldLine = lazy.Regexp(`^(?:[-*+] +)?[*_]*(` + fieldKey + `)[*_]*(::)(?:[*_]* +|[*_]*$|(?:\p{Lu}|\d|\[\[))`)
	// enclosedField may hold a link, or brackets of the other sort.
	enclosedField = lazy.Regexp(`\[(` + fieldKey + `)(::) *((?:[^\[\]]|\[\[[^\[\]]*\]\])*)\]|` +
		`\((` + fieldKey + `)(::) *((?:[^()]|\([^()]*\))*)\)`)
)

func (d *Document) inlineFields(line dsl.Span) bool {
	words := d.buffer[line.Start:line.End]
	if d.brew.is || !bytes.Contains(words, []byte("::")) {
		return false
	}
	found := false
	for _, match := range enclosedField.FindAllSubmatchIndex(words, -1) {
		whole, first := group(match, 0, line.Start), 1
		if match[2] < 0 {
			first = 4
		}
		if !d.isLive(whole.Start) {
			continue
		}
		key, colons, value := group(match, first, line.Start), group(match, first+1, line.Start), group(match, first+2, line.Start)
		d.noteField(key, value)
		if found = true; first == 1 {
			d.erase(dsl.Span{Start: whole.Start, End: key.Start}, "")
			d.erase(dsl.Span{Start: colons.Start + 1, End: colons.End}, "")
		} else { // Dataview shows no key in round brackets
			d.erase(dsl.Span{Start: whole.Start, End: value.Start}, "")
		}
		d.erase(dsl.Span{Start: value.End, End: whole.End}, "")
	}
	match := fieldLine.FindSubmatchIndex(words)
	if match == nil || d.inCode(line.Start) {
		return found
	}
	colons := group(match, 2, line.Start)
	d.noteField(group(match, 1, line.Start), dsl.Span{Start: colons.End, End: line.End})
	second := dsl.Span{Start: colons.Start + 1, End: colons.End}
	if colons.End < line.End && strings.IndexByte(" *_", d.buffer[colons.End]) < 0 {
		d.buffer[second.Start] = ' '
	} else {
		d.erase(second, "")
	}
	return true
}

func (d *Document) noteField(key, value dsl.Span) {
	if d.fields == nil {
		d.fields = map[string][]Value{}
	}
	name := fieldName(string(d.buffer[key.Start:key.End]))
	d.fields[name] = append(d.fields[name], Value{Span: value, Text: strings.Trim(string(d.buffer[value.Start:value.End]), "*_ ")})
}

// fieldName is how Dataview's queries name a key.
func fieldName(key string) string { return strings.ReplaceAll(strings.ToLower(key), " ", "-") }
