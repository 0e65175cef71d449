package editor

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/check"
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/draft"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

var (
	headingMarks = lazy.Regexp(`^ {0,3}#{1,6} +`)
	separator    = lazy.Regexp(`[·•|]| [-–—] `)
)

// parts offers the words that fit the head or the stat line being typed.
func (c cursor) parts() (completions []Completion) {
	entry := c.chapter.EntryAt(c.offset)
	head := c.chapter.Sections[c.chapter.SectionAt(c.offset)].Head
	lineStart := c.offset - len(c.before)
	if marks := headingMarks.FindString(c.before); marks != "" {
		// Half a head may look like another kind's, so each has its say.
		kinds := c.top.System.Kinds
		if entry != nil && head.Start == lineStart {
			kinds = append([]*system.Kind{entry.Kind}, kinds...)
		} else {
			entry = nil
		}
		for _, kind := range kinds {
			for _, completion := range c.nextPart(entry, kind.InHead, c.before[len(marks):], true) {
				if !slices.ContainsFunc(completions, func(other Completion) bool { return other.Text == completion.Text }) {
					completions = append(completions, completion)
				}
			}
		}
	} else if entry != nil && entry.Rows == nil && head.End <= lineStart && strings.TrimSpace(c.chapter.Text[head.End:lineStart]) == "" {
		completions = c.nextPart(entry, entry.Kind.InStatLine, strings.TrimLeft(c.before, "*_ "), false)
	}
	return completions
}

// nextPart offers the values of the fields that a line has not given yet, with
// a dot before them if none was typed. A named line starts with the entry's name.
func (c cursor) nextPart(entry *outline.Entry, fields []*system.Field, line string, named bool) []Completion {
	parts := separator.Split(line, -1)
	last := parts[len(parts)-1]
	// The last part may be a whole one, a space, and the start of the next.
	done := ""
	for at := strings.LastIndexByte(last, ' '); at > 0 && done == ""; at = strings.LastIndexByte(last[:at], ' ') {
		if whole := strings.TrimSpace(last[:at]); named && len(parts) == 1 || fits(fields, whole) != nil {
			done = strings.TrimRight(last[:at], " ")
		}
	}
	parts[len(parts)-1] = done
	if named && strings.TrimSpace(parts[0]) == "" {
		return nil
	} else if named {
		parts = parts[1:]
	}
	open := slices.Clone(fields)
	for _, part := range slices.Concat(parts, separator.Split(c.after, -1)[1:]) {
		filled := fits(open, dialect.Plain(part))
		open = slices.DeleteFunc(open, func(field *system.Field) bool { return field == filled })
	}
	var completions []Completion
	expected := c.expected(entry)
	for _, field := range open {
		completions = append(completions, c.values(field, expected[field.Name], true)...)
	}
	gap := last[len(done):]
	typed := strings.TrimLeft(gap, " ")
	completions = c.offer(completions, typed)
	for i := range completions {
		switch completion := &completions[i]; {
		case done != "":
			completion.Range.Start = positionOf(c.chapter.Source, c.offset-len(gap))
			completion.Text, completion.Filter = " · "+completion.Text, gap[:len(gap)-len(typed)]+completion.Filter
		case gap == typed && line != last && !strings.HasSuffix(line[:len(line)-len(last)], " "):
			completion.Text = " " + completion.Text
		}
	}
	return completions
}

// fits returns the field that a part is surely a value of, or nil.
func fits(fields []*system.Field, part string) *system.Field {
	if field, reading := system.Best(fields, part, nil); reading.Fit >= system.FitForm {
		return field
	}
	return nil
}

// expected returns what the rules would have an entry's fields be, as a writer would type it.
func (c cursor) expected(entry *outline.Entry) map[string]string {
	if entry == nil {
		return nil
	}
	trial := *entry
	trial.Expected, trial.Problems = map[string]any{}, nil
	check.Entries(c.top.System, []*outline.Entry{&trial}, nil, &report.List{})
	return draft.Expected(&trial)
}

