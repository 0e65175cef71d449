package outline

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// almostEntry warns of a line of prose that was probably meant as a head or a stat line.
func (r *reader) almostEntry(line *record.Line) {
	afterWarning := r.warned != nil && r.warned == line.Prev
	if len(r.kinds) == 0 || r.warned == line || afterWarning && r.isStatLine(r.Split(line.Content)) {
		return // a stat line belongs to the head above, which has its warning
	}
	problems := &r.chapter.Problems
	if r.entry != nil {
		if problems = &r.entry.Problems; r.almostField(line) {
			return
		}
	}
	underHeading := r.entry == nil && !afterWarning && line.Prev != nil && line.Prev.Kind == dialect.BlockHeading
	if r.almostHeading(line, problems) || underHeading && (r.almostForm(line) || r.almostStatLine(line)) {
		return
	}
	stray := !afterWarning && !line.Nested && slices.ContainsFunc(r.kinds, func(kind *system.Kind) bool {
		return kind.Separator != "" && r.givesFields(kind, line.Content) && !r.isExample(line)
	})
	content := line.Content
	content.Start = content.End - len(strings.TrimLeft(r.Slice(content), `#\ `))
	hashed := strings.Contains(r.Text[line.Span.Start:content.Start], "#")
	const longestBareName = 60
	if !stray && !hashed && content.End-content.Start > longestBareName && dsl.ParseLine(r.Slice(content)).Separators == nil {
		return
	}
	switch split := r.Split(content); {
	case split.Parts[0].Text == "" && len(split.Parts) == 1: // a picture
	case stray, !line.Nested && r.isStatLine(split):
		problems.Add(report.AlmostEntry, r.chapter.Place(content), "this looks like a stat line, but no entry's heading is right above it").
			Advise("move it under its heading, or put it in `backticks` if it is an example")
	case r.leadsToFields(line, split, hashed), r.isHead(split, hashed) && (hashed || !line.Nested):
		r.warned = line
		problem := problems.Add(report.AlmostEntry, r.chapter.Place(line.Content),
			"%s looks like an entry, but it is not a heading, so it is read as prose", report.Quote(split.Parts[0].Text))
		switch {
		case line.Nested:
			problem.Advise(`start the line with "## ", outside any list, quotation or indentation`)
		case hashed:
			problem.Advise(`start the line with one to six # and then a space`).Replacement = "## " + r.Slice(content)
		default:
			problem.Advise(`start the line with "## ", and put the stat line on the next`)
		}
	}
}

// leadsToFields reports whether a line could be a name, and has a stat line or a line of set form under it.
func (r *reader) leadsToFields(line *record.Line, split dialect.Line, hashed bool) bool {
	next := line.Next
	nameLike := hashed || len(split.Parts) > 1 || !line.Continues && !strings.ContainsAny(split.Parts[0].Text, ".:")
	if _, taken := r.taken[next]; !nameLike || next == nil || next.Kind != dialect.BlockLine || taken || !r.looksLikeFields(next.Content) {
		return false
	}
	// A list may give examples of stat lines, and neither its items nor the line that brings it in are names.
	return hashed || !line.Item && !next.Item || line.Item != next.Item && r.isHead(split, true)
}

// isExample reports whether the line before brings a line in with a colon.
func (r *reader) isExample(line *record.Line) bool {
	return line.Prev != nil && strings.HasSuffix(r.Part(line.Prev.Content).Text, ":")
}

// almostForm warns of a line in italics under a heading that has a word for each
// required gap of a kind's form, and starts with one, but is in none of its forms.
func (r *reader) almostForm(block *record.Line) bool {
	const longest = 120
	if block.Content.End-block.Content.Start > longest || !strings.ContainsRune("*_", letters.First(r.Slice(block.Content))) {
		return false
	}
	line := r.Part(block.Content)
	words := strings.FieldsFunc(line.Text, func(c rune) bool { return !unicode.IsLetter(c) })
	for _, kind := range r.kinds {
		if kind.Forms == nil || line.Span == block.Content || line.Span.Start-block.Content.Start > block.Content.End-line.Span.End {
			continue
		}
		var nouns []string
		leads, all := false, true
		for _, field := range kind.Forms[0].Fields {
			if !field.Required {
				continue
			}
			at := 0
			for at < len(words) && !field.Leads(strings.Join(words[at:], " ")) {
				at++
			}
			nouns, leads, all = append(nouns, field.Noun()), leads || at == 0, all && at < len(words)
		}
		if leads && all && len(nouns) > 1 {
			shortest := slices.MinFunc(kind.Forms, func(a, b *system.SetForm) int { return len(a.Wording) - len(b.Wording) })
			r.chapter.Problems.Add(report.AlmostEntry, r.chapter.Place(line.Span),
				"this line has a %s, but not in their set form, so %s is read as prose",
				spelling.Join(nouns, "and"), report.Quote(r.Part(block.Prev.Content).Text)).
				Advise("keep to the form %s", report.Quote(shortest.Wording))
			return true
		}
	}
	return false
}

