package editor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
)

// A Hover explains a range.
type Hover struct {
	Range    Range  `json:"range"`
	Markdown string `json:"markdown"`
}

// Hover returns an entry's card, a section's opening, a quote's value, what a field means,
// or why a heading is no entry. It is nil elsewhere.
func (b *Book) Hover(file string, at Position) *Hover {
	chapter, offset := b.locate(file, at)
	if chapter == nil {
		return nil
	}
	target, span := b.subject(file, at)
	markdown := ""
	if use, _ := b.useAt(chapter, offset); use.Mark.Kind == dialect.MarkQuote {
		span, markdown = use.Span, b.top.Quoted(chapter, use.Mark)
	} else if target.Entry != nil {
		markdown = card(target.Entry)
		if use.Span.End == 0 { // it is the entry's own name, and no link to it
			markdown += "\n\n" + b.account(chapter, offset)
		}
	} else if section := b.top.Section(target.ID); section != nil && use.Span.End > 0 {
		markdown = "### " + link.Escape(target.Title) + "\n\n" + opening(section.Text)
	} else if field, value, where := fieldAt(chapter, offset); field != nil {
		if span, markdown = where, meaning(field, value); value != nil {
			markdown += "\n\nThis comes from " + link.Escape(chapter.EntryAt(offset).ComesFrom(field)) + "."
		}
	} else if block := chapter.BlockAt(offset); block.Kind == dialect.BlockHeading && len(b.top.System.Kinds) > 0 {
		span, markdown = block.Content, b.account(chapter, offset)
	}
	if markdown == "" {
		return nil
	}
	return &Hover{rangeOf(chapter.Source, span), strings.TrimSpace(markdown)}
}

// account says what "rulewright explain" does of a place: why it is an entry, or what kept it from being one.
func (b *Book) account(chapter *outline.Chapter, offset int) string {
	line, _ := chapter.Source.Line(offset)
	account, err := b.Result.ExplainAt(chapter.Source.File, line)
	if err != nil {
		return ""
	}
	return link.Escape(account.Summary)
}

// card sets an entry as the book shows it: head, stat line, other fields, text.
func card(entry *outline.Entry) string {
	line := func(fields []*system.Field, parts ...string) string {
		for _, field := range fields {
			if text := printed(entry, field); text != "" {
				parts = append(parts, text)
			}
		}
		return strings.Join(parts, " · ")
	}
	kind := entry.Kind
	var labels, parts []string
	for _, field := range kind.All {
		list, isParts := entry.Fields[field.Name].([]schema.Part)
		for _, part := range list {
			parts = append(parts, "***"+link.Escape(part.Name)+".*** "+part.Text)
		}
		text := printed(entry, field)
		if text == "" || isParts || slices.Contains(kind.InHead, field) || slices.Contains(kind.InStatLine, field) {
			continue
		} else if field.Type != schema.TypeFlag {
			text = "**" + link.Escape(field.Label) + ":** " + text
		}
		labels = append(labels, text)
	}
	blocks := []string{
		"### " + line(kind.InHead, link.Escape(entry.Name)), line(kind.InStatLine), strings.Join(labels, " · "),
		opening(strings.Join(append([]string{entry.Text}, parts...), "\n\n")),
		"*" + link.Escape(kind.Title+" of "+entry.Meta.Book) + "*",
	}
	return strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n\n")
}

// printed returns a field's value as Markdown, or "".
func printed(entry *outline.Entry, field *system.Field) string {
	switch value, _ := entry.Get(field.Name); {
	case value == nil || value == false:
		return ""
	case value == true:
		return link.Escape(field.Label)
	case field.Type == schema.TypeProse:
		return opening(expression.Print(value))
	default:
		return link.Escape(strings.TrimSpace(field.Prefix + " " + expression.Print(value) + " " + field.Unit))
	}
}

// opening returns as many of a text's paragraphs as suit a tooltip.
func opening(text string) string {
	const enough = 3000
	if len(text) > enough {
		if end := strings.Index(text[enough:], "\n\n"); end >= 0 {
			text = text[:enough+end] + "\n\n…"
		}
	}
	return strings.TrimSpace(markdown.BookLink.ReplaceAllString(text, "$1"))
}

// fieldAt returns the field whose value or label stands at an offset, that value, and its span.
func fieldAt(chapter *outline.Chapter, offset int) (*system.Field, any, dsl.Span) {
	entry := chapter.EntryAt(offset)
	if entry == nil {
		return nil, nil, dsl.Span{}
	}
	for _, field := range entry.Kind.All {
		origin := entry.Origins[field.Name]
		for _, piece := range append(slices.Clone(origin.Items), origin.Piece) {
			// A found list spans all the text between its items.
			if piece.Chapter == chapter && holds(piece.Span, offset) && (piece != origin.Piece || origin.Items == nil && origin.Parts == nil) {
				return field, entry.Fields[field.Name], piece.Span
			}
		}
	}
	_, line := chapter.Source.Line(offset)
	if label, _, ok := chapter.Label(line); ok && holds(label.Span, offset) {
		return entry.Kind.Label(label.Text), nil, label.Span
	}
	return nil, nil, dsl.Span{}
}

// meaning says what a field is for, what it takes, and what the game's tables say of its value.
func meaning(field *system.Field, value any) string {
	markdown := "**" + link.Escape(field.Label) + "**"
	if field.Description != "" {
		markdown += ": " + link.Escape(field.Description)
	}
	if takes := field.Expects(); takes != "its "+field.Noun() {
		markdown += "\n\nWrite " + link.Escape(takes) + "."
	}
	if field.Words == nil {
		return markdown
	}
	for _, word := range field.Words.Words {
		if word.Name == expression.Print(value) && word.Facts != nil {
			markdown += "\n\n**" + link.Escape(word.Name) + "**\n"
			for _, name := range slices.Sorted(maps.Keys(word.Facts)) {
				markdown += "\n- " + link.Escape(spelling.Title(name)+": "+expression.Print(word.Facts[name]))
			}
		}
	}
	return markdown
}

// A Hint is a value that the game's rules work out, to be shown within the text.
type Hint struct {
	Position Position `json:"position"`
	Text     string   `json:"text"`
	Reason   string   `json:"reason"`
}

// Hints returns the derived values of the entries in a range, each after its entry's stat line or name.
func (b *Book) Hints(file string, within Range) (hints []Hint) {
	chapter, _ := b.locate(file, Position{})
	if chapter == nil {
		return nil
	}
	for _, entry := range chapter.Entries {
		last := entry.At.Span.End
		for _, field := range entry.Kind.InStatLine {
			if origin := entry.Origins[field.Name]; origin.Chapter == chapter && entry.Rows == nil {
				last = max(last, origin.Span.End)
			}
		}
		_, line := chapter.Source.Line(last)
		at := positionOf(chapter.Source, line.End)
		for _, name := range entry.Meta.Derived {
			field := entry.Kind.Field(name)
			if value, _ := entry.Get(name); value != nil && value != false && within.touches(Range{at, at}) {
				reason := fmt.Sprintf("The game's rules give this %s. %s", field.Noun(), field.Description)
				hints = append(hints, Hint{at, field.Noun() + ": " + expression.Print(value), strings.TrimSpace(reason)})
			}
		}
	}
	return hints
}
