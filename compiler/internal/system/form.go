package system

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A SetForm is a short line of set form, such as "{level}-level {school}". Its
// methods take a plain line without its flags.
type SetForm struct {
	// Wording is the form as the system gives it, less any optional stretches that this one leaves out.
	Wording string
	// Fields has the field of each gap, and Flags those that may follow in brackets.
	Fields, Flags []*Field
	// Set has the values that the form itself implies.
	Set map[*Field]any
	// around has the words before each gap, and then those after the last.
	around   []string
	steps    []step
	language *Language
}

// Match returns the text of each gap, or nil. A line with a slip is also returned as it was meant.
func (f *SetForm) Match(line string, leeway Leeway) (gaps []string, mended string) {
	filled, ok := f.language.fill(f.steps, line, leeway)
	if !ok {
		return nil, ""
	}
	gaps = make([]string, len(filled.gaps))
	for i, gap := range filled.gaps {
		gaps[i] = line[gap.Start:gap.End]
	}
	if filled.meant != "" {
		mended = line[:filled.slip.Start] + filled.meant + line[filled.slip.End:]
	}
	return gaps, mended
}

// HasWords reports whether the form has words of its own, beside its gaps and signs.
func (f *SetForm) HasWords() bool {
	return strings.ContainsFunc(strings.Join(f.around, ""), letters.IsAlphanumeric)
}

var formGap = lazy.Regexp(`\{[^{}]*\}`)

// gapStep expects a field's value in a form.
func gapStep(field *Field) step {
	s := step{takes: stepText}
	switch {
	case field.IsNumber():
		s.takes = stepNumber
	case field.Type == schema.TypeWord && field.Words != nil:
		s = literal(field.Words.spellings)
		s.takes = stepWord
	case field.Type == schema.TypeFlag:
		s = literal(lists.Map(field.Labels, spelling.Fold))
	}
	return s
}

// variants returns a form with and without each optional stretch, the longest first.
func (b *builder) variants(whole string, optional []settings.Text) []string {
	const most = 6
	variants := []string{whole}
	for i, stretch := range optional {
		if i == most || stretch.Value == "" || !strings.Contains(whole, stretch.Value) {
			b.problems.Add(report.BadSetting, stretch.At, "optional takes up to %d stretches of the form, and this is not one of them", most).
				Advise("copy it from the form, letter for letter")
			break
		}
		for _, wording := range variants {
			before, after, _ := strings.Cut(wording, stretch.Value)
			if next := letters.First(after); !letters.IsAlphanumeric(next) && next != '{' {
				before = strings.TrimSuffix(before, " ")
			}
			if shorter := strings.TrimSpace(before + after); shorter != "" && !slices.Contains(variants, shorter) {
				variants = append(variants, shorter)
			}
		}
	}
	slices.SortStableFunc(variants, func(a, b string) int { return len(b) - len(a) })
	return variants
}

func (b *builder) forms(kind *Kind, block *settings.Block) {
	block.Fit(settings.Line)
	whole := block.Need("a kind's line", "form")
	for _, wording := range b.variants(whole.Value, block.Texts("optional")) {
		b.form(kind, block, settings.Text{Value: wording, At: whole.At})
	}
}

func (b *builder) form(kind *Kind, block *settings.Block, wording settings.Text) {
	form := &SetForm{Wording: wording.Value, Set: map[*Field]any{}, around: formGap.Split(wording.Value, -1), language: b.Language}
	use := func(name settings.Text) *Field {
		field := b.fieldNamed(kind, name)
		if field != nil && !field.Takes(schema.PlaceLine) {
			field.From = append(field.From, schema.PlaceLine)
		}
		return field
	}
	for _, gap := range formGap.FindAllString(wording.Value, -1) {
		field := use(settings.Text{Value: strings.Trim(gap, "{} "), At: wording.At})
		if field == nil {
			return
		}
		form.Fields = append(form.Fields, field)
	}
	if form.steps = lineSteps(form.around, lists.Map(form.Fields, gapStep)); form.steps == nil {
		return
	}
	for i := 1; i < len(form.steps); i++ {
		form.steps[i].afterText = form.steps[i-1].takes == stepText
	}
	for _, name := range block.Texts("flags") {
		if field := use(name); field != nil && field.Type != schema.TypeFlag {
			b.problems.Add(report.BadSetting, name.At, "%s is not a flag", name.Value).Advise(`give it type = "flag"`)
		} else if field != nil {
			form.Flags = append(form.Flags, field)
		}
	}
	set := block.Pairs("set")
	for _, name := range set.Keys() {
		field := use(settings.Text{Value: name, At: set.Key(name)})
		if field == nil || field.Type == schema.TypeWord && field.Words == nil {
			continue
		}
		if form.Set[field] = field.Read(expression.Print(set.Value(name).Data)).Value; form.Set[field] == nil {
			b.problems.Add(report.BadSetting, set.Value(name).At, "this is no value of %s", name).Advise("write %s", field.Expects())
		}
	}
	kind.Forms = append(kind.Forms, form)
}