// almostStatLine warns of a line under a heading that opens as a kind's line of
// named numbers does, such as "3 HP, bite (d6)", but has too few of them to be one.
func (r *reader) almostStatLine(block *record.Line) bool {
	if block.Nested {
		return false
	}
	for _, kind := range r.kinds {
		if kind.Separator == "" || kind.InStatLine == nil {
			continue
		}
		line := r.divide(block.Content, kind.Separator, kind.InStatLine)
		if len(line.Parts) < 2 || r.weigh(kind, line).sentence {
			continue
		}
		if opener, first := kind.InStatLine[0], line.Parts[0].Text; !isNamedNumber(opener, first) || !opener.Fits(first) {
			continue
		}
		missing := lists.Filter(kind.InStatLine, func(field *system.Field) bool {
			return field.Required && !slices.ContainsFunc(line.Parts, func(part dialect.Part) bool { return field.Fits(part.Text) })
		})
		if len(missing) > 0 {
			name, nouns := r.Part(block.Prev.Content).Text, spelling.Join(lists.Map(missing, (*system.Field).Noun), "or")
			r.chapter.Problems.Add(report.AlmostEntry, r.chapter.Place(block.Content),
				"%s looks like a %s, but it has no %s, so it is read as prose", report.Quote(name), strings.ToLower(kind.Title), nouns).
				Advise("add what is missing to this line, or put it in `backticks` if it is an example")
			return true
		}
	}
	return false
}

var slippedMarks = lazy.Regexp(`^(?:#+[^#\s]#+|[^#\s\\]#{2,}|#{2,}[^#\s]) +`)

// almostHeading warns of a line that would be an entry's heading but for a slip in its marks.
func (r *reader) almostHeading(block *record.Line, problems *report.List) bool {
	line := r.Slice(block.Content)
	const most = 200 // in a chapter, since each looks as far as the next heading
	if block.Nested || !strings.Contains(line[:min(len(line), 3)], "#") || r.slips == most {
		return false
	}
	r.slips++
	marks := cmp.Or(slippedMarks.FindString(line), line[:len(line)-len(strings.TrimLeft(line, "#"))])
	level := min(strings.Count(marks, "#"), 6)
	name := dsl.Span{Start: block.Content.Start + len(marks), End: block.Content.End}
	fresh := *r.page // since the entry above may have taken the lines that would be this one's
	fresh.taken = nil
	if level < 2 || name.Start == name.End || fresh.recognise(candidate{Record: r.AsHeading(block, name, level), above: r.above}) == nil {
		return false
	}
	r.warned = block
	problems.Add(report.AlmostEntry, r.chapter.Place(block.Content), "%s looks like an entry, but it is not a heading, so it is read as prose",
		report.Quote(r.Split(name).Parts[0].Text)).
		Advise(`start the line with one to six # and then a space`).Replacement = strings.Repeat("#", level) + " " + r.Slice(name)
	return true
}

// almostField warns of a line among an entry's fields that starts one typo away from one that it lacks.
// It stays prose, since a short label is one typo from many a word.
func (r *reader) almostField(block *record.Line) bool {
	entry := r.entry
	if entry.inParts || !r.isAmongFields(entry, block) {
		return false
	}
	raw := r.Slice(block.Content)
	line, first := withoutEmphasis.Replace(raw), block == entry.record.First
	for _, field := range entry.Kind.All {
		var starts []string
		switch {
		case field.Required || field.InText():
		case field.Takes(schema.PlaceLabel):
			for _, label := range field.Labels {
				if len(label) > 2 && !strings.ContainsAny(label[:2], line[:min(len(line), 3)]) {
					continue // most lines are prose, and two letters show it
				}
				if starts = append(starts, label+": "); raw[0] == '*' {
					starts = append(starts, label+" ")
				}
			}
		case field.Takes(schema.PlaceStatLine) && first && !strings.HasSuffix(line, "."):
			starts = field.Openers()
		}
		for _, start := range starts {
			if rest, near := cutNear(line, start); near && !entry.Has(field.Name) && couldBe(field, rest) {
				problem := entry.Problems.Add(report.MisspeltLabel, r.chapter.Place(block.Content),
					"this line is read as prose, but it is one typo from giving the %s of %s", field.Noun(), entry.Name)
				problem.Advise("did you mean %s?", report.Quote(start+rest)).Replacement = start + rest
				return true
			}
		}
	}
	return false
}

