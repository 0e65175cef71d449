package system

import (
	"cmp"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/translate"
	"github.com/rulewright/rulewright/schema"
)

// sheetVariables are known to every sheet's expressions.
var sheetVariables = []string{"my", "ongoing"}

// entryLists are known too, but a view may use their names for something of its own.
var entryLists = []string{"my_entries", "my_ongoing"}

// sheetNames has the variables that a view has declared so far.
func sheetNames(view schema.View) []string {
	return slices.Concat(choiceNames(view), trackerNames(view),
		lists.Map(view.Numbers, func(n schema.ViewNumber) string { return n.Name }),
		lists.Map(view.Counts, func(c schema.ViewCount) string { return c.Name }))
}

func trackerNames(view schema.View) []string {
	return lists.Map(view.Trackers, func(t schema.ViewTracker) string { return t.Name })
}

// A sheetBuilder reads the keys that make a view a sheet to play from. An
// expression knows only what was read before it, so no value depends on itself.
type sheetBuilder struct {
	*builder
	view *schema.View
	// extra has the variables that only the block in hand has.
	extra []string
}

func (b *builder) sheet(view *schema.View, block *settings.Block) {
	s := sheetBuilder{builder: b, view: view}
	view.OngoingLabel = cmp.Or(block.Text("ongoing_label").Value, view.OngoingLabel)
	for _, kind := range block.Texts("roster") {
		b.kindNamed(kind)
		view.Roster = append(view.Roster, kind.Value)
	}
	for _, number := range block.Blocks("number") {
		s.number(number)
	}
	for _, count := range block.Blocks("count") {
		view.Counts = append(view.Counts, s.count(count))
	}
	earlier, trackers := len(view.Trackers), block.Blocks("tracker")
	for _, tracker := range trackers {
		view.Trackers = append(view.Trackers, s.tracker(tracker))
	}
	// These two keys may read any tracker, since no tracker's value depends on them.
	for i, block := range trackers {
		tracker := &view.Trackers[earlier+i]
		tracker.When = s.term(block.Text("when"), false)
		tracker.OnLoss = s.with("amount").terms(block.Pairs("on_loss"), "tracker", trackerNames(*view), false)
	}
	view.States = append(view.States, lists.Map(block.Blocks("state"), s.notice)...)
	view.Warnings = append(view.Warnings, lists.Map(block.Blocks("warning"), s.notice)...)
	view.Actions = append(view.Actions, lists.Map(block.Blocks("action"), s.action)...)
}

func (s sheetBuilder) with(variables ...string) sheetBuilder {
	s.extra = variables
	return s
}

func (s sheetBuilder) variable(block *settings.Block, shape *settings.Shape) (name, label string) {
	block.Fit(shape)
	name = s.name(block, shape.What, variableName, slices.Concat(sheetNames(*s.view), sheetVariables, []string{"it"})...)
	return name, cmp.Or(block.Text("label").Value, spelling.Title(name))
}

func (s sheetBuilder) number(block *settings.Block) {
	name, label := s.variable(block, settings.ViewNumber)
	if block.Flag("fixed") {
		block.Need("a fixed number", "value")
	}
	s.view.Numbers = append(s.view.Numbers, schema.ViewNumber{
		Name: name, Label: label, Description: block.Text("description").Value, Value: s.term(block.Text("value"), false),
		Min: s.term(block.Text("min"), false), Max: s.term(block.Text("max"), false),
		Fixed: block.Flag("fixed"), Signed: block.Flag("signed"), InPlay: block.Flag("in_play"),
	})
	// Its roll may use the number itself.
	number := &s.view.Numbers[len(s.view.Numbers)-1]
	number.Roll, number.Given = s.roll(block, false)
}

func (s sheetBuilder) count(block *settings.Block) schema.ViewCount {
	name, label := s.variable(block, settings.ViewCount)
	if block.Value("kind") == nil {
		block.Need(settings.ViewCount.What, "kind")
	}
	return schema.ViewCount{
		Name: name, Label: label, Kinds: s.kinds(block), Where: s.term(block.Text("where"), true),
		Allowed: s.term(block.Text("allowed"), false), Text: block.Text("text").Value,
	}
}

func (s sheetBuilder) tracker(block *settings.Block) schema.ViewTracker {
	name, label := s.variable(block, settings.ViewTracker)
	if block.Flag("pool") {
		block.Need("a pool", "max")
	}
	s.oneOf(block.Text("overflow"), "earlier tracker", trackerNames(*s.view))
	return schema.ViewTracker{
		Name: name, Label: label, Max: s.term(block.Text("max"), false), Pool: block.Flag("pool"),
		Down: block.Text("down").Value, Up: block.Text("up").Value, Overflow: block.Text("overflow").Value, Paid: block.Flag("paid"),
	}
}

func (s sheetBuilder) notice(block *settings.Block) schema.ViewNotice {
	block.Fit(settings.ViewNotice)
	kinds := s.kinds(block)
	return schema.ViewNotice{
		Label: block.Need(settings.ViewNotice.What, "label").Value, When: s.term(block.Need(settings.ViewNotice.What, "when"), kinds != nil),
		Kinds: kinds, Text: block.Text("text").Value, See: block.Text("see").Value,
	}
}

func (s sheetBuilder) roll(block *settings.Block, onEntry bool) (string, map[string]string) {
	name := block.Text("roll")
	if block.Value("given") != nil {
		name = block.Need("a block with given", "roll")
	}
	rolls := lists.Map(s.Rolls, func(roll schema.Calculator) string { return roll.Name })
	if !s.oneOf(name, "roll", rolls) {
		return "", nil
	}
	inputs := lists.Map(s.Rolls[slices.Index(rolls, name.Value)].Inputs, func(input schema.Input) string { return input.Name })
	return name.Value, s.terms(block.Pairs("given"), "input", inputs, onEntry)
}

// kinds reads kinds of which a character can have entries.
func (s sheetBuilder) kinds(block *settings.Block) (kinds []string) {
	listed := lists.Map(s.view.Lists, func(list schema.ViewList) string { return list.Kind })
	for _, kind := range block.Texts("kind") {
		s.oneOf(kind, "list of the kind", listed)
		kinds = append(kinds, kind.Value)
	}
	return kinds
}

func (s sheetBuilder) terms(pairs *settings.Block, what string, allowed []string, onEntry bool) map[string]string {
	if len(pairs.Keys()) == 0 {
		return nil
	}
	terms := map[string]string{}
	for _, key := range pairs.Keys() {
		s.oneOf(settings.Text{Value: key, At: pairs.Key(key)}, what, allowed)
		terms[key] = s.term(pairs.Text(key), onEntry)
	}
	return terms
}

// term checks an expression, and returns its text.
func (s sheetBuilder) term(text settings.Text, onEntry bool) string {
	variables := slices.Concat(sheetNames(*s.view), sheetVariables, entryLists, s.extra)
	known := expression.Names{Variables: variables, Words: func(name string) []string {
		if i := slices.Index(choiceNames(*s.view), name); i >= 0 {
			return s.Vocabulary(s.view.Choices[i].Vocabulary).Names()
		}
		return nil
	}}
	if onEntry {
		known.Variables = append(known.Variables, "it")
	}
	if s.compile(text, known) != nil {
		if _, err := translate.Sheet(text.Value); err != nil {
			s.problems.Add(report.BadExpression, text.At, "%v", err).
				Advise("keep to arithmetic, comparisons, ? :, ??, in, contains, floor, ceil, round, abs, min, max, tables and formulas")
		}
	}
	return text.Value
}
