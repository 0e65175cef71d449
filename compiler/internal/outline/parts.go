package outline

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// best returns the field that a part suits most, and of equals the first that is not filled.
func best(fields []*system.Field, text string, filled func(*system.Field) bool) (*system.Field, system.Reading) {
	var chosen *system.Field
	var most system.Reading
	for _, field := range fields {
		reading := field.Part(text)
		if reading.Fit > most.Fit || reading.Fit == most.Fit && chosen != nil && filled != nil && filled(chosen) && !filled(field) {
			chosen, most = field, reading
		}
	}
	return chosen, most
}

func fit(fields []*system.Field, text string) system.Fit {
	_, reading := best(fields, text, nil)
	return reading.Fit
}

const openBrackets = "(<[{⟨〈〈《«‹（"

var bracketed = regexp.MustCompile(` ?[(<\[{⟨〈〈《«‹（]+([^(<\[{⟨〈〈《«‹（)>\]}⟩〉〉》»›）]{1,80})[)>\]}⟩〉〉》»›）]+`)

// withoutFlags takes the flags in brackets out of a line's parts. Other
// brackets stay: they may belong to a name.
func (r *reader) withoutFlags(parts []dsl.Part, fields []*system.Field) (rest, flags []dsl.Part) {
	if !slices.ContainsFunc(parts, func(part dsl.Part) bool { return strings.ContainsAny(part.Text, openBrackets) }) {
		return parts, nil
	}
	fields = slices.DeleteFunc(slices.Clone(fields), func(field *system.Field) bool { return field.Type != schema.TypeFlag })
	for i, part := range parts {
		text := bracketed.ReplaceAllStringFunc(part.Text, func(group string) string {
			var found []dsl.Part
			for word := range strings.SplitSeq(bracketed.FindStringSubmatch(group)[1], ",") {
				if word = strings.TrimSpace(word); fit(fields, word) == system.FitNone {
					return group
				}
				found = append(found, r.within(part, word))
			}
			flags = append(flags, found...)
			return ""
		})
		if text = strings.TrimSpace(text); text != "" || i == 0 {
			rest = append(rest, r.within(part, text))
		}
	}
	return rest, flags
}

// statLine returns the line that starts at a block, with the lines that an
// editor wrapped it onto. The Block's Span covers them all.
func (r *reader) statLine(i int) Line {
	block := r.blocks[i]
	if r.lastLine.Parts != nil && r.lastLine.Block.Span.Start == block.Span.Start {
		return r.lastLine
	}
	line := r.Split(block.Content)
	for next := i + 1; (line.Dotted || line.Separators == nil) && !block.Nested && next < min(i+4, len(r.blocks)) && r.blocks[next].Continues; next++ {
		following := r.Slice(r.blocks[next].Content)
		first, _ := utf8.DecodeRuneInString(following)
		_, bold := r.Bold(block.Content)
		dangling := line.Dotted && line.Separators[len(line.Separators)-1].End == block.Content.End
		if runsOn := strings.Contains(following, "·") && (unicode.IsLower(first) || first == '·'); bold || !dangling && !runsOn {
			break
		}
		block.Content.End, block.Span.End = r.blocks[next].Content.End, r.blocks[next].Span.End
		line = r.Split(block.Content)
	}
	r.lastLine = Line{line, block}
	return r.lastLine
}

// statParts gives each phrase of a stat line a part of its own.
func (r *reader) statParts(kind *system.Kind, line dsl.Line) []dsl.Part {
	parts := make([]dsl.Part, 0, len(line.Parts)+1)
	for i, part := range line.Parts {
		if bare := strings.TrimRight(part.Text, ".*_"); i == len(line.Parts)-1 && bare != part.Text {
			part = r.within(part, bare)
		}
		if part.Text == "" {
			continue
		}
		pieces := phrases(kind.InStatLine, part.Text)
		if len(pieces) == 1 {
			parts = append(parts, part)
			continue
		}
		for _, piece := range pieces {
			parts = append(parts, r.within(part, piece))
		}
	}
	return parts
}

