package editor

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

var (
	// margin matches what keeps a line in its quotation, its list or its box.
	margin = lazy.Regexp(`^[ \t>]*`)
	// boundary matches a line that is no part of the paragraph above it: a heading, or what opens or closes a box or a comment.
	boundary = lazy.Regexp(`^(?:#{1,6}\s|:::|</|-->|%%|\{%|#\}|\}\})`)
)

// AddParagraph returns the edit that adds Markdown, such as a picture, as a paragraph after the one at a place. It never
// stands above the title or among an entry's values, and it stays in any box or comment that the place is in.
func (b *Book) AddParagraph(file string, at Position, text string) (Edit, error) {
	source, err := b.text(file)
	if err != nil {
		return Edit{}, err
	}
	blocks := dialect.ParseChapter(source).Blocks
	offset := max(offsetOf(source.Text, at), titleStart(blocks))
	if chapter, _ := b.locate(file, at); chapter != nil {
		offset = max(offset, valuesEnd(chapter.Sections[chapter.SectionAt(offset)].Holds))
	}
	_, line := source.Line(offset)
	lead, end := margin.FindString(source.Text[line.Start:line.End]), paragraphEnd(source, blocks, line)
	// What is indented below, as the body of "!!! note" is, would lose its place under a paragraph that is not.
	below := strings.TrimLeft(source.Text[end:], "\n")
	if deeper := margin.FindString(below); strings.HasPrefix(deeper, lead) && !strings.Contains(deeper[len(lead):], ">") {
		lead = deeper
	}
	gap := strings.TrimRight(lead, " \t")
	text = strings.ReplaceAll(strings.ReplaceAll(lead+text, "\n", "\n"+lead), lead+"\n", gap+"\n")

	if next, _, _ := strings.Cut(strings.TrimPrefix(source.Text[end:], "\n"), "\n"); !isBlank(next) {
		text += "\n" + gap
	}
	span := dsl.Span{Start: end, End: end}
	if !isBlank(source.Text[line.Start:end]) {
		text = "\n" + gap + "\n" + text
	} else if span.Start = line.Start; line.Start > 0 {
		if _, above := source.Line(line.Start - 1); !isBlank(source.Text[above.Start:above.End]) {
			text = gap + "\n" + text
		}
	}
	return Edit{b.place(source, span), text}, nil
}

func isBlank(line string) bool { return strings.Trim(line, " \t>") == "" }

// titleStart returns where the heading that opens a chapter starts, or else a place in its front matter's last line, or 0.
func titleStart(blocks []dialect.Block) (offset int) {
	if len(blocks) > 0 && blocks[0].Kind == dialect.BlockDefinition && blocks[0].Span.Start == 0 {
		offset, blocks = blocks[0].Span.End-1, blocks[1:]
	}
	if len(blocks) > 0 && blocks[0].Kind == dialect.BlockHeading {
		return blocks[0].Span.Start
	}
	return offset
}

// valuesEnd returns a place in the last value that stands above an entry's text, or 0.
func valuesEnd(entry *outline.Entry) (offset int) {
	if entry == nil {
		return 0
	}
	textStart := len(entry.At.Source.Text)
	for _, piece := range entry.Prose() {
		if strings.TrimSpace(piece.Text()) != "" {
			textStart = min(textStart, piece.Span.Start)
		}
	}
	for _, origin := range entry.Origins {
		if origin.Chapter != nil && origin.Chapter.Source == entry.At.Source && origin.Span.End <= textStart {
			offset = max(offset, origin.Span.End-1)
		}
	}
	return offset
}

// paragraphEnd returns the end of the last line that belongs with a line. Fenced code and front matter are never cut.
func paragraphEnd(source *dsl.Source, blocks []dialect.Block, line dsl.Span) int {
	for {
		for ; len(blocks) > 0 && blocks[0].Span.Start <= line.Start; blocks = blocks[1:] {
			if block := blocks[0]; block.Span.End > line.End+1 || block.Kind == dialect.BlockCode && block.Span.End > line.Start {
				_, line = source.Line(block.Span.End - 1)
				if block.Kind == dialect.BlockCode && block.Record == nil { // its span leaves out the closing fence
					_, line = source.Line(block.Span.End)
				}
			}
		}
		if line.End == len(source.Text) || isBlank(source.Text[line.Start:line.End]) {
			return line.End
		}
		_, next := source.Line(line.End + 1)
		if text := source.Text[next.Start:next.End]; isBlank(text) || boundary.MatchString(strings.TrimLeft(text, " \t>")) {
			return line.End
		}
		line = next
	}
}
