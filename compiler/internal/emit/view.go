package emit

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/schema"
)

var (
	//go:embed runtime/views.go.txt
	goViewRuntime string
	// Its names start with an underscore, as no formula's does.
	//go:embed runtime/views.mjs
	javaScriptViewRuntime string
)

// isLadder reports whether "at most" climbs a choice that must have a word. Left
// out, such a choice is the first word, as it is on the view's page.
func isLadder(view *schema.View, choice schema.Choice) bool {
	return choice.None == "" && slices.ContainsFunc(view.Lists, func(list schema.ViewList) bool {
		return slices.ContainsFunc(append(slices.Concat(list.AnyOf...), list.Ready...), func(c schema.Condition) bool {
			return c.AtMost && c.Choice == choice.Name
		})
	})
}

// choosingViews has the views that become functions. A roster has no choices to answer.
func choosingViews(book *schema.Book) []schema.View {
	return slices.DeleteFunc(slices.Clone(book.Views), func(view schema.View) bool { return len(view.Roster) > 0 })
}

func aboutView(view *schema.View) string {
	return "lists the entries that a reader's choices lead to on the page " + strconv.Quote(cmp.Or(view.Title, view.Name)) + "."
}

// views prints for each view its choices, its lists, and the function from those to these.
func (g *goTable) views() {
	views := choosingViews(g.book)
	if len(views) == 0 {
		return
	}
	listType := g.names.claim("ViewList")
	for i := range views {
		view := &views[i]
		stem := exported(view.Name, view.Title)
		name, choices, lists := g.names.claim(stem+"View"), g.names.claim(stem+"Choices"), g.names.claim(stem+"Lists")

		g.printf("\n// %s are what a reader picks for [%s]. A zero value is no word.\ntype %[1]s struct {\n", choices, name)
		picked, members, body := map[string]string{}, newScope(), ""
		for _, choice := range view.Choices {
			member, words := members.claim(exported(choice.Name, choice.Label)), g.vocabularies[choice.Vocabulary]
			g.printf("%s %s\n", member, words.name)
			picked[choice.Name] = "c." + member + ".String()"
			if isLadder(view, choice) && len(words.constants) > 0 {
				first := words.constants[g.book.Vocabulary(choice.Vocabulary).Words[0].Name]
				body += fmt.Sprintf("if c.%s == 0 {\nc.%[1]s = %s\n}\n", member, first)
			}
		}
		g.printf("}\n\n// %s is what [%s] gives.\ntype %[1]s struct {\n", lists, name)
		members, body = newScope(), body+"return "+lists+"{\n"
		for _, list := range view.Lists {
			member, kind := members.claim(exported(list.Title, "")), g.kindList(list.Kind)
			g.printf("%s %s[%s]\n", member, listType, kind.item)
			body += fmt.Sprintf("%s: viewList(%q, %t, b.%s,\n%s,\n%s),\n", member, list.Title, list.Granted, kind.slice,
				g.test(kind, list.AnyOf, picked), g.test(kind, [][]schema.Condition{list.Ready}, picked))
		}
		g.printf("}\n\n// %s %s\nfunc %[1]s(c %[3]s) %[4]s { return BuiltIn.%[1]s(c) }\n", name, oneLine(aboutView(view)), choices, lists)
		g.printf("\n// %s is the function of that name for this book.\nfunc (b *Rulebook) %[1]s(c %s) %s {\n%s}\n}\n",
			name, choices, lists, body)
	}
	g.printf("%s", strings.ReplaceAll(goViewRuntime, "ViewList", listType))
}

func (g *goTable) kindList(name string) *goList {
	return g.lists[slices.IndexFunc(g.book.Kinds, func(kind schema.Kind) bool { return kind.Name == name })]
}

// test spells a function of an entry: whether all of any one group holds.
func (g *goTable) test(kind *goList, groups [][]schema.Condition, picked map[string]string) string {
	var alternatives []string
	for _, group := range groups {
		var all []string
		for _, condition := range group {
			all = append(all, g.condition(kind, condition, picked))
		}
		alternatives = append(alternatives, cmp.Or(strings.Join(all, " && "), "true"))
	}
	return fmt.Sprintf("func(e *%s) bool {\nreturn %s\n}", kind.item, cmp.Or(strings.Join(alternatives, " ||\n"), "true"))
}

func (g *goTable) condition(kind *goList, c schema.Condition, picked map[string]string) string {
	wanted := cmp.Or(picked[c.Choice], strconv.Quote(c.Value))
	if c.Field == "" {
		return wanted + " == " + strconv.Quote(c.Value)
	}
	if c.Field == "name" {
		return fmt.Sprintf("holds(e.Name, %s, nil)", wanted)
	}
	field := kind.fields[slices.IndexFunc(kind.fields, func(f goField) bool { return f.Name == c.Field })]
	order := "nil"
	switch {
	case field.Type == schema.TypeParts:
		return "false"
	case field.Type == schema.TypeReference:
		return fmt.Sprintf("refersTo(e.%s, %s, b.%s)", field.name, wanted, g.kindList(field.Kind).byID)
	case c.AtMost:
		order = g.vocabularies[field.Vocabulary].variable
	}
	return fmt.Sprintf("holds(e.%s, %s, %s)", field.name, wanted, order)
}

// viewFunction prints a view's part of formulas.mjs and of formulas.d.mts.
func viewFunction(view *schema.View, name string, shapes *shapes) (module, types string) {
	var choices [][]any
	var given, results, lists []string
	for _, choice := range view.Choices {
		choices = append(choices, []any{choice.Name, choice.Vocabulary, isLadder(view, choice)})
		given = append(given, propertyName(choice.Name)+"?: "+imported(shapes.words[choice.Vocabulary]))
	}
	keys := newScope()
	for _, list := range view.Lists {
		key, entries := keys.claim(camel(list.Title, "")), imported(shapes.kinds[list.Kind])+"[]"
		results = append(results, fmt.Sprintf("  %s: { title: string; granted: boolean; ready: %s; later: %[2]s };\n", key, entries))
		lists = append(lists, fmt.Sprintf("    %s: _viewList(book, chosen, %s),\n", key, literal(list)))
	}
	about, book, choicesType := docText("It "+aboutView(view)), imported(shapes.root), "{ "+strings.Join(given, "; ")+" }"
	module = fmt.Sprintf("\n/**\n * %s\n * @param {%s} book\n * @param {%s} choices\n */\nexport function %s(book, choices) {\n",
		about, book, choicesType, name)
	module += fmt.Sprintf("  const chosen = _chosen(book, choices, %s);\n  return {\n%s  };\n}\n",
		literal(append([][]any{}, choices...)), strings.Join(lists, ""))
	types = fmt.Sprintf("\n/** %s */\nexport function %s(book: %s, choices: %s): {\n%s};\n",
		about, name, book, choicesType, strings.Join(results, ""))
	return module, types
}
