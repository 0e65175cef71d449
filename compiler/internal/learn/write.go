package learn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// An owner is the kind, and perhaps the law, that a line of the file is for.
type owner struct {
	kind *Kind
	law  *Law
}

type writer struct {
	strings.Builder
	owner  owner
	owners []owner
}

// TOML returns the blocks that describe the game.
func (g *Game) TOML() string { text, _ := g.write(); return text }

func (g *Game) write() (string, []owner) {
	var w writer
	for _, kind := range g.Kinds {
		w.owner = owner{kind: kind}
		w.kind(kind)
		for _, field := range kind.Fields {
			if field.words != nil {
				w.line("")
				w.line("[[vocabulary]]")
				w.key("name", field.vocabulary)
				w.key("words", field.words)
			}
		}
		for _, law := range kind.Laws {
			w.owner.law = law
			w.law(kind, law)
		}
	}
	return w.String(), append(w.owners, w.owner)
}

func (w *writer) line(text string) {
	w.WriteString(text + "\n")
	w.owners = append(w.owners, w.owner)
}

func (w *writer) comment(text string) {
	w.line("")
	w.line("# " + letters.OneLine(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)))
}

// key writes nothing for an empty value, and a long list over several lines.
func (w *writer) key(name string, value any) {
	const longest = 110
	written := settings.Literal(value)
	switch items, isList := value.([]string); {
	case isEmpty(written):
	case isList && len(written) > longest:
		w.line(name + " = [")
		row := " "
		for _, item := range items {
			if len(row) > 1 && len(row+item) > longest {
				w.line(row)
				row = " "
			}
			row += " " + settings.Literal(item) + ","
		}
		w.line(row)
		w.line("]")
	default:
		w.line(name + " = " + written)
	}
}

func isEmpty(written string) bool { return written == `""` || written == "[]" || written == "false" }

// inline writes keys and their values, in turn, as one table in braces.
func inline(pairs ...any) string {
	var keys []string
	for i := 0; i < len(pairs); i += 2 {
		if written := settings.Literal(pairs[i+1]); !isEmpty(written) {
			keys = append(keys, fmt.Sprint(pairs[i], " = ", written))
		}
	}
	return "{ " + strings.Join(keys, ", ") + " }"
}

func (w *writer) list(name string, items []string) {
	if len(items) == 0 {
		return
	}
	w.line(name + " = [")
	for _, item := range items {
		w.line("  " + item)
	}
	w.line("]")
}

func unless(value, usual string) string {
	if value == usual {
		return ""
	}
	return value
}

func (w *writer) kind(k *Kind) {
	if k.Known {
		w.comment(fmt.Sprintf("Labels that many %s have.", strings.ToLower(k.Plural)))
	} else {
		w.comment(fmt.Sprintf("%d %s, such as %s.", cmp.Or(len(k.Entries), len(k.members)), k.Where, k.members[0].name))
	}
	w.line("[[kind]]")
	w.key("name", k.Name)
	if !k.Known {
		w.key("title", unless(k.Title, spelling.Title(k.Name)))
		w.key("plural", unless(k.Plural, system.Plural(k.Title)))
	}
	w.key("files", k.files)
	w.key("not_files", k.coveredReprints())
	w.key("section", k.sections)
	w.key("not", k.not)
	w.key("fields_under", k.fieldsUnder)
	w.key("as_written", tallyOf(k.asWritten).texts)
	w.key("allow_incomplete", slices.ContainsFunc(k.Fields, func(field *Field) bool { return field.required }))
	w.key("head", k.head)
	w.key("stat_line", k.statLine)
	w.key("separator", k.separator)
	w.list("line", lists.Map(k.forms, func(f form) string {
		return inline("form", f.wording, "optional", f.optional, "flags", f.flags) + ","
	}))
	w.list("table", lists.Map(k.tables, func(t rowTable) string {
		return inline("columns", t.columns, "name", unless(t.name, t.columns[0]), "text", t.text) + ","
	}))
	w.key("stat_block", k.statBlock)
	w.key("columns", k.columns)
	w.key("filters", k.filters)
	w.list("field", lists.Map(k.Fields, func(field *Field) string { return field.inline(k) }))
}

func (f *Field) inline(kind *Kind) string {
	typeName, separator := string(f.Type), ""
	if f.Type == schema.TypeText || f.Type == schema.TypeWord || f.Type == schema.TypeReference {
		typeName = "" // the other keys say so
	}
	if f.list && !kind.isLaidOut(f) && !slices.ContainsFunc(f.values, isItems) {
		separator = ","
	}
	var from []string
	if f.fromHeading {
		from = []string{"heading"}
	}
	written := inline("name", f.Name, "label", unless(f.Label, spelling.Title(f.Name)), "aliases", f.aliases, "type", typeName,
		"vocabulary", f.vocabulary, "kind", f.kind, "list", f.list, "separator", separator, "prefix", f.prefix, "units", f.units,
		"signed", f.signed, "takes", f.takes, "in", f.in, "from", from, "heading_optional", f.headingOptional, "required", f.required) + ","
	if f.Unnamed {
		written += " # this name is a guess"
	}
	return written
}

func (w *writer) law(kind *Kind, law *Law) {
	plural, evidence := kind.inSentence(), kind.Evidence(law)
	w.comment(spelling.Title(evidence) + ". Take this out if the game has no such rule.")
	at, by := law.at, law.by
	expect, when := law.expect, ""
	message := evidence + ", which gives {expected}, not {" + at.Name + "}"
	if law.rows != nil {
		w.line("[[table]]")
		w.key("name", law.name)
		w.key("columns", []string{"Given", "Usual", "Keeping", "Tried"})
		w.list("rows", lists.Map(law.rows, func(row lawRow) string {
			return settings.Literal([]any{row.given, row.value, row.keeping, row.tried}) + ","
		}))
		w.line("")
		row := fmt.Sprintf("table('%s')[%s]", law.name, by.Name)
		which := "{" + by.Name + "} " + plural
		if by.isNumeric() {
			which = plural + " of " + by.noun() + " {" + by.Name + "}"
		}
		expect = row + ".usual"
		message = fmt.Sprintf("{%s.keeping} of {%s.tried} %s have the %s {expected}, not {%s}", row, row, which, at.noun(), at.Name)
		if law.partial {
			when = by.Name + " in " + settings.Literal(lists.Map(law.rows, func(row lawRow) any { return row.given }))
		}
	} else if by.Type == schema.TypeDecimal {
		when = by.Name + " == floor(" + by.Name + ")" // a fraction has a rule of its own
	}
	w.line("[[rule]]")
	w.key("name", law.name)
	w.key("kind", kind.Name)
	w.key("at", at.Name)
	w.key("when", when)
	w.key("expect", expect)
	w.key("message", message)
}
