package system

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A roll in a text is seldom the whole amount. This file reads its further parts, and the words that change it.

// A note is a wording that changes an amount, and what is then said of that. A {} in says stands for the words from the wording's <.
type note struct {
	*wording
	says string
}

func (b *builder) amountField(field *Field) {
	block := field.block
	field.finder.plus, field.finder.plusExcept = b.wordings(field, block.Texts("plus")), b.wordings(field, block.Texts("plus_except"))
	if field.finder.plus != nil && field.Type != schema.TypeRoll {
		b.problems.Add(report.BadSetting, block.Key("plus"), "plus does not go with the type %s", field.Type).
			Advise(`take it out, or write type = "roll"`)
		field.finder.plus = nil
	}
	notes := block.Pairs("notes")
	for _, text := range notes.Keys() {
		for _, w := range b.markedWordings(field, []settings.Text{{Value: text, At: notes.Key(text)}}, "<>", "<") {
			field.finder.notes = append(field.finder.notes, note{w, notes.Text(text).Value})
		}
	}
	if field.IsNote = field.finder.notes != nil; !field.IsNote {
		return
	}
	if block.Need("a field with notes", "follows"); field.Type != schema.TypeText || field.List {
		b.problems.Add(report.BadSetting, block.Key("notes"), "notes give one text").Advise("take out this field's type and list")
		field.finder.notes, field.IsNote = nil, false
	}
}

// NoteOf returns the field that says what changes another's amount, or nil.
func (k *Kind) NoteOf(name string) *Field {
	return lists.Find(k.All, func(f *Field) bool { return f.IsNote && f.Follows == name })
}

// Parts returns a roll that was found in a text, and then each that is added to it: the 2d6 of "4d6 fire and 2d6 radiant".
func (k *Kind) Parts(field *Field, prose *Prose, first Found) []Found {
	const mostParts = 5
	parts := []Found{first}
	for field.finder.plus != nil && len(parts) < mostParts {
		at := k.pastSort(field, prose.Text, parts[len(parts)-1].Span.End)
		starts := []int{skipSpace(prose.Text, at)}
		if strings.HasPrefix(prose.Text[starts[0]:], ",") {
			starts = append(starts, skipSpace(prose.Text, starts[0]+1))
		}
		var next []Found
		for _, start := range starts {
			for _, w := range field.finder.plus {
				if m, ok := w.at(prose.Text, start); ok {
					found := field.found(m)
					found.said = m.whole
					next = append(next, found)
				}
			}
		}
		next = without(field.finder.plusExcept, without(field.finder.except, next, prose), prose)
		if len(next) == 0 || next[0].Value == nil {
			break
		}
		parts = append(parts, next[0])
	}
	return parts
}

// Sum adds up the parts of a roll. It gives nil if they pass the limits of one.
func (f *Field) Sum(parts []Found) any {
	if len(parts) == 1 {
		return parts[0].Value
	}
	return f.Read(strings.Join(lists.Map(parts, func(part Found) string { return part.Value.(schema.Roll).Text }), " + ")).Value
}

// pastSort passes what names the sort of a value that ends at a place: the ") fire damage" of "7 (2d6) fire damage".
func (k *Kind) pastSort(field *Field, text string, at int) int {
	at += len(rollCloser.FindString(text[at:]))
	for _, follower := range k.Followers(field) {
		if m, ok := follower.finder.alone.at(text, skipSpace(text, at)); ok && follower.Words != nil {
			at = m.whole.End
		}
	}
	if end := spelt(text, skipSpace(text, at), spelling.Fold(field.Label)); end > 0 && !inWord(text, end) {
		return end
	}
	return at
}

// Note says what changes the amount of a field, which was found in a stretch of a text. It is "" if nothing does.
func (k *Kind) Note(field *Field, prose *Prose, amount dsl.Span) string {
	var all []Found
	for _, n := range k.NoteOf(field.Name).finder.notes {
		for _, m := range n.in(prose) {
			isApart := m.whole.End <= amount.Start || m.whole.Start >= amount.End
			if isApart || m.whole.End > amount.End && k.Language.findDice(m.text[amount.End:m.whole.End]) != nil { // it tells of other dice
				continue
			}
			if m.value.End == m.value.Start {
				m.value.End = len(m.text)
			}
			words := k.clause(field, m.text[m.value.Start:m.value.End])
			if words != "" || !strings.Contains(n.says, "{}") {
				all = append(all, Found{Text: strings.ReplaceAll(n.says, "{}", words), Span: m.value})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Found) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	all = without(k.NoteOf(field.Name).finder.except, all, prose)
	// Several wordings may tell of one thing. Their notes then start alike.
	var said []string
	for _, one := range all {
		if !slices.ContainsFunc(said, func(earlier string) bool { return firstOf(earlier) == firstOf(one.Text) }) {
			said = append(said, one.Text)
		}
	}
	return strings.Join(said, ", ")
}

func firstOf(note string) string {
	word, _, _ := strings.Cut(note, " ")
	return word
}

// clause returns a text's first words, up to a sign, a word that starts something else, or the field's label with its sort.
func (k *Kind) clause(field *Field, text string) string {
	const mostBytes, mostWords = 160, 10
	text = strings.ToValidUTF8(text[:min(len(text), mostBytes)], "")
	text = unpaired.Replace(dialect.Plain(text[:sentenceEnd(text, 0)]))
	if end := strings.IndexAny(text, ",:()—–"); end >= 0 {
		text = text[:end]
	}
	words := strings.Fields(text)
	for i, word := range words {
		if word = spelling.Fold(word); i == mostWords || word == spelling.Fold(field.Label) || slices.Contains(k.Language.Breaks, word) {
			words = words[:i]
			break
		}
	}
	if len(words) > 0 && k.Language.Word(words[0]) > 0 { // its capital was only the sentence's
		words[0] = strings.ToLower(words[0])
	}
	isSort := func(f *Field) bool { return f.Words != nil && f.Words.Word(words[len(words)-1]) != "" }
	if len(words) > 1 && slices.ContainsFunc(k.Followers(field), isSort) {
		words = words[:len(words)-1]
	}
	return strings.TrimRightFunc(strings.Join(words, " "), func(r rune) bool { return !letters.InWord(r) })
}
