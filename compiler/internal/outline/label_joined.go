package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/schema"
)

// partJoinedLabels makes a block of each label in a line such as "HP: 30 · AC: 14".
func (l *lines) partJoinedLabels() {
	if !slices.ContainsFunc(l.blocks, l.mayJoinLabels) {
		return
	}
	parted := make([]dialect.Block, 0, len(l.blocks))
	for rest := l.blocks; len(rest) > 0; {
		length := 1 + slices.IndexFunc(rest[1:], func(b dialect.Block) bool { return b.Kind == dialect.BlockHeading })
		if length == 0 {
			length = len(rest)
		}
		// A label that starts a line is not looked for within the lines near it.
		starting := map[string]bool{}
		for _, block := range rest[:length] {
			if label, _, ok := l.Label(block.Content); ok && block.Kind == dialect.BlockLine {
				starting[spelling.Fold(label.Text)] = true
			}
		}
		for _, block := range rest[:length] {
			parted = l.appendLabels(parted, block, starting)
		}
		rest = rest[length:]
	}
	l.blocks = parted
}

func (l *lines) mayJoinLabels(block dialect.Block) bool {
	text := l.Slice(block.Content)
	return block.Kind == dialect.BlockLine && (strings.Count(text, ":") > 1 || strings.Count(text, "**") > 3 || strings.Count(text, "</") > 1)
}

var labelJoint = lazy.Regexp(`(?:[ \t\x{a0}·•|,;–—-]|<br ?/?>)+$`)

func (l *lines) appendLabels(blocks []dialect.Block, block dialect.Block, starting map[string]bool) []dialect.Block {
	const most, sentence = 64, 6 // labels in a line; spaces
	before, whole := len(blocks), block
	for i := 0; i < most && l.mayJoinLabels(block); i++ {
		label, value, ok := l.anyLabel(block.Content)
		if !ok {
			break
		}
		kinds := slices.DeleteFunc(slices.Clone(l.kinds), func(kind *system.Kind) bool {
			field := kind.Labelled(label.Text)
			return field == nil || field.Type == schema.TypeProse
		})
		at := l.nextLabel(value, func(next string, tagged bool) bool {
			// Format 1 parted no labels at a tag, and what it left as prose must not become an entry with errors.
			return !starting[spelling.Fold(next)] &&
				slices.ContainsFunc(kinds, func(kind *system.Kind) bool { return kind.Labelled(next) != nil && (kind.Gained || !tagged) })
		})
		if at < 0 {
			break
		}
		first := block
		first.Span.End = at
		first.Content.End = first.Content.Start + len(labelJoint.ReplaceAllString(l.Text[first.Content.Start:at], ""))
		if said := l.Slice(first.Content); strings.HasSuffix(said, ".") && strings.Count(said, " ") >= sentence {
			return append(blocks[:before], whole) // it explains the labels
		}
		blocks = append(blocks, first)
		block.Span.Start, block.Content.Start, block.Continues, block.Item = at, at, false, false
	}
	return append(blocks, block)
}

// nextLabel returns where the first capitalised label within a value starts, or -1.
func (l *lines) nextLabel(value dsl.Span, known func(label string, tagged bool) bool) int {
	const farthest = 400
	text := l.Text[value.Start:min(value.End, value.Start+farthest)]
	code, depth, spaced := false, 0, false
	for i, c := range text {
		if spaced && !code && depth == 0 && !isGap(c) {
			label, _, ok := l.anyLabel(dsl.Span{Start: value.Start + i, End: value.End})
			if ok && !unicode.IsLower(letters.First(label.Text)) && known(label.Text, c == '<' || text[i-1] == '>') {
				return value.Start + i
			}
		}
		switch spaced = isGap(c); c {
		case '>':
			spaced = strings.HasSuffix(strings.TrimRight(text[:i], " /"), "<br")
		case '`':
			code = !code
		case '[', '(':
			depth++
		case ']', ')':
			depth = max(depth-1, 0)
		}
	}
	return -1
}

// isGap reports whether a character is a space, or stands where another tool's syntax was erased.
func isGap(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }
