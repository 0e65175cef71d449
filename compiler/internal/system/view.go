package system

import (
	"cmp"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

func (b *builder) view(block *settings.Block) {
	block.Fit(settings.View)
	name := b.name(block, "a view", codeName)
	view := schema.View{
		Name: name, Title: cmp.Or(block.Text("title").Value, spelling.Title(name)), Choices: []schema.Choice{}, Lists: []schema.ViewList{},
	}
	earlier := slices.IndexFunc(b.Views, func(v schema.View) bool { return v.Name == name })
	if earlier >= 0 {
		view = b.Views[earlier]
	}
	before := len(*b.problems)
	for _, kind := range block.Texts("opens_from") {
		b.kindNamed(kind)
		view.OpensFrom = append(view.OpensFrom, kind.Value)
	}
	for _, choice := range block.Blocks("choice") {
		choice.Fit(settings.Choice)
		name := b.name(choice, "a view's choice", variableName, sheetNames(view)...)
		vocabulary := choice.Need("a view's choice", "vocabulary")
		b.vocabularyNamed(vocabulary)
		alike := slices.DeleteFunc(slices.Clone(view.Choices), func(c schema.Choice) bool { return c.Vocabulary != vocabulary.Value })
		b.oneOf(choice.Text("follows"), "earlier choice of the same words", choiceNames(schema.View{Choices: alike}))
		view.Choices = append(view.Choices, schema.Choice{
			Name: name, Label: cmp.Or(choice.Text("label").Value, spelling.Title(name)),
			Vocabulary: vocabulary.Value, None: choice.Text("none").Value, InPlay: choice.Flag("in_play"), Follows: choice.Text("follows").Value,
		})
	}
	if len(*b.problems) > before {
		return
	}
	for _, list := range block.Blocks("list") {
		b.viewList(&view, list)
	}
	var fields []string
	for _, list := range view.Lists {
		fields = append(fields, b.Kind(list.Kind).fieldNames()...)
	}
	if group := block.Text("group_by"); len(*b.problems) == before && b.oneOf(group, "field", fields) {
		view.GroupBy = group.Value
	}
	b.sheet(&view, block)
	if earlier >= 0 {
		b.Views[earlier] = view
	} else {
		b.Views = append(b.Views, view)
	}
}

func choiceNames(view schema.View) []string {
	return lists.Map(view.Choices, func(choice schema.Choice) string { return choice.Name })
}

func (b *builder) viewList(view *schema.View, block *settings.Block) {
	block.Fit(settings.ViewList)
	kind := b.kindNamed(block.Need("a view's list", "kind"))
	if kind == nil {
		return
	}
	conditions := func(texts []settings.Text) []schema.Condition {
		return lists.Map(texts, func(text settings.Text) schema.Condition { return b.condition(*view, kind, text) })
	}
	list := schema.ViewList{Title: cmp.Or(block.Text("title").Value, kind.Plural), Kind: kind.Name, Granted: block.Flag("granted")}
	for _, group := range block.Rows("any_of") {
		list.AnyOf = append(list.AnyOf, append([]schema.Condition{}, conditions(group)...))
	}
	list.Ready = conditions(block.Texts("ready"))
	view.Lists = append(view.Lists, list)
}

var conditionForm = lazy.Regexp(`^(my )?(\S+) (is|at most) (my )?(.+)$`)

func (b *builder) condition(view schema.View, kind *Kind, text settings.Text) (condition schema.Condition) {
	match := conditionForm.FindStringSubmatch(text.Value)
	if match == nil || match[1] != "" && (match[4] != "" || match[3] != "is") {
		b.problems.Add(report.BadSetting, text.At, "%s is not a condition", report.Quote(text.Value)).
			Advise(`write "FIELD is WORD", "FIELD is my CHOICE", "FIELD at most my CHOICE" or "my CHOICE is WORD"`)
		return condition
	}
	at := conditionForm.FindStringSubmatchIndex(text.Value)
	subject, verb, object := text.Slice(at[4], at[5]), text.Slice(at[6], at[7]), text.Slice(at[10], at[11])
	condition.AtMost = match[3] == "at most"
	var words *Vocabulary
	if match[1] != "" {
		if !b.oneOf(subject, "choice", choiceNames(view)) {
			return condition
		}
		condition.Choice = subject.Value
		if object.Value == "none" {
			return condition
		}
		words = b.Vocabulary(view.Choices[slices.Index(choiceNames(view), subject.Value)].Vocabulary)
	} else if subject.Value == "name" && !condition.AtMost {
		condition.Field = subject.Value
	} else if field := b.fieldNamed(kind, subject); field != nil {
		condition.Field, words = field.Name, field.Words
		if words == nil && condition.AtMost {
			b.problems.Add(report.BadSetting, verb.At, "%s has no vocabulary, so its values have no order", field.Name).
				Advise(`write "is" in place of "at most"`).Replacement = "is"
		}
	}
	if match[4] != "" {
		b.oneOf(object, "choice", choiceNames(view))
		condition.Choice = object.Value
		return condition
	}
	if words != nil {
		object.Value = cmp.Or(words.Word(object.Value), object.Value)
		b.oneOf(object, words.Name, words.Names())
	}
	condition.Value = object.Value
	return condition
}

func (b *builder) preset(block *settings.Block) {
	block.Fit(settings.Preset)
	name, kind := b.name(block, "a preset", codeName), b.kindNamed(block.Need("a preset", "kind"))
	if kind == nil {
		return
	}
	preset := schema.Preset{
		Name: name, Title: cmp.Or(block.Text("title").Value, spelling.Title(name)), Description: block.Text("description").Value,
		Kind: kind.Name, Ask: []string{},
	}
	for _, field := range block.Texts("ask") {
		if b.fieldNamed(kind, field) != nil {
			preset.Ask = append(preset.Ask, field.Value)
		}
	}
	b.Presets = append(slices.DeleteFunc(b.Presets, func(p schema.Preset) bool { return p.Name == name }), preset)
}