// values lists what a field takes, the expected value first. A part of a line must say by itself which field it is.
func (c cursor) values(field *system.Field, expected string, isPart bool) (completions []Completion) {
	add := func(texts ...string) {
		for _, text := range texts {
			// A wording such as "until …" is for the writer to end.
			opener, _, _ := strings.Cut(text, "…")
			if opener != "" && (text != expected || completions == nil) {
				completions = append(completions, Completion{Label: text, Detail: field.Label, Sort: SortWord, Text: opener})
			}
		}
	}
	switch {
	case field.Type == schema.TypeFlag && isPart:
		add(field.Label)
	case field.Type == schema.TypeFlag:
		add("yes", "no")
	case field.Type == schema.TypeReference:
		return c.entries(c.top.All(), field.Kind)
	case field.Prefix != "" && isPart && expected == "":
		add(field.Prefix + " …")
	case field.Prefix != "" && isPart:
		add(field.Prefix + " " + expected)
	default:
		add(expected)
		add(field.Offers()...)
	}
	return completions
}

func (cursor) entries(entries []*outline.Entry, kind string) (completions []Completion) {
	for _, entry := range entries {
		if entry.Kind.Name == kind {
			completions = append(completions, Completion{Label: entry.Name, Detail: entry.Kind.Title, Sort: SortEntry})
		}
	}
	return completions
}

// labelled matches a line up to the cursor: its marks, a label and, after a colon, a value.
var labelled = lazy.Regexp(`^(?:[-+*] +)?[*_]*(\pL[\pL\pN' -]{0,40})?(?:[*_]*:[*_]* *(.*))?$`)

// labels offers an entry's labels at the start of a line, and their values after the colon.
func (c cursor) labels() (completions []Completion) {
	entry, match := c.chapter.EntryAt(c.offset), labelled.FindStringSubmatchIndex(c.before)
	if entry == nil || entry.Rows != nil || match == nil {
		return nil
	}
	label := c.before[max(match[2], 0):max(match[3], 0)]
	if match[4] >= 0 {
		return c.labelValues(entry, strings.TrimSpace(label), c.before[match[4]:])
	}
	for _, field := range entry.Kind.All {
		// A required field that is missing counts as given, so that nothing reports it twice.
		if origin := entry.Origins[field.Name]; field.Takes(schema.PlaceLabel) && (origin.Chapter == nil || origin.Inherited || field.Finds()) {
			completions = append(completions, Completion{Label: field.Label, Detail: field.Description, Sort: SortField, Text: field.Label + ": "})
		}
	}
	for _, common := range system.CommonLabels {
		completions = append(completions, Completion{Label: common, Sort: SortField, Text: common + ": "})
	}
	return c.offer(completions, label)
}

func (c cursor) labelValues(entry *outline.Entry, label, typed string) (completions []Completion) {
	switch field := entry.Kind.Label(label); {
	case field != nil:
		if field.List {
			typed = strings.TrimLeft(typed[strings.LastIndexAny(typed, ";,")+1:], " ")
		}
		completions = c.values(field, c.expected(entry)[field.Name], false)
	case strings.EqualFold(label, "Replaces") && len(c.stack.Layers) > 1:
		completions = c.entries(c.stack.Layers[len(c.stack.Layers)-2].All(), entry.Kind.Name)
	case strings.EqualFold(label, "Waive") && !strings.Contains(typed, ","):
		for _, rule := range outline.Waivable(c.top.System) {
			completion := Completion{Label: rule, Sort: SortWord, Text: rule + ", "}
			if slices.ContainsFunc(c.top.ProblemsOf(entry), func(problem *report.Problem) bool { return problem.Code == rule }) {
				completions = slices.Insert(completions, 0, completion)
			} else {
				completions = append(completions, completion)
			}
		}
	}
	completions = c.offer(completions, typed)
	for i := range completions {
		if !strings.HasSuffix(strings.TrimSuffix(c.before, typed), " ") {
			completions[i].Text = " " + completions[i].Text
		}
	}
	return completions
}
