package emit

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/schema"
)

// withValues adds the entries and rows to the declarations. Each is one line,
// which leaves gofmt nothing to align, and holds only constants and addresses,
// so the linker lays it out and no code runs at start-up.
func (g *goTable) withValues(declarations []byte) []byte {
	w := &goValues{goTable: g, numbers: map[string]string{}}
	w.buf = append(make([]byte, 0, len(declarations)+moreThanEntries+roomFor(g.book.All(), 600)), declarations...)
	for _, list := range g.lists {
		about := "holds the book's entries of that kind, in reading order."
		if list.kind == nil {
			about = "holds the rows of the table " + strconv.Quote(cmp.Or(list.table.Title, list.table.ID)) + "."
		}
		// In a doc comment gofmt would turn two backticks or apostrophes into a quotation mark.
		about = strings.NewReplacer("`", "’", "'", "’").Replace(about)
		w.buf = fmt.Appendf(w.buf, "\n// %s %s\nvar %[1]s = []%[3]s{", list.slice, oneLine(about), list.item)
		start := len(w.buf)
		if list.kind != nil {
			for _, entry := range g.book.Entries[list.kind.Name] {
				w.entry(list, entry)
			}
		} else {
			for _, record := range list.table.Records {
				w.text("\n\t{")
				w.fields(list.fields, record)
				w.text("},")
			}
		}
		if len(w.buf) > start {
			w.text("\n")
		}
		w.text("}\n")
	}
	if len(w.numbers) > 0 {
		w.text("\n// The numbers that optional fields point to.\n")
	}
	for _, name := range slices.Sorted(maps.Keys(w.numbers)) {
		w.text("var " + name + " " + w.numbers[name] + "\n")
	}
	return w.buf
}

type goValues struct {
	*goTable
	buf     []byte
	numbers map[string]string // the rest of each variable's declaration
}

func (w *goValues) text(s string) { w.buf = append(w.buf, s...) }

func (w *goValues) comma() {
	if !bytes.HasSuffix(w.buf, []byte("{")) {
		w.text(", ")
	}
}

func (w *goValues) key(name string) {
	w.comma()
	w.buf = append(append(w.buf, name...), ": "...)
}

func (w *goValues) string(key, value string) {
	if value != "" {
		w.key(key)
		w.buf = appendGoString(w.buf, value)
	}
}

func (w *goValues) int(key string, value int) {
	if value != 0 {
		w.key(key)
		w.text(strconv.Itoa(value))
	}
}

func (w *goValues) flag(key string, value bool) {
	if value {
		w.key(key)
		w.text("true")
	}
}

func (w *goValues) strings(key string, values []string) {
	if len(values) > 0 {
		w.key(key)
		w.text("[]string{")
		for _, value := range values {
			w.comma()
			w.buf = appendGoString(w.buf, value)
		}
		w.text("}")
	}
}

func (w *goValues) entry(list *goList, entry *schema.Entry) {
	w.text("\n\t{")
	w.string("ID", entry.ID)
	w.string("Name", entry.Name)
	w.fields(list.fields, entry.Fields)
	w.string("Text", entry.Text)
	w.strings("Links", entry.Links)
	w.string("URL", entry.URL)
	w.text(", Location: EntryLocation{")
	w.string("File", entry.Location.File)
	w.key("Line")
	w.text(strconv.Itoa(entry.Location.Line))
	w.text("}, Meta: EntryMeta{")
	w.string("Book", entry.Meta.Book)
	w.strings("Aliases", entry.Meta.Aliases)
	if len(entry.Meta.Waivers) > 0 {
		w.key("Waivers")
		w.text("[]EntryWaiver{")
		for _, waiver := range entry.Meta.Waivers {
			w.comma()
			w.text("{")
			w.string("Rule", waiver.Rule)
			w.string("Reason", waiver.Reason)
			w.text("}")
		}
		w.text("}")
	}
	w.strings("Derived", entry.Meta.Derived)
	w.string("Head", entry.Meta.Head)
	w.string("StatLine", entry.Meta.StatLine)
	w.string("Replaces", entry.Meta.Replaces)
	w.strings("Redirects", entry.Meta.Redirects)
	w.text("}},")
}