var withoutEmphasis = strings.NewReplacer("*", "", "_", "")

// cutNear returns what follows a start of a text that is one typo from the one that is wanted.
func cutNear(text, want string) (rest string, near bool) {
	for _, length := range []int{len(want), len(want) + 1, len(want) - 1} {
		if length < len(text) && utf8.RuneStart(text[length]) && spelling.Near(spelling.Fold(text[:length]), spelling.Fold(want)) {
			// Of the places where it could end, take one where a word starts.
			if !near || text[length-1] == ' ' && text[length] != ' ' {
				rest, near = strings.TrimSpace(text[length:]), true
			}
		}
	}
	return rest, near
}

// couldBe reports whether a text could be a field's value, and not the rest of a sentence.
func couldBe(field *system.Field, text string) bool {
	first, _, _ := strings.Cut(text, ";")
	if fit := field.Read(first).Fit; fit != system.FitAny {
		return fit > system.FitAny
	}
	return !unicode.IsLower(letters.First(text)) || !strings.HasSuffix(text, ".")
}

// almostLabelled warns of a section whose labels give what an entry's head and stat line would.
func (r *reader) almostLabelled(found *record.Record) {
	const enough = 3
	for _, kind := range r.kinds {
		if len(kind.InHead)+len(kind.InStatLine) < enough {
			continue
		}
		fields := map[*system.Field]bool{}
		for line := range found.Own {
			if readings := r.Readings(line); readings != nil && !readings[0].Grid && readings[0].Values[0].Mark == dsl.WithColon {
				pair := readings[0].Values[0]
				field := kind.Label(pair.Name)
				if slices.Contains(slices.Concat(kind.InHead, kind.InStatLine), field) && field.Part(r.Part(pair.Value).Text).Fit > system.FitAny {
					fields[field] = true
				}
			}
		}
		if len(fields) >= enough {
			r.chapter.Problems.Add(report.AlmostEntry, r.chapter.Place(found.Head),
				"%s looks like an entry, but its fields are labelled lines, so it is read as prose", report.Quote(r.Split(found.Head).Parts[0].Text)).
				Advise("write its heading as %s, and the next line as %s",
					shapeOf(kind.InHead, fields, "Name"), shapeOf(kind.InStatLine, fields))
			return
		}
	}
}

// shapeOf shows a head or a stat line by the labels of the fields that are required or given.
func shapeOf(fields []*system.Field, given map[*system.Field]bool, labels ...string) string {
	for _, field := range fields {
		if field.Required || given[field] {
			labels = append(labels, field.Label)
		}
	}
	return `"` + strings.Join(labels, " · ") + `"`
}

// looksLikeFields reports whether a line is a stat line, or has a kind's set form.
func (p *page) looksLikeFields(content dsl.Span) bool {
	return p.isStatLine(p.Split(content)) ||
		slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool { return p.givesFields(kind, content) })
}

// isHead reports whether a line starts as a head does. Prose must go further
// than a line that is marked as a heading.
func (p *page) isHead(line dialect.Line, marked bool) bool {
	const longestName = 80
	if len(line.Parts) < 2 || len(line.Parts[0].Text) > longestName {
		return false
	}
	return slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool {
		first, reading := system.Best(kind.InHead, line.Parts[1].Text, nil)
		if reading.Fit != system.FitWord || first.Words == nil || first.Fits(line.Parts[0].Text) {
			return false
		}
		if marked || len(line.Parts) == 2 {
			return marked
		}
		// The third part may run on into a stat line.
		third, _, _ := strings.Cut(line.Parts[2].Text, " ")
		second, reading := system.Best(kind.InHead, third, nil)
		return reading.Fit > system.FitNear && second != first && (line.Dotted || third == line.Parts[2].Text)
	})
}
