package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// lines is a chapter's blocks, mended where Markdown sees them otherwise than a
// game does. It says what any one of them could be, wherever it stands.
type lines struct {
	*dialect.Document
	// released has the kinds that the game did not gain later.
	kinds, released []*system.Kind
	// refused has the starts of heads that are to be read only as format 1 did.
	refused map[int]bool
	// note, if there, says that all of them are one entry.
	note *note
	// prose has the blocks with no mending but that a grid ends at its last row.
	blocks, prose []dialect.Block
	// Every kind asks about the same line in turn.
	lastLine Line
	lastForm struct {
		content dsl.Span
		line    dialect.Part
	}
	weights map[weighed]weight
}

func newLines(doc *dialect.Document, kinds []*system.Kind) *lines {
	l := &lines{Document: doc, kinds: kinds, weights: map[weighed]weight{}, refused: map[int]bool{}}
	l.released = slices.DeleteFunc(slices.Clone(kinds), func(kind *system.Kind) bool { return kind.Gained })
	l.prose = l.withGridsEnded(doc.Blocks)
	l.blocks = l.withTaggedGrids(l.withTypedGrids(l.withoutFalseHeadings()))
	l.joinFirstLines()
	l.unquoteHeadings()
	l.partJoinedLabels()
	return l
}

// withoutFalseHeadings takes a stat line or a label with a rule typed under it
// for what it is. Markdown would make it a heading.
func (l *lines) withoutFalseHeadings() []dialect.Block {
	blocks := slices.Clone(l.prose)
	for i, block := range blocks {
		if !block.Underlined {
			continue
		}
		label, value, labelled := l.Label(block.Content)
		line := l.Split(block.Content)
		if slices.ContainsFunc(l.kinds, func(kind *system.Kind) bool {
			return labelled && value.End > value.Start && (kind.Labelled(label.Text) != nil || commonLabel(label.Text) != "") ||
				l.weigh(kind, line).announces() || l.givesFields(kind, block) || kind.Gained && l.startsWithField(kind, block.Content)
		}) {
			blocks[i].Kind = dialect.BlockLine
		} else {
			blocks[i].Span.End = endOfHeading(l.Document, block)
		}
	}
	return blocks
}

// joinFirstLines makes one block of the line under a heading and the lines that an editor wrapped it onto,
// if it stops within its emphasis or at a kind's separator, and they give fields together.
func (l *lines) joinFirstLines() {
	kept := l.blocks[:0]
	for _, block := range l.blocks {
		if last := len(kept) - 1; block.Continues && !block.Nested && last > 0 && kept[last-1].Kind == dialect.BlockHeading {
			text, joined := l.Slice(kept[last].Content), kept[last]
			joined.Span.End, joined.Content.End = block.Span.End, block.Content.End
			open := strings.Count(text, "*")%2 == 1 || strings.Count(text, "_")%2 == 1
			if slices.ContainsFunc(l.kinds, func(kind *system.Kind) bool {
				return (open && kind.Gained || kind.Separator != "" && strings.HasSuffix(text, kind.Separator)) && l.givesFields(kind, joined)
			}) {
				kept[last] = joined
				continue
			}
		}
		kept = append(kept, block)
	}
	l.blocks = kept
}

var quotedMarks = lazy.Regexp(`^ *> *#+ +$`)

// unquoteHeadings takes a heading in a quotation for a true one if a line of set form follows,
// since some tools set stat blocks so. It goes one level under the heading before it.
func (l *lines) unquoteHeadings() {
	level := 1
	for i, block := range l.blocks {
		switch {
		case block.Kind == dialect.BlockHeading:
			level = block.Level
		case block.Nested && block.Kind == dialect.BlockLine && i+1 < len(l.blocks) &&
			quotedMarks.MatchString(l.Text[block.Span.Start:block.Content.Start]) &&
			slices.ContainsFunc(l.kinds, func(kind *system.Kind) bool { return kind.Gained && l.givesFields(kind, l.blocks[i+1]) }):
			l.blocks[i].Kind, l.blocks[i].Level, l.blocks[i].Nested = dialect.BlockHeading, min(level+1, 6), false
		}
	}
}
