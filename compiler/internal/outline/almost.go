package outline

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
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
func (r *reader) almostEntry(i int) {
	block := r.blocks[i]
	if r.warned == i {
		return
	}
	if r.warned == i-1 && i > 0 && r.isStatLine(r.Split(block.Content)) {
		return // it belongs to the head above, which has its warning
	}
	problems := &r.chapter.Problems
	if r.entry != nil {
		if problems = &r.entry.problems; r.almostField(i) {
			return
		}
	}
	if r.almostHeading(i, problems) || r.almostForm(i) || r.almostStatLine(i) {
		return
	}
	content := block.Content
	content.Start = content.End - len(strings.TrimLeft(r.Slice(content), `#\ `))
	marked := strings.Contains(r.Text[block.Span.Start:content.Start], "#")
	const longestBareName = 60
	stray := r.warned != i-1 && !block.Nested && slices.ContainsFunc(r.kinds, func(kind *system.Kind) bool {
		return kind.Separator != "" && r.givesFields(kind, block) && !r.isExample(i)
	})
	if !stray && !marked && content.End-content.Start > longestBareName && !r.Divided(content) {
		return
	}
	line := r.Split(content)
	if line.Parts[0].Text == "" && len(line.Parts) == 1 {
		return // a picture
	}
	// The line under it is only worth splitting if this one could be a head.
	followed := (marked || len(line.Parts) > 1 || !block.Continues) &&
		i+1 < len(r.blocks) && r.blocks[i+1].Kind == dialect.BlockLine && !r.taken[i+1] && r.looksLikeFields(r.blocks[i+1])
	// A list may give examples of stat lines, and neither its items nor the line that brings it in are names.
	if followed && !marked && (block.Item || r.blocks[i+1].Item) {
		followed = r.isHead(line, true) && (!block.Item || !r.blocks[i+1].Item)
	}

	switch {
	case stray, r.isStatLine(line) && !block.Nested:
		problems.Add(report.AlmostEntry, r.chapter.Place(content), "this looks like a stat line, but no entry's heading is right above it").
			Advise("move it under its heading, or put it in `backticks` if it is an example")
	case followed && (marked || len(line.Parts) > 1 || !strings.ContainsAny(line.Parts[0].Text, ".:")),
		r.isHead(line, marked) && (marked || !block.Nested):
		r.warned = i
		problem := problems.Add(report.AlmostEntry, r.chapter.Place(block.Content),
			"%s looks like an entry, but it is not a heading, so it is read as prose", report.Quote(line.Parts[0].Text))
		switch {
		case block.Nested:
			problem.Advise(`start the line with "## ", outside any list, quotation or indentation`)
		case marked:
			problem.Advise(`start the line with one to six # and then a space`).Replacement = "## " + r.Slice(content)
		default:
			problem.Advise(`start the line with "## ", and put the stat line on the next`)
		}
	}
}

// isExample reports whether the line before brings a line in with a colon.
func (r *reader) isExample(i int) bool {
	return i > 0 && strings.HasSuffix(r.Part(r.blocks[i-1].Content).Text, ":")
}

// almostForm warns of a line in italics under a heading that has a word for each
// required gap of a kind's form, and starts with one, but is in none of its forms.
func (r *reader) almostForm(i int) bool {
	const longest = 120
	block := r.blocks[i]
	if r.entry != nil || i == 0 || r.blocks[i-1].Kind != dialect.BlockHeading || block.Content.End-block.Content.Start > longest ||
		!strings.ContainsRune("*_", letters.First(r.Slice(block.Content))) {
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
			shortest := slices.MinFunc(kind.Forms, func(a, b *system.Form) int { return len(a.Wording) - len(b.Wording) })
			r.chapter.Problems.Add(report.AlmostEntry, r.chapter.Place(line.Span),
				"this line has a %s, but not in their set form, so %s is read as prose",
				spelling.Join(nouns, "and"), report.Quote(r.Part(r.blocks[i-1].Content).Text)).
				Advise("keep to the form %s", report.Quote(shortest.Wording))
			return true
		}
	}
	return false
}

