package system

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/schema"
)

// A worksheet is a calculator or a roll that is being read, with the variables that it has so far.
type worksheet struct {
	*builder
	schema.Calculator
	known expression.Names
	words map[string][]string
}

// Forms lists what a chapter can place as a "roll", or as a "calculator", which a formula is too unless it is a step.
func (s *System) Forms(sort string) (names, titles []string) {
	declared := s.Rolls
	if sort != "roll" {
		declared = s.Calculators
		for _, formula := range s.Formulas {
			if !formula.Step {
				names, titles = append(names, formula.Name), append(titles, formula.Title)
			}
		}
	}
	for _, form := range declared {
		names, titles = append(names, form.Name), append(titles, form.Title)
	}
	return names, titles
}

func (b *builder) calculator(block *settings.Block) {
	block.Fit(settings.Calculator)
	before := len(*b.problems)
	taken, _ := b.Forms("calculator")
	taken = slices.AppendSeq(taken, maps.Keys(b.Library.Formulas))
	w := b.worksheet(block, b.name(block, "a calculator", variableName, taken...))
	if block.Value("result") == nil {
		b.problems.Add(report.BadSetting, block.At, "a calculator needs a result").
			Advise(`add a line result = [{ name = "…", expression = "…" }]`)
	}
	if w.results(block); !(*b.problems)[before:].Failed() {
		b.Calculators = append(b.Calculators, w.Calculator)
	}
}

func (b *builder) roll(block *settings.Block) {
	block.Fit(settings.Roll)
	before := len(*b.problems)
	taken, _ := b.Forms("roll")
	w := b.worksheet(block, b.name(block, "a roll", variableName, taken...), "total")
	if len(block.List("dice")) == 0 {
		b.problems.Add(report.BadSetting, block.At, "a roll needs dice").Advise("add a line dice = [{ sides = 20 }]")
	}
	throws := block.Blocks("dice")
	for _, throw := range throws {
		w.throw(throw)
	}
	w.Bonus = w.amount(block, "bonus", schema.TypeNumber)
	for _, wording := range block.Texts("find") {
		w.wording(wording)
	}
	w.known.Variables = append(w.known.Variables, "total")
	for i, throw := range throws {
		if throw.Value("name") != nil {
			w.Dice[i].Name = b.name(throw, "a roll's dice", variableName, w.known.Variables...)
			w.declare(w.Dice[i].Name, schema.TypeNumber)
		}
		if marked := w.Dice[i].Marked; marked != nil {
			marked.Name, marked.Label, _ = w.variable(throw.Pairs("marked"), settings.MarkedDice.What)
			w.declare(marked.Name, schema.TypeNumber)
		}
	}
	if w.results(block); !(*b.problems)[before:].Failed() {
		b.Rolls = append(b.Rolls, w.Calculator)
	}
}

// worksheet reads a block as far as its inputs, none of which may have a reserved name.
func (b *builder) worksheet(block *settings.Block, name string, reserved ...string) *worksheet {
	w := &worksheet{builder: b, words: map[string][]string{}, Calculator: schema.Calculator{
		Name: name, Title: cmp.Or(block.Text("title").Value, spelling.Title(name)), Description: block.Text("description").Value,
	}}
	w.known = expression.Names{Formula: true, Words: func(name string) []string { return w.words[name] }}
	for _, input := range block.Blocks("input") {
		w.input(input, reserved)
	}
	w.Refuse = caveats(block.Blocks("refuse"), func(when settings.Text) string { return w.expression(when, schema.TypeFlag) })
	return w
}

// caveats reads refusals or reminders, given the way to check an expression.
func caveats(blocks []*settings.Block, check func(settings.Text) string) (all []schema.Caveat) {
	for _, block := range blocks {
		block.Fit(settings.Caveat)
		what := settings.Caveat.What
		all = append(all, schema.Caveat{When: check(block.Need(what, "when")), Text: block.Need(what, "text").Value})
	}
	return all
}

func (w *worksheet) declare(name string, is schema.Type) {
	if w.known.Variables = append(w.known.Variables, name); is == schema.TypeFlag {
		w.known.Flags = append(w.known.Flags, name)
	}
}

// variable reads the name, label and type of an input or a result.
func (w *worksheet) variable(block *settings.Block, what string, reserved ...string) (name, label string, is schema.Type) {
	name, is = w.name(block, what, variableName, slices.Concat(w.known.Variables, reserved)...), schema.TypeNumber
	if stated := block.Text("type"); w.oneOf(stated, "type", formulaTypes) {
		is = schema.Type(stated.Value)
	}
	return name, cmp.Or(block.Text("label").Value, spelling.Title(name)), is
}

