package system

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

var formulaTypes = []string{"number", "decimal", "flag"}

// formulas declares them all before it compiles any, since they call each other.
func (b *builder) formulas(files []*settings.Block) {
	blocks := map[*expression.Formula]*settings.Block{}
	for _, file := range files {
		for _, block := range file.Blocks("formula") {
			if formula := b.declareFormula(block); formula != nil {
				blocks[formula] = block
				b.Formulas, b.Library.Formulas[formula.Name] = append(b.Formulas, formula), formula
			}
		}
	}
	for _, formula := range b.Formulas {
		known := expression.Names{Formula: true, FlagResult: formula.Result == schema.TypeFlag}
		words := map[string][]string{}
		for _, parameter := range formula.Parameters {
			known.Variables = append(known.Variables, parameter.Name)
			switch parameter.Type {
			case schema.TypeFlag:
				known.Flags = append(known.Flags, parameter.Name)
			case schema.TypeWord:
				words[parameter.Name] = b.Vocabulary(parameter.Vocabulary).Names()
			}
		}
		known.Words = func(name string) []string { return words[name] }
		if compiled := b.compile(blocks[formula].Need("a formula", "expression"), known); compiled != nil {
			formula.Program = compiled.Program
		}
	}
	for _, formula := range b.Formulas {
		scope := b.Library.NewScope()
		for _, block := range blocks[formula].Blocks("example") {
			b.example(formula, block, scope)
		}
	}
}

func (b *builder) declareFormula(block *settings.Block) *expression.Formula {
	block.Fit(settings.Formula)
	taken := lists.Map(b.Formulas, func(f *expression.Formula) string { return f.Name })
	if name := block.Text("name").Value; variableName.MatchString(name) && expression.Reserved(name) {
		taken = append(taken, name)
	}
	name := b.name(block, "a formula", variableName, taken...)
	if name == "" {
		return nil
	}
	formula := &expression.Formula{Formula: schema.Formula{
		Name: name, Title: cmp.Or(block.Text("title").Value, spelling.Title(name)), Description: block.Text("description").Value,
		Parameters: []schema.Field{}, Result: schema.TypeNumber, Expression: block.Text("expression").Value, Inferred: block.Flag("inferred"),
		Step: block.Flag("step"),
	}}
	if result := block.Text("result"); b.oneOf(result, "result type", formulaTypes) {
		formula.Result = schema.Type(result.Value)
	}
	parameters, types := block.Texts("parameters"), block.Pairs("types")
	for _, key := range types.Keys() {
		b.oneOf(settings.Text{Value: key, At: types.Key(key)}, "parameter", settings.Strings(parameters))
	}
	for i, text := range parameters {
		if !variableName.MatchString(text.Value) || slices.Contains(settings.Strings(parameters[:i]), text.Value) {
			b.problems.Add(report.BadSetting, text.At, "%s cannot name a parameter", report.Quote(text.Value)).
				Advise("give each a name of its own, in lower case with _ between words")
		}
		parameter := schema.Field{Name: text.Value, Label: spelling.Title(text.Value), Type: schema.TypeNumber, Required: true}
		stated := settings.Text{Value: text.Value}
		if types != nil && types.Value(text.Value) != nil {
			stated = types.Text(text.Value)
		}
		if stated.Given() && slices.Contains(formulaTypes, stated.Value) {
			parameter.Type = schema.Type(stated.Value)
		} else if b.vocabularyNamed(stated) != nil {
			parameter.Type, parameter.Vocabulary = schema.TypeWord, stated.Value
		}
		formula.Parameters = append(formula.Parameters, parameter)
	}
	return formula
}

func (b *builder) example(formula *expression.Formula, block *settings.Block, scope *expression.Scope) {
	block.Fit(settings.Example)
	example := schema.Example{Title: block.Text("title").Value, Given: map[string]any{}, Waived: block.Text("waive").Value}
	given, expect, before := block.Pairs("given"), block.Value("expect"), len(*b.problems)
	if given != nil {
		given.Allow("the formula "+formula.Name, lists.Map(formula.Parameters, func(f schema.Field) string { return f.Name })...)
	}
	var arguments []any
	for _, parameter := range formula.Parameters {
		if given == nil || given.Value(parameter.Name) == nil {
			b.problems.Add(report.BadSetting, block.At, "this example gives no %s", parameter.Name).
				Advise("write given = { %s = … }", parameter.Name)
			continue
		}
		example.Given[parameter.Name] = b.exampleValue(parameter, given.Value(parameter.Name))
		arguments = append(arguments, example.Given[parameter.Name])
	}
	if expect == nil {
		b.problems.Add(report.BadSetting, block.At, "this example expects no result").Advise("add expect = …")
		return
	}
	example.Expect = b.exampleValue(schema.Field{Name: "the result", Type: formula.Result}, expect)
	if len(*b.problems) > before {
		return
	}
	formula.Examples = append(formula.Examples, example)
	result, err := scope.Call(formula, arguments)
	switch agrees := expression.Equal(result, example.Expect); {
	case errors.Is(err, expression.ErrBroken):
	case errors.Is(err, expression.ErrCostly):
		b.problems.Add(report.BadExpression, expect.At, "this example cannot be worked out: %v", err).
			Advise("each call of a formula is a step: give the example smaller numbers, or let the formula call itself once at most")
	case err != nil:
		b.problems.Add(report.BadExpression, expect.At, "this example cannot be worked out: %v", err).
			Advise("correct the formula; floor, ceil and round give whole numbers")
	case !agrees && example.Waived == "":
		given, expected := expression.Print(result), expression.Print(example.Expect)
		problem := b.problems.Add(report.WorkedExample, expect.At, "%s gives %s here, not %s", formula.Title, given, expected)
		problem.Advise(`correct the example or the formula, or add waive = "<reason>"`).Replacement = given
		if flag, ok := result.(bool); ok {
			problem.Replacement = strconv.FormatBool(flag)
		}
	case agrees && example.Waived != "":
		b.problems.Add(report.UnusedWaiver, block.Key("waive"), "the formula agrees with this example, so the waiver excuses nothing").
			Advise("take it out")
	}
}

func (b *builder) exampleValue(parameter schema.Field, value *settings.Value) any {
	field := &Field{Field: parameter, Language: b.Language, Words: b.Vocabulary(parameter.Vocabulary)}
	typed := field.exact(expression.Print(value.Data)).Value
	if typed == nil {
		b.problems.Add(report.BadSetting, value.At, "this cannot be %s", parameter.Name).Advise("write %s", field.Expects())
	}
	return typed
}