// almostStatLine warns of a line under a heading that opens as a kind's line of
// named numbers does, such as "3 HP, bite (d6)", but has too few of them to be one.
func (r *reader) almostStatLine(i int) bool {
	block := r.blocks[i]
	if r.entry != nil || i == 0 || r.blocks[i-1].Kind != dialect.BlockHeading || block.Nested {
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
			name, nouns := r.Part(r.blocks[i-1].Content).Text, spelling.Join(lists.Map(missing, (*system.Field).Noun), "or")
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
func (r *reader) almostHeading(i int, problems *report.List) bool {
	block := r.blocks[i]
	line := r.Slice(block.Content)
	const most = 200 // in a chapter, since each looks as far as the next heading
	if block.Nested || !strings.Contains(line[:min(len(line), 3)], "#") || r.marked == most {
		return false
	}
	r.marked++
	marks := cmp.Or(slippedMarks.FindString(line), line[:len(line)-len(strings.TrimLeft(line, "#"))])
	level := min(strings.Count(marks, "#"), 6)
	name := dsl.Span{Start: block.Content.Start + len(marks), End: block.Content.End}
	if level < 2 || name.Start == name.End || len(r.candidate(i, name, level, r.above).classify()) == 0 {
		return false
	}
	r.warned = i
	problems.Add(report.AlmostEntry, r.chapter.Place(block.Content), "%s looks like an entry, but it is not a heading, so it is read as prose",
		report.Quote(r.Split(name).Parts[0].Text)).
		Advise(`start the line with one to six # and then a space`).Replacement = strings.Repeat("#", level) + " " + r.Slice(name)
	return true
}

// almostField warns of a line among an entry's fields that starts one typo away from one that it lacks.
// It stays prose, since a short label is one typo from many a word.
func (r *reader) almostField(i int) bool {
	entry, block := r.entry, r.blocks[i]
	if r.inParts || r.from < r.blocks[i-1].Span.End {
		return false
	}
	raw := r.Slice(block.Content)
	line, first := withoutMarks(raw), entry.statLine == nil && entry.labels == nil
	for _, field := range entry.kind.All {
		var starts []string
		switch {
		case field.Required || field.Gained && !entry.kind.Gained:
		case field.Takes(schema.PlaceLabel):
			for _, label := range field.Labels {
				if len(label) > 2 && !strings.ContainsAny(label[:2], line[:min(len(line), 3)]) {
					continue // most lines are prose, and two letters show it
				}
				if starts = append(starts, label+": "); raw[0] == '*' && entry.kind.Gained {
					starts = append(starts, label+" ")
				}
			}
		case field.Takes(schema.PlaceStatLine) && first && !strings.HasSuffix(line, "."):
			starts = field.Openers()
		}
		for _, start := range starts {
			if rest, near := cutNear(line, start); near && !entry.gives(field) && couldBe(field, rest) {
				problem := entry.problems.Add(report.MisspeltLabel, r.chapter.Place(block.Content),
					"this line is read as prose, but it is one typo from giving the %s of %s", field.Noun(), entry.name.Text)
				problem.Advise("did you mean %s?", report.Quote(start+rest)).Replacement = start + rest
				return true
			}
		}
	}
	return false
}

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
func (r *reader) almostLabelled(c *candidate) {
	const enough = 3
	if len(c.labels) < enough {
		return
	}
	for _, kind := range r.released {
		fields := map[*system.Field]bool{}
		for i, label := range c.labels {
			_, value, _ := r.Label(r.blocks[i].Content)
			field := kind.Label(label)
			if slices.Contains(slices.Concat(kind.InHead, kind.InStatLine), field) && field.Part(r.Part(value).Text).Fit > system.FitAny {
				fields[field] = true
			}
		}
		if len(fields) >= enough {
			r.chapter.Problems.Add(report.AlmostEntry, r.chapter.Place(c.content),
				"%s looks like an entry, but its fields are labelled lines, so it is read as prose", report.Quote(c.line.Parts[0].Text)).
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
func (l *lines) looksLikeFields(block dialect.Block) bool {
	return l.isStatLine(l.Split(block.Content)) ||
		slices.ContainsFunc(l.kinds, func(kind *system.Kind) bool { return l.givesFields(kind, block) })
}

// givesFields reports whether a line has one of a kind's forms, or is its stat line with other signs for dots.
func (l *lines) givesFields(kind *system.Kind, block dialect.Block) bool {
	if m := l.matchForm(kind, block.Content, false); m != nil {
		return m.wrong == 0 && (!kind.Gained || m.shows(l.Document, block.Content))
	}
	if kind.InStatLine == nil || l.Divided(block.Content) {
		return false
	}
	_, w := l.divideStatLine(kind, Line{Block: block})
	return w.announces()
}

// mayDerive reports whether the entry has anything that a field is derived from.
func (e *Entry) mayDerive(field *system.Field) bool {
	return field.Derive != nil && (len(field.Derive.Reads) == 0 || slices.ContainsFunc(field.Derive.Reads, func(name string) bool {
		source := e.Kind.Field(name)
		return source == nil || source.Derivable || e.Fields[name] != nil
	}))
}

// warnIfIncomplete reports whether an entry lacks a required value, and if so warns that it is read as prose.
func (e *Entry) warnIfIncomplete(warnings *report.List) bool {
	var missing, labels []string
	incomplete := false
	for _, field := range e.Kind.All {
		if e.lacks(field) && !e.mayDerive(field) && field.Type != schema.TypeFlag {
			if incomplete = true; !e.Origins[field.Name].Broken {
				missing, labels = append(missing, field.Noun()), append(labels, field.Expects())
			}
		}
	}
	if !incomplete {
		return false
	}
	for _, problem := range e.Problems {
		if field := e.Kind.Field(problem.Field); field != nil && e.lacks(field) {
			problem.Severity, problem.Entry = dsl.Warning, e.Name
			problem.Message += ", so all of it is read as prose"
			*warnings = append(*warnings, problem)
		}
	}
	if missing != nil {
		warnings.Add(report.AlmostEntry, e.At, "%s looks like a %s, but it has no %s, so it is read as prose",
			report.Quote(e.Name), strings.ToLower(e.Kind.Title), spelling.Join(missing, "or")).Advise("give it %s", strings.Join(labels, "; "))
	}
	return true
}

// isHead reports whether a line starts as a head does. Prose must go further
// than a line that is marked as a heading.
func (l *lines) isHead(line dialect.Line, marked bool) bool {
	const longestName = 80
	if len(line.Parts) < 2 || len(line.Parts[0].Text) > longestName {
		return false
	}
	return slices.ContainsFunc(l.kinds, func(kind *system.Kind) bool {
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
