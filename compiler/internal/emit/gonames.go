package emit

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/translate"
	"github.com/rulewright/rulewright/schema"
)

// A goTable is a book with a Go name for each of its parts.
type goTable struct {
	book         *schema.Book
	names        scope
	vocabularies map[string]*goVocabulary
	// lists has the kinds, then the system's tables.
	lists     []*goList
	ids       map[string]string // the type of a kind's ids
	functions []string          // for each formula
	// roll and dice name the types of a roll, in a book that has one.
	roll, dice, faces string
	source            []byte
}

type goVocabulary struct {
	name      string
	variable  string            // where its words are at run time
	constants map[string]string // by word
}

// A goList is the entries of a kind, or the rows of a table.
type goList struct {
	kind        *schema.Kind
	table       *schema.Table
	item, slice string
	byID        string // of a kind
	fields      []goField
}

type goField struct {
	*schema.Field
	name, goType string
	always       bool
	part         string // the type of one part
	partFields   []goField
}

// newGoTable names types before what is named after them, so that when two
// names collide the more used one keeps its plain form.
func newGoTable(book *schema.Book) *goTable {
	g := &goTable{
		book: book, vocabularies: map[string]*goVocabulary{}, ids: map[string]string{},
		names: newScope("Rulebook BuiltIn Load Phrase EntryLocation EntryMeta EntryWaiver SystemName ErrNoAnswer"),
	}
	for i := range book.Kinds {
		name := exported(book.Kinds[i].Name, book.Kinds[i].Title)
		g.lists = append(g.lists, &goList{kind: &book.Kinds[i], item: g.names.claim(name, name+"Entry")})
	}
	for i, v := range book.Vocabularies {
		name := exported(v.Name, v.Title)
		g.vocabularies[v.Name] = &goVocabulary{
			name: g.names.claim(name, name+"Word"), variable: "vocabularies[" + strconv.Itoa(i) + "]", constants: map[string]string{},
		}
	}
	for _, list := range g.lists {
		plural := exported(cmp.Or(list.kind.Plural, list.kind.Name), list.kind.Plural)
		if plural == "X" || plural == "Title" { // a Rulebook has a field of that name
			plural = list.item + "List"
		}
		list.slice, g.ids[list.kind.Name] = g.names.claim(plural, list.item+"List"), g.names.claim(list.item+"ID")
	}
	for _, v := range book.Vocabularies {
		named := g.vocabularies[v.Name]
		for _, word := range v.Words {
			named.constants[word.Name] = g.names.claim(named.name + cmp.Or(strings.Join(capitalised(word.Name, ""), ""), "X"))
		}
	}
	for _, formula := range book.Formulas {
		name := exported(formula.Name, formula.Title)
		g.functions = append(g.functions, g.names.claim(name, name+"Of"))
	}
	for _, list := range g.lists {
		list.fields = g.fields(list.item, list.kind.Fields, newScope("ID Name Text Links URL Location Meta"), false)
	}
	for i := range book.Tables {
		if table := &book.Tables[i]; len(table.Fields) > 0 {
			name := exported(table.ID, table.Title)
			g.lists = append(g.lists, &goList{
				table: table, item: g.names.claim(name + "Row"), slice: g.names.claim(name + "Table"),
				fields: g.fields(name, table.Fields, newScope(), true),
			})
		}
	}
	return g
}

func (g *goTable) fields(owner string, fields []schema.Field, names scope, keyed bool) []goField {
	named := make([]goField, len(fields))
	for i := range fields {
		field := &fields[i]
		f := goField{Field: field, name: names.claim(exported(field.Name, field.Label)), goType: g.plainType(field)}
		f.always = field.Required || field.Type == schema.TypeFlag || keyed && i == 0
		if field.Type == schema.TypeParts {
			f.part = g.names.claim(partName(owner, field))
			f.goType, f.partFields = "[]"+f.part, g.fields(f.part, field.Fields, newScope("Name Text UnmarshalJSON"), false)
		} else if field.List {
			f.goType = "[]" + f.goType
		} else if !f.always && translate.TermType(field.Type) == schema.TypeDecimal {
			f.goType = "*" + f.goType
		}
		named[i] = f
	}
	return named
}

func (g *goTable) plainType(field *schema.Field) string {
	if field.Type == schema.TypeRoll && g.roll == "" {
		g.roll, g.dice, g.faces = g.names.claim("Roll", "DiceRoll"), g.names.claim("RollDice"), g.names.claim("RollFaces")
	}
	word := "string"
	if v := g.vocabularies[field.Vocabulary]; v != nil {
		word = v.name
	}
	return cmp.Or(map[schema.Type]string{
		schema.TypeNumber: "int", schema.TypeDecimal: "float64", schema.TypeFlag: "bool", schema.TypeRoll: g.roll,
		schema.TypeWord: word, schema.TypePhrase: "Phrase[" + word + "]", schema.TypeReference: g.ids[field.Kind],
	}[field.Type], "string")
}
