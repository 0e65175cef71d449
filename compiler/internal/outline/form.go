package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A formMatch is a line that has one of a kind's set forms.
type formMatch struct {
	*system.SetForm
	line        dialect.Part
	gaps, flags []dialect.Part
	// mended is the line as it was meant, if it has a typo outside its gaps. remark is what follows the form.
	mended, remark string
	// right counts the gaps that hold a word or a number, wrong those that are
	// not even near a value, and open those that take any text.
	right, wrong, open int
}

// matchForm returns the form that a line has best, or nil. Only if slips may the form's own words have a typo.
func (p *page) matchForm(kind *system.Kind, content dsl.Span, slips bool) *formMatch {
	const longest = 200
	if content.End-content.Start > longest || kind.Forms == nil {
		return nil
	}
	if p.lastForm.content != content {
		p.lastForm.content, p.lastForm.line = content, p.Part(content)
		p.lastForm.line.Text = strings.ReplaceAll(p.lastForm.line.Text, "*", "") // converters leave marks around a comma
	}
	line := p.lastForm.line
	var found *formMatch
	try := func(line dialect.Part, way system.Leeway) bool {
		for _, form := range kind.Forms {
			if m := p.fitForm(form, line, way); m != nil && (found == nil || m.wrong < found.wrong) {
				if found = m; m.wrong == 0 {
					return true
				}
			}
		}
		return false
	}
	if try(line, system.Exactly) {
		return found
	}
	if at := afterForm.FindStringSubmatchIndex(line.Text); at != nil && try(p.SubPart(line, line.Text[:at[0]]), system.Exactly) {
		if found.right > 0 && found.open == 0 {
			found.line, found.remark = line, strings.Trim(line.Text[at[0]:], " ()—–-")
			return found
		}
		found = nil
	}
	if !try(line, system.AnyValues) && slips {
		try(line, system.OneSlip)
	}
	if found != nil && !slips && found.hasNoNumber() {
		return nil
	}
	return found
}

// afterForm is what may follow a line of set form: "Rank 1 Swarm (10 to a point)".
var afterForm = lazy.Regexp(` (?:\([^()]*\)\.?|[-–—] .+)$`)

func (p *page) fitForm(form *system.SetForm, line dialect.Part, way system.Leeway) *formMatch {
	bare, flags := withoutFlags(p.Document, []dialect.Part{line}, form.Flags)
	gaps, mended := form.Match(bare[0].Text, way)
	if gaps == nil {
		return nil
	}
	m := &formMatch{SetForm: form, line: line, flags: flags}
	if mended != "" {
		m.mended = strings.Replace(line.Text, bare[0].Text, mended, 1)
	}
	m.fill(p.Document, gaps)
	return m
}

func (m *formMatch) fill(doc *dialect.Document, gaps []string) {
	rest := m.line
	for i, text := range gaps {
		gap := doc.SubPart(rest, text)
		if m.gaps = append(m.gaps, gap); gap.Span != rest.Span {
			rest.Span.Start = gap.Span.End
		}
		switch fit := m.Fields[i].Read(text).Fit; {
		case fit == system.FitNone:
			m.wrong++
		case fit == system.FitAny:
			m.open++
		case fit > system.FitNear:
			m.right++
		}
	}
}

// hasNoNumber reports whether a word stands in the gap for a number.
func (m *formMatch) hasNoNumber() bool {
	for i, field := range m.Fields {
		if field.IsNumber() && unicode.IsLetter(letters.First(m.gaps[i].Text)) {
			return true
		}
	}
	return false
}

// shows reports whether the line is enough to make an entry. One that is set apart in
// italics may be further from the form than one that could be a sentence.
func (m *formMatch) shows(doc *dialect.Document, content dsl.Span) bool {
	const mostWords = 4 // in the gaps of a line that has no word or number of the game
	setApart := m.line.Span != content
	wordy := slices.ContainsFunc(m.gaps, func(gap dialect.Part) bool { return strings.Count(gap.Text, " ") >= mostWords })
	switch {
	case m.right == 0 && wordy:
		return false
	case setApart:
		shaped := m.HasWords() || m.right > 1 || m.right == 1 && strings.ContainsAny(m.Wording, ",(")
		return m.wrong == 0 || m.wrong == 1 && m.open == 0 && shaped
	}
	return m.wrong == 0 && (m.open == 0 || m.mended == "" && !strings.HasSuffix(doc.Slice(content), "."))
}

const openBrackets = "(<[{⟨〈〈《«‹（"

var bracketed = lazy.Regexp(` ?[(<\[{⟨〈〈《«‹（]+([^(<\[{⟨〈〈《«‹（)>\]}⟩〉〉》»›）]{1,80})[)>\]}⟩〉〉》»›）]+`)

// withoutFlags takes the flags in brackets out of a line's parts. Other
// brackets stay: they may belong to a name.
func withoutFlags(doc *dialect.Document, parts []dialect.Part, fields []*system.Field) (rest, flags []dialect.Part) {
	isFlag := func(field *system.Field) bool { return field.Type == schema.TypeFlag }
	hasBrackets := func(part dialect.Part) bool { return strings.ContainsAny(part.Text, openBrackets) }
	if !slices.ContainsFunc(fields, isFlag) || !slices.ContainsFunc(parts, hasBrackets) {
		return parts, nil
	}
	fields = lists.Filter(fields, isFlag)
	for i, part := range parts {
		text := bracketed.ReplaceAllStringFunc(part.Text, func(group string) string {
			var found []dialect.Part
			for word := range strings.SplitSeq(bracketed.FindStringSubmatch(group)[1], ",") {
				if word = strings.TrimSpace(word); fit(fields, word) == system.FitNone {
					return group
				}
				found = append(found, doc.SubPart(part, word))
			}
			flags = append(flags, found...)
			return ""
		})
		if text = strings.TrimSpace(text); text != "" || i == 0 {
			rest = append(rest, doc.SubPart(part, text))
		}
	}
	return rest, flags
}