func (w *worksheet) input(block *settings.Block, reserved []string) {
	block.Fit(settings.Input)
	var input schema.Input
	input.Name, input.Label, input.Type = w.variable(block, "an input", reserved...)
	if vocabulary := w.vocabularyNamed(block.Text("vocabulary")); vocabulary != nil {
		input.Type, input.Vocabulary, w.words[input.Name] = schema.TypeWord, vocabulary.Name, vocabulary.Names()
	}
	options := block.Pairs("options")
	if options != nil && input.Type != schema.TypeNumber {
		w.problems.Add(report.BadSetting, block.Key("options"), "only a whole number has options").
			Advise("take out its type or vocabulary")
	}
	for _, label := range options.Keys() {
		value, _ := w.exampleValue(schema.Field{Name: "an option", Type: schema.TypeNumber}, options.Value(label)).(int)
		input.Options = append(input.Options, schema.Option{Label: label, Value: value})
	}
	if start := block.Value("start"); start != nil {
		input.Start = w.exampleValue(schema.Field{Name: input.Name, Type: input.Type, Vocabulary: input.Vocabulary}, start)
		offered := slices.ContainsFunc(input.Options, func(option schema.Option) bool { return option.Value == input.Start })
		if input.Start != nil && options != nil && !offered {
			w.problems.Add(report.BadSetting, start.At, "no option stands for %v", input.Start).Advise("start with the number of one of them")
		}
	}
	w.declare(input.Name, input.Type)
	w.Inputs = append(w.Inputs, input)
}

// expression checks one, and returns it as it is written.
func (w *worksheet) expression(text settings.Text, gives schema.Type) string {
	w.known.FlagResult = gives == schema.TypeFlag
	w.compile(text, w.known)
	return text.Value
}

// amount reads a key that holds an expression, or a plain value without quotation marks.
func (w *worksheet) amount(block *settings.Block, key string, gives schema.Type) string {
	value := block.Value(key)
	if value == nil {
		return ""
	}
	switch value.Data.(type) {
	case *settings.Block, []*settings.Value:
		return block.Text(key).Value // which reports it
	}
	return w.expression(settings.Text{Value: fmt.Sprint(value.Data), At: value.At}, gives)
}

func (w *worksheet) throw(block *settings.Block) {
	block.Fit(settings.Throw)
	if block.Value("sides") == nil {
		w.problems.Add(report.BadSetting, block.At, "these dice have no sides").Advise("add sides = 6, or as many as they have")
	}
	w.Dice = append(w.Dice, schema.Throw{
		Count: cmp.Or(w.amount(block, "count", schema.TypeNumber), "1"), Sides: w.amount(block, "sides", schema.TypeNumber),
		Keep: w.amount(block, "keep", schema.TypeNumber), Lowest: w.amount(block, "lowest", schema.TypeFlag),
		Marked: w.markedDice(block.Pairs("marked")),
	})
}

// markedDice leaves their name for later, since only results may read it.
func (w *worksheet) markedDice(block *settings.Block) *schema.MarkedDice {
	if block == nil {
		return nil
	}
	block.Fit(settings.MarkedDice)
	return &schema.MarkedDice{
		Count: cmp.Or(w.amount(block, "count", schema.TypeNumber), "1"), Face: cmp.Or(w.amount(block, "face", schema.TypeNumber), "1"),
	}
}

func (w *worksheet) wording(wording settings.Text) {
	before, after, found := strings.Cut(wording.Value, "{}")
	switch words := before + after; {
	case !found || strings.TrimSpace(words) == "" || strings.ContainsAny(words, "{}[]|…"):
		w.problems.Add(report.BadSetting, wording.At, "a roll is found by plain words and one {}").Advise(`write one such as "{} to hit"`)
	case len(w.Inputs) == 0 || w.Inputs[0].Type != schema.TypeNumber:
		w.problems.Add(report.BadSetting, wording.At, "this roll has no input for the number that it finds").
			Advise("make its first input a whole number")
	}
	w.Find = append(w.Find, wording.Value)
}

func (w *worksheet) results(parent *settings.Block) {
	for _, block := range parent.Blocks("result") {
		block.Fit(settings.Result)
		result := schema.Result{Otherwise: block.Text("otherwise").Value}
		result.Name, result.Label, result.Type = w.variable(block, "a result")
		result.Expression = w.expression(block.Need("a result", "expression"), result.Type)
		w.declare(result.Name, result.Type)
		w.Results = append(w.Results, result)
	}
}