func (w *goValues) fields(fields []goField, values map[string]any) {
	for i := range fields {
		field := &fields[i]
		value := values[field.Name]
		if value == nil || value == false {
			continue
		}
		w.key(field.name)
		switch v := value.(type) {
		case string:
			w.word(field, v)
		case []string:
			w.text(field.goType + "{")
			for _, item := range v {
				w.comma()
				w.word(field, item)
			}
			w.text("}")
		case schema.Phrase:
			w.phrase(field, &v)
		case schema.Roll:
			w.rollValue(&v)
		case []schema.Part:
			w.parts(field, v)
		default:
			if goType, optional := strings.CutPrefix(field.goType, "*"); optional {
				w.pointer(goType, v)
			} else {
				w.buf = appendGoConstant(w.buf, v)
			}
		}
	}
}

// word prints a vocabulary's constant where the field has one, else a string.
func (w *goValues) word(field *goField, text string) {
	if v := w.vocabularies[field.Vocabulary]; v != nil && (field.Type == schema.TypeWord || field.Type == schema.TypePhrase) {
		w.text(v.constants[text])
	} else {
		w.buf = appendGoString(w.buf, text)
	}
}

func (w *goValues) phrase(field *goField, p *schema.Phrase) {
	w.text(field.goType)
	w.text("{")
	w.string("Text", p.Text)
	if p.Value != "" {
		w.key("Value")
		w.word(field, p.Value)
	}
	if p.Amount != nil {
		w.key("Amount")
		w.pointer("float64", *p.Amount)
	}
	w.string("Unit", p.Unit)
	w.int("Count", p.Count)
	w.string("CountTerm", p.CountTerm)
	w.string("Per", p.Per)
	w.string("Each", p.Each)
	w.string("Until", p.Until)
	w.string("While", p.While)
	w.strings("Dice", p.Dice)
	w.text("}")
}

func (w *goValues) rollValue(r *schema.Roll) {
	w.text(w.roll + "{")
	w.string("Text", r.Text)
	w.int("Min", r.Min)
	w.int("Max", r.Max)
	w.key("Mean")
	w.buf = appendGoConstant(w.buf, r.Mean)
	if len(r.Dice) > 0 {
		w.key("Dice")
		w.text("[]" + w.dice + "{")
		for _, dice := range r.Dice {
			w.comma()
			w.text("{")
			w.int("Count", dice.Count)
			w.int("Sides", dice.Sides)
			w.int("Keep", dice.Keep)
			w.flag("Lowest", dice.Lowest)
			w.int("Times", dice.Times)
			w.flag("Fate", dice.Fate)
			w.faceRange("Reroll", dice.Reroll)
			w.flag("Once", dice.Once)
			w.faceRange("Explode", dice.Explode)
			w.flag("Compound", dice.Compound)
			w.int("Drop", dice.Drop)
			w.faceRange("Success", dice.Success)
			w.faceRange("Failure", dice.Failure)
			w.text("}")
		}
		w.text("}")
	}
	w.int("Bonus", r.Bonus)
	w.strings("Steps", r.Steps)
	w.text("}")
}

func (w *goValues) faceRange(key string, faces schema.Faces) {
	if faces.To > 0 {
		w.key(key)
		w.buf = fmt.Appendf(w.buf, "%s{From: %d, To: %d}", w.faces, faces.From, faces.To)
	}
}

func (w *goValues) parts(field *goField, parts []schema.Part) {
	w.text(field.goType + "{")
	for _, part := range parts {
		w.comma()
		w.text("{")
		w.string("Name", part.Name)
		w.string("Text", part.Text)
		w.fields(field.partFields, part.Fields)
		w.text("}")
	}
	w.text("}")
}

var numberNames = strings.NewReplacer("-", "Minus", ".", "Point", "+", "")

func (w *goValues) pointer(goType string, value any) {
	number, name := string(appendGoConstant(nil, value)), "is"
	if goType != "int" {
		name = "isDecimal"
	}
	name += numberNames.Replace(number)
	if w.numbers[name] == "" {
		w.numbers[name] = "= " + goType + "(" + number + ")"
	}
	w.buf = append(append(w.buf, '&'), name...)
}

func appendGoConstant(buf []byte, value any) []byte {
	switch v := value.(type) {
	case string:
		return appendGoString(buf, v)
	case int:
		return strconv.AppendInt(buf, int64(v), 10)
	}
	return fmt.Append(buf, value)
}

// appendGoString is strconv.AppendQuote, which is slow, for only the text that needs it.
func appendGoString(buf []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return strconv.AppendQuote(buf, s)
		}
	}
	return append(append(append(buf, '"'), s...), '"')
}
