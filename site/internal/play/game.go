// Package play gives a page a game's formulas, rolls and calculators, as data and as code.
package play

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/translate"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
)

// A script gathers the code of a game. None of the book's names is a name in
// it: functions and parameters are numbered, and a form's values are asked for by quoted name.
type script struct {
	strings.Builder
	js         translate.JavaScript
	translator translate.Translator
}

// Game returns a JavaScript expression, of the type that the theme declares as Game.
func Game(book *schema.Book) ([]byte, error) {
	data, err := json.Marshal(map[string]any{
		"formulas": list(book.Formulas), "rolls": list(book.Rolls), "calculators": list(book.Calculators), "words": words(book),
	})
	if err != nil {
		return nil, err
	}
	var s script
	for i := range book.Formulas {
		s.js.Functions = append(s.js.Functions, "formula"+strconv.Itoa(i))
	}
	s.translator = translate.Translator{Language: s.js, Book: book}
	for i := range book.Formulas {
		s.function(i, &book.Formulas[i])
	}
	s.WriteString("const code = [\n")
	for i, formula := range book.Formulas {
		s.expression(catalog.FormID("calculator", formula.Name), formula.Expression, s.js.Call(i, s.asked(formula.Parameters)))
	}
	for _, form := range book.Rolls {
		s.form(catalog.FormID("roll", form.Name), form)
	}
	for _, form := range book.Calculators {
		s.form(catalog.FormID("calculator", form.Name), form)
	}
	s.WriteString("];\n")
	for i, column := range s.translator.Columns {
		s.WriteString(s.js.DeclareColumn(i+1, column))
	}
	return fmt.Appendf(nil, "(step) => {\n%s%s\nreturn { ...%s, code };\n}", s.String(), translate.JavaScriptRuntime, data), nil
}

func list[T any](items []T) []T { return append([]T{}, items...) }

// words has the words of each vocabulary that a form picks from.
func words(book *schema.Book) map[string][]string {
	var wanted []string
	for _, formula := range book.Formulas {
		for _, parameter := range formula.Parameters {
			wanted = append(wanted, parameter.Vocabulary)
		}
	}
	for _, form := range slices.Concat(book.Rolls, book.Calculators) {
		for _, input := range form.Inputs {
			wanted = append(wanted, input.Vocabulary)
		}
	}
	words := map[string][]string{}
	for _, vocabulary := range book.Vocabularies {
		if slices.Contains(wanted, vocabulary.Name) {
			for _, word := range vocabulary.Words {
				words[vocabulary.Name] = append(words[vocabulary.Name], word.Name)
			}
		}
	}
	return words
}

// translate gives code that has no answer for what the compiler would have refused.
func (s *script) translate(formula *schema.Formula, parameters []string) string {
	code, err := s.translator.Translate(formula, parameters)
	if err != nil {
		return "finite(NaN)"
	}
	return code
}

// function counts a step at each call, so that no formula can hang the page.
func (s *script) function(number int, formula *schema.Formula) {
	parameters := make([]string, len(formula.Parameters))
	for i := range parameters {
		parameters[i] = "value" + strconv.Itoa(i)
	}
	fmt.Fprintf(s, "function %s { step(); return %s; }\n", s.js.Call(number, parameters), s.translate(formula, parameters))
}

func (s *script) asked(variables []schema.Field) (codes []string) {
	for _, variable := range variables {
		codes = append(codes, "given("+s.js.Constant(variable.Name)+")")
	}
	return codes
}

func (s *script) expression(id, text, code string) {
	fmt.Fprintf(s, "[%s, %s, (given) => %s],\n", s.js.Constant(id), s.js.Constant(text), code)
}

func (s *script) form(id string, form schema.Calculator) {
	variables := []schema.Field{{Name: "total", Type: schema.TypeNumber}}
	for _, input := range form.Inputs {
		variables = append(variables, schema.Field{Name: input.Name, Type: input.Type})
	}
	add := func(text string, gives schema.Type) {
		if text != "" {
			s.expression(id, text, s.translate(&schema.Formula{Expression: text, Parameters: variables, Result: gives}, s.asked(variables)))
		}
	}
	for _, refusal := range form.Refuse {
		add(refusal.When, schema.TypeFlag)
	}
	for _, throw := range form.Dice {
		for _, text := range []string{throw.Count, throw.Sides, throw.Keep} {
			add(text, schema.TypeNumber)
		}
		add(throw.Lowest, schema.TypeFlag)
		if marked := throw.Marked; marked != nil {
			add(marked.Count, schema.TypeNumber)
			add(marked.Face, schema.TypeNumber)
			variables = append(variables, schema.Field{Name: marked.Name, Type: schema.TypeNumber})
		}
		variables = append(variables, schema.Field{Name: throw.Name, Type: schema.TypeNumber})
	}
	add(form.Bonus, schema.TypeNumber)
	for _, result := range form.Results {
		add(result.Expression, result.Type)
		variables = append(variables, schema.Field{Name: result.Name, Type: result.Type})
	}
}
