package emit

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/format"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/schema"
)

var (
	//go:embed runtime/book.go.txt
	goBookRuntime string
	//go:embed runtime/formulas.go.txt
	goFormulaRuntime string
	//go:embed runtime/roll.go.txt
	goRollRuntime string
)

func (g *goTable) printf(format string, args ...any) {
	g.source = fmt.Appendf(g.source, format, args...)
}

// declarations returns all of rules.go but the entries and rows. This part does
// not grow with the book, so go/format can lay it out.
func (g *goTable) declarations(pkg string) ([]byte, error) {
	g.printf("%s\n// Package %s is the rules table of %s.\n", banner, pkg, oneLine(strconv.Quote(g.book.Info.Title)))
	g.printf("//\n// Its values are shared by all who import it: read them, and copy what you change.\npackage %s\n\nimport (\n", pkg)
	for _, path := range strings.Fields("bytes encoding/json errors fmt io math reflect strconv strings sync") {
		if (path != "math" || len(g.functions) > 0) && (path != "strconv" || len(choosingViews(g.book)) > 0) {
			g.printf("%q\n", path)
		}
	}
	g.printf(")\n\n// SystemName is the name of the game.\nconst SystemName = %q\n\nconst jsonFormat = %d\n",
		g.book.Info.System, schema.Format)
	g.words()
	for _, list := range g.lists {
		g.structType(list)
	}
	g.rulebook()
	if err := g.formulas(); err != nil {
		return nil, err
	}
	g.views()
	if g.roll != "" {
		g.printf("%s", strings.NewReplacer("RollDice", g.dice, "RollFaces", g.faces, "Roll", g.roll).Replace(goRollRuntime))
	}
	source, err := format.Source(g.source)
	if source = append(source, goBookRuntime...); len(g.functions) > 0 { // these two are laid out already
		source = append(source, goFormulaRuntime...)
	}
	return source, err
}

func (g *goTable) words() {
	places := placeWords(g.book.Vocabularies)
	for i, v := range g.book.Vocabularies {
		named := g.vocabularies[v.Name]
		g.printf("\n// %s: %s\n//\n// Its values compare in the game's order, and their numbers are no promise. The\n"+
			"// zero value is no word, and comes before them all.\ntype %[1]s int\n",
			named.name, oneLine(cmp.Or(v.Description, "a word of the vocabulary "+v.Name+".")))
		var constants []string
		for _, word := range v.Words {
			constants = append(constants, named.constants[word.Name])
		}
		if len(constants) > 0 {
			g.printf("\n// The words of [%s].\nconst (\n", named.name)
			for n, constant := range constants {
				g.printf("%s %s = %d * wordGap\n", constant, named.name, places[i][n])
			}
			g.printf(")\n")
		}
		g.printf(`
// %[3]s lists the constants of [%[1]s] in order.
var %[3]s = []%[1]s{%[5]s}

// %[4]s finds a word by its name or an alias, in any letter case.
func %[4]s(text string) (%[1]s, bool) { return parse[%[1]s](vocabularies[%[2]d], text) }

// String returns the word as the book spells it.
func (w %[1]s) String() string { return vocabularies[%[2]d].word(int(w)) }

// MarshalText gives the word, so that its number is never stored.
func (w %[1]s) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText reads a word.
func (w *%[1]s) UnmarshalText(text []byte) error { return unmarshal(vocabularies[%[2]d], text, w) }
`, named.name, i, g.names.claim(named.name+"Words"), g.names.claim("Parse"+named.name), strings.Join(constants, ", "))
		g.conversions(&g.book.Vocabularies[i])
	}
	g.printf("\nvar vocabularies = []*vocabulary{\n")
	for i, v := range g.book.Vocabularies {
		var words, numbers, aliases []string
		for n, word := range v.Words {
			numbers = append(numbers, strconv.Itoa(places[i][n]))
			words = append(words, strconv.Quote(word.Name))
			for _, alias := range word.Aliases {
				aliases = append(aliases, fmt.Sprintf("{%q, %q}", alias, word.Name))
			}
		}
		g.printf("{name: %q, words: []string{%s}, places: []int{%s}, aliases: [][2]string{%s}},\n",
			v.Name, strings.Join(words, ", "), strings.Join(numbers, ", "), strings.Join(aliases, ", "))
	}
	g.printf("}\n")
}

// conversions prints a method for each other vocabulary that has one of v's words.
func (g *goTable) conversions(v *schema.Vocabulary) {
	own := map[string]bool{}
	for _, word := range v.Words {
		own[strings.ToLower(word.Name)] = true
	}
	for _, other := range g.book.Vocabularies {
		if other.Name == v.Name || !slices.ContainsFunc(other.Words, func(w schema.Word) bool { return own[strings.ToLower(w.Name)] }) {
			continue
		}
		to := g.vocabularies[other.Name]
		g.printf(`
// As%[1]s returns the same word of [%[1]s], or the zero value if that has none.
// The conversion %[1]s(w) gives that word too, wherever the two orders agree.
func (w %[2]s) As%[1]s() %[1]s {
word, _ := parse[%[1]s](%[3]s, w.String())
return word
}
`, to.name, g.vocabularies[v.Name].name, to.variable)
	}
}

