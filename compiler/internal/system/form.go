package system

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Form is a short line of set form, such as "{level}-level {school}". Its
// methods take a plain line without its flags.
type Form struct {
	// Wording is the form as the system gives it, less any optional stretches that this one leaves out.
	Wording string
	// Fields has the field of each gap, and Flags those that may follow in brackets.
	Fields, Flags []*Field
	// Set has the values that the form itself implies.
	Set map[*Field]any
	// Gained says that books were written before the game had the form.
	Gained bool
	// around has the words before each gap, and then those after the last.
	around []string
	// Most books never need most of a game's patterns.
	exact, wide, slipped func() *regexp.Regexp
}

// Exact returns the text of each gap if every word and number in them is right, or nil.
func (f *Form) Exact(line string) []string { return gaps(f.exact(), line) }

// Match returns the text of each gap, whatever it holds, or nil.
func (f *Form) Match(line string) []string { return gaps(f.wide(), line) }

func gaps(pattern *regexp.Regexp, line string) []string {
	if match := pattern.FindStringSubmatch(line); match != nil {
		return match[1:]
	}
	return nil
}

// Mend returns a line that has one typo in the form's own words or signs as it was meant, or else "".
func (f *Form) Mend(line string) string {
	pieces, slips := gaps(f.slipped(), line), 0
	for i := 0; i < len(pieces); i += 2 {
		meant := f.around[i/2]
		if i > 0 && f.Fields[i/2-1].Type == schema.TypeText && strings.HasSuffix(pieces[i], meant) {
			continue // what looks like a character too many is the text's last
		}
		if !strings.EqualFold(spaces.ReplaceAllString(pieces[i], " "), spaces.ReplaceAllString(meant, " ")) {
			pieces[i], slips = meant, slips+1
		}
	}
	if slips != 1 {
		return ""
	}
	return strings.Join(pieces, "")
}

// HasWords reports whether the form has words of its own, beside its gaps and signs.
func (f *Form) HasWords() bool {
	return strings.ContainsFunc(strings.Join(f.around, ""), letters.IsAlphanumeric)
}

const spacing = `[ \-‐‑–]+`

var (
	formGap   = lazy.Regexp(`\{[^{}]*\}`)
	formToken = lazy.Regexp(`[\s-]+|.`)
	spaces    = lazy.Regexp(spacing)
)

// characters returns a pattern for each character of some words, or run of spaces.
func characters(words string) []string {
	tokens := formToken.FindAllString(words, -1)
	for i, token := range tokens {
		if tokens[i] = regexp.QuoteMeta(token); strings.Trim(token, " \t\n-") == "" {
			tokens[i] = spacing
		}
	}
	return tokens
}

func asWritten(words string) string { return strings.Join(characters(words), "") }

// withOneSlip captures some words with a character changed, dropped, added or swapped.
func withOneSlip(words string) string {
	tokens, ways := characters(words), []string{asWritten(words)}
	for i, token := range tokens {
		before, after := strings.Join(tokens[:i], ""), strings.Join(tokens[i+1:], "")
		ways = append(ways, before+".??"+after, before+"."+token+after, before+token+"."+after)
		if i+1 < len(tokens) {
			ways = append(ways, before+tokens[i+1]+token+strings.Join(tokens[i+2:], ""))
		}
	}
	return "(" + strings.Join(ways, "|") + ")"
}

const numberGap = `[+−-]?(?:\d+(?:[./]\d+|,\d{3})*(?: \d+/\d+| ?[¼-¾⅐-⅞])?|[¼-¾⅐-⅞])(?:st|nd|rd|th)?`

func wideGap(field *Field) string {
	switch field.Type {
	case schema.TypeNumber, schema.TypeDecimal:
		return numberGap + `|[+-]?\d[\d./]*(?:st|nd|rd|th)?|[^ \-‐‑–]{1,4}`
	case schema.TypeWord:
		return `[\pL\pN'’-]+(?: [\pL\pN'’-]+){0,2}?`
	}
	return `.+?`
}

func exactGap(field *Field) string {
	switch field.Type {
	case schema.TypeNumber, schema.TypeDecimal:
		return numberGap
	case schema.TypeWord:
		return strings.Join(lists.Map(field.Words.spellings, asWritten), "|")
	case schema.TypeFlag:
		return strings.Join(lists.Map(field.Labels, asWritten), "|")
	}
	return `.+?`
}

func (f *Form) pattern(words func(string) string, gap func(*Field) string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		source := "(?i)^" + words(f.around[0])
		for i, field := range f.Fields {
			source += "(" + gap(field) + ")" + words(f.around[i+1])
		}
		pattern, err := regexp.Compile(source + `\.?$`)
		if err != nil {
			return regexp.MustCompile(`a^`) // too large for any short line to have
		}
		return pattern
	})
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
	form := &Form{Wording: wording.Value, Set: map[*Field]any{}, around: formGap.Split(wording.Value, -1)}
	form.Gained = block.Flag("gained")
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
	form.exact, form.wide = form.pattern(asWritten, exactGap), form.pattern(asWritten, wideGap)
	form.slipped = form.pattern(withOneSlip, exactGap)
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

// Openers lists the words that start the field's open wordings, as "until " starts "until …".
func (f *Field) Openers() (openers []string) {
	for _, wording := range f.takes {
		if before, _, open := strings.Cut(wording, "…"); open && before != "" {
			openers = append(openers, before)
		}
	}
	return openers
}
