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
	"github.com/rulewright/rulewright/schema"
)

// A formMatch is a line that has one of a kind's set forms.
type formMatch struct {
	*system.Form
	line        dialect.Part
	gaps, flags []dialect.Part
	// mended is the line as it was meant, if it has a typo outside its gaps.
	mended string
	// right counts the gaps that hold a word or a number, wrong those that are
	// not even near a value, and open those that take any text.
	right, wrong, open int
}

// matchForm returns the form that a line has best, or nil. Only if slips
// may the form's own words have a typo, or the form be one that the game gained.
func (l *lines) matchForm(kind *system.Kind, content dsl.Span, slips bool) (found *formMatch) {
	const longest = 200
	if content.End-content.Start > longest || kind.Forms == nil {
		return nil
	}
	if l.lastForm.content != content {
		l.lastForm.content, l.lastForm.line = content, l.Part(content)
		l.lastForm.line.Text = strings.ReplaceAll(l.lastForm.line.Text, "*", "") // converters leave marks around a comma
	}
	line := l.lastForm.line
	try := func(gapsOf func(form *system.Form, text string) (gaps []string, mended string)) bool {
		for _, form := range kind.Forms {
			if form.Gained && !slips {
				continue
			}
			bare, flags := withoutFlags(l.Document, []dialect.Part{line}, form.Flags)
			if gaps, mended := gapsOf(form, bare[0].Text); gaps != nil {
				m := &formMatch{Form: form, line: line, flags: flags}
				if mended != "" {
					m.mended = strings.Replace(line.Text, bare[0].Text, mended, 1)
				}
				if m.fill(l.Document, gaps); found == nil || m.wrong < found.wrong {
					found = m
				}
			}
			if found != nil && found.wrong == 0 {
				return true
			}
		}
		return false
	}
	exact := func(form *system.Form, text string) ([]string, string) { return form.Exact(text), "" }
	wide := func(form *system.Form, text string) ([]string, string) { return form.Match(text), "" }
	if !try(exact) && (slips || !kind.Gained) && !try(wide) && slips {
		try(func(form *system.Form, text string) ([]string, string) {
			mended := form.Mend(text)
			return form.Exact(mended), mended
		})
	}
	if found != nil && !slips && found.hasNoNumber() {
		return nil
	}
	return found
}

func (m *formMatch) fill(doc *dialect.Document, gaps []string) {
	rest := m.line
	for i, text := range gaps {
		gap := subPart(doc, rest, text)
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

// shows reports whether a line which format 1 did not know is enough to make an entry.
// One that is set apart in italics may be further from the form than one that could be a sentence.
func (m *formMatch) shows(doc *dialect.Document, content dsl.Span) bool {
	if m.line.Span != content {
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
	if fields == nil || !slices.ContainsFunc(parts, func(part dialect.Part) bool { return strings.ContainsAny(part.Text, openBrackets) }) {
		return parts, nil
	}
	fields = slices.DeleteFunc(slices.Clone(fields), func(field *system.Field) bool { return field.Type != schema.TypeFlag })
	for i, part := range parts {
		text := bracketed.ReplaceAllStringFunc(part.Text, func(group string) string {
			var found []dialect.Part
			for word := range strings.SplitSeq(bracketed.FindStringSubmatch(group)[1], ",") {
				if word = strings.TrimSpace(word); fit(fields, word) == system.FitNone {
					return group
				}
				found = append(found, subPart(doc, part, word))
			}
			flags = append(flags, found...)
			return ""
		})
		if text = strings.TrimSpace(text); text != "" || i == 0 {
			rest = append(rest, subPart(doc, part, text))
		}
	}
	return rest, flags
}