func (g *goTable) member(name, goType, key, about string) {
	tag := "json:" + strconv.Quote(key)
	if strconv.CanBackquote(tag) {
		tag = "`" + tag + "`"
	} else {
		tag = strconv.Quote(tag)
	}
	g.printf("// %s: %s\n%[1]s %[3]s %s\n", name, oneLine(about), goType, tag)
}

func (g *goTable) members(fields []goField) {
	for _, field := range fields {
		key := field.Name
		if !field.always {
			key += ",omitzero"
		}
		g.member(field.name, field.goType, key, about(*field.Field))
	}
}

func (g *goTable) partTypes(owner string, fields []goField) {
	for _, field := range fields {
		if field.part == "" {
			continue
		}
		g.printf("\n// %s is one of [%s.%s].\ntype %[1]s struct {\n", field.part, owner, field.name)
		g.member("Name", "string", "name", partKeys["name"])
		g.member("Text", "string", "text", partKeys["text"])
		g.members(field.partFields)
		g.printf("}\n\n// UnmarshalJSON reads the part as [Load] does.\n")
		g.printf("func (p *%s) UnmarshalJSON(data []byte) error { return decodePart(p, data) }\n", field.part)
		g.partTypes(field.part, field.partFields)
	}
}

func (g *goTable) structType(list *goList) {
	if list.kind == nil {
		g.printf("\n// %s is a row of [%s].\ntype %[1]s struct {\n", list.item, list.slice)
	} else {
		id := g.ids[list.kind.Name]
		g.printf("\n// %s is the id of an entry of the kind [%s].\ntype %[1]s string\n", id, list.item)
		g.printf("\n// %s: %s\ntype %[1]s struct {\n",
			list.item, oneLine(cmp.Or(list.kind.Description, "an entry of the kind "+list.kind.Name+".")))
		g.member("ID", id, "id", entryKeys["id"])
		g.member("Name", "string", "name", entryKeys["name"])
	}
	g.members(list.fields)
	if list.kind != nil {
		g.member("Text", "string", "text", entryKeys["text"])
		g.member("Links", "[]string", "links,omitzero", entryKeys["links"])
		g.member("URL", "string", "url", entryKeys["url"])
		g.member("Location", "EntryLocation", "location", entryKeys["location"])
		g.member("Meta", "EntryMeta", "meta", entryKeys["meta"])
	}
	g.printf("}\n")
	g.partTypes(list.item, list.fields)
}

func (g *goTable) rulebook() {
	g.printf("\n// A Rulebook is the entries and tables of one book: [BuiltIn], or what [Load] read.\n" +
		"type Rulebook struct {\nTitle string\n")
	for _, list := range g.lists {
		g.printf("%s []%s\n", list.slice, list.item)
	}
	g.printf("\nindexes [%d]index\n}\n", len(g.book.Kinds))
	g.printf("\n// BuiltIn is the book that this package was generated from.\nvar BuiltIn = &Rulebook{\nTitle: %q,\n", g.book.Info.Title)
	for _, list := range g.lists {
		g.printf("%s: %[1]s,\n", list.slice)
	}
	g.printf("}\n\nfunc (b *Rulebook) fill(entries, tables map[string][]record) error {\nreturn errors.Join(\n")
	for _, list := range g.lists {
		if list.kind != nil {
			g.printf("decode(&b.%s, %q, entries[%[2]q]),\n", list.slice, list.kind.Name)
		} else {
			g.printf("decode(&b.%s, %q, tables[%[2]q]),\n", list.slice, list.table.ID)
		}
	}
	g.printf(")\n}\n\n// fieldTypes has what each field holds, by kind and name.\nvar fieldTypes = map[[2]string]fieldType{\n")
	for _, kind := range g.book.Kinds {
		for _, field := range kind.Fields {
			g.printf("{%q, %q}: {%q, %t, %q},\n", kind.Name, field.Name, field.Type, field.List, field.Vocabulary)
		}
	}
	g.printf("}\n")
	for i, list := range g.lists[:len(g.book.Kinds)] {
		list.byID = g.names.claim(list.item + "ByID")
		g.printf(`
// %[1]s finds one of [%[4]s].
func %[1]s(id %[2]s) (*%[3]s, bool) { return BuiltIn.%[1]s(id) }

// %[1]s finds one of the book's %[4]s.
func (b *Rulebook) %[1]s(id %[2]s) (*%[3]s, bool) {
return find(&b.indexes[%[5]d], b.%[4]s, string(id), func(e *%[3]s) string { return string(e.ID) })
}
`, list.byID, g.ids[list.kind.Name], list.item, list.slice, i)
	}
}
