package system

import (
	"regexp"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/schema"
)

// A Form is a short line of set form, such as "{level}-level {school}".
type Form struct {
	// Wording is the form as the system gives it.
	Wording string
	// Fields has the field of each gap, and Flags those that may follow in brackets.
	Fields, Flags []*Field
	// Set has the values that the form itself implies.
	Set     map[*Field]any
	pattern *regexp.Regexp
}

// Match returns the text of each gap of a plain line without its flags, or nil.
func (f *Form) Match(line string) []string {
	if match := f.pattern.FindStringSubmatch(line); match != nil {
		return match[1:]
	}
	return nil
}

var formToken = regexp.MustCompile(`\{[^{}]*\}|[\s-]+|.`)

func (b *builder) form(kind *Kind, block *settings.Block) {
	block.Allow("a kind's line", "form", "set", "flags", "description")
	wording := block.Need("a kind's line", "form")
	form := &Form{Wording: wording.Value, Set: map[*Field]any{}}
	use := func(name settings.Text) *Field {
		field := b.fieldNamed(kind, name)
		if field != nil && !field.Takes(schema.PlaceLine) {
			field.From = append(field.From, schema.PlaceLine)
		}
		return field
	}
	source := "(?i)^"
	for _, token := range formToken.FindAllString(wording.Value, -1) {
		switch {
		case len(token) > 1 && token[0] == '{':
			field := use(settings.Text{Value: strings.Trim(token, "{} "), At: wording.At})
			if field == nil {
				return
			}
			form.Fields = append(form.Fields, field)
			switch field.Type {
			case schema.TypeNumber, schema.TypeDecimal:
				source += `([+-]?\d[\d./]*(?:st|nd|rd|th)?)`
			case schema.TypeWord:
				source += `([\pL\pN'’-]+(?: [\pL\pN'’-]+){0,2}?)`
			default:
				source += `(.+?)`
			}
		case strings.Trim(token, " \t\n-") == "":
			source += `[ \-‐‑–]+`
		default:
			source += regexp.QuoteMeta(token)
		}
	}
	form.pattern = b.pattern(settings.Text{Value: source + `\.?$`, At: wording.At})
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