// phrases splits a part in which only a comma, a bracket or a space divides two phrases.
func phrases(fields []*system.Field, text string) []string {
	const longest = 400
	if len(text) > longest || !strings.Contains(text, " ") || !strings.Contains(text, ",") && fit(fields, text) >= system.FitOpener {
		return []string{text}
	}
	if pieces := strings.Split(text, ", "); len(pieces) > 1 && fit(fields, text) != system.FitOpener &&
		!slices.ContainsFunc(pieces, func(piece string) bool { return fit(fields, piece) <= system.FitAny }) {
		return pieces
	}
	for at, c := range text {
		if c != ' ' || at == 0 {
			continue
		}
		left, right := strings.TrimRight(text[:at], ",:;"), text[at+1:]
		if inner, ok := strings.CutPrefix(right, "("); ok {
			right = strings.TrimSuffix(inner, ")")
		}
		opened := slices.IndexFunc(fields, func(field *system.Field) bool { return field.Opens(right) })
		if opened < 0 {
			continue
		}
		field, reading := best(fields, left, nil)
		lower := strings.ToLower(right)
		always := text[at-1] == ',' && (strings.HasPrefix(lower, "when") || strings.HasPrefix(lower, "within"))
		if field != fields[opened] && (always || reading.Fit == system.FitWord || text[at-1] == ',' && reading.Fit == system.FitForm) {
			return append([]string{left}, phrases(fields, right)...)
		}
	}
	return []string{text}
}

// A weight is how much a line looks like a kind's stat line.
type weight struct {
	parts, fitting, words int
	// dotted and divided say that dots, or any separators, part it. sentence
	// says that it reads as prose.
	dotted, divided, sentence bool
	leadingWord               bool
}

type weighed struct {
	kind *system.Kind
	text string
}

// weighStatLine remembers its answers, since a chapter repeats its stat lines.
func (r *reader) weighStatLine(kind *system.Kind, i int) weight {
	line := r.statLine(i)
	question := weighed{kind, r.Slice(line.Block.Content)}
	w, known := r.weights[question]
	if !known {
		w = r.weigh(kind, line.Line)
		r.weights[question] = w
	}
	return w
}

func (r *reader) weigh(kind *system.Kind, line dsl.Line) weight {
	if kind.InStatLine == nil || isProse(kind, line) {
		return weight{}
	}
	w := weight{dotted: line.Dotted, divided: len(line.Parts) > 1}
	for i, part := range r.statParts(kind, line) {
		fit := fit(kind.InStatLine, part.Text)
		w.parts++
		if fit > system.FitAny || fit == system.FitAny && w.dotted {
			w.fitting++
		}
		if fit == system.FitWord {
			w.words++
			w.leadingWord = w.leadingWord || i == 0
		}
		w.sentence = w.sentence || strings.Count(part.Text, " ") >= 5
	}
	w.sentence = w.sentence || strings.HasSuffix(line.Parts[len(line.Parts)-1].Text, ".")
	return w
}

// isProse spares the grammar the sentences that stand under most headings.
func isProse(kind *system.Kind, line dsl.Line) bool {
	const longestUndivided = 10 // words, for a line that starts with none of the game's
	text := line.Parts[0].Text
	return len(line.Parts) == 1 && !line.Dotted && (strings.HasSuffix(text, ".") || strings.Count(text, " ") >= longestUndivided) &&
		!slices.ContainsFunc(kind.InStatLine, func(field *system.Field) bool { return field.Leads(text) })
}

// announces reports whether the line by itself shows that an entry is meant.
func (w weight) announces() bool {
	return w.divided && (w.words > 0 && 2*w.fitting > w.parts || w.dotted && (w.fitting == w.parts || w.leadingWord && w.parts > 2))
}

// accepted reports whether the line is the stat line, if it stands under a head.
func (w weight) accepted() bool {
	return w.announces() || w.dotted && (w.fitting > 0 || !w.sentence) || w.leadingWord && (w.fitting == w.parts || !w.sentence) ||
		w.parts > 0 && w.fitting == w.parts && !w.sentence
}

// A formMatch is a line that has one of a kind's set forms.
type formMatch struct {
	form        *system.Form
	gaps, flags []dsl.Part
	// sound says that every gap holds a value, or nearly.
	sound bool
}

func (r *reader) matchForm(kind *system.Kind, content dsl.Span) *formMatch {
	const longest = 200
	if content.End-content.Start > longest {
		return nil
	}
	var found *formMatch
	for _, form := range kind.Forms {
		line, flags := r.withoutFlags([]dsl.Part{r.Part(content)}, form.Flags)
		gaps := form.Match(line[0].Text)
		if gaps == nil {
			continue
		}
		m := &formMatch{form: form, flags: flags, sound: true}
		for i, gap := range gaps {
			m.gaps = append(m.gaps, r.within(line[0], gap))
			m.sound = m.sound && form.Fields[i].Read(gap).Fit > system.FitNone
		}
		if found == nil || m.sound && !found.sound {
			found = m
		}
	}
	return found
}
