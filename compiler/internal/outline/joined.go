package outline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// partJoinedLabels makes a block of each label in a line such as "HP: 30 · AC: 14".
func (r *reader) partJoinedLabels() {
	if !slices.ContainsFunc(r.blocks, r.mayJoinLabels) {
		return
	}
	parted := make([]dsl.Block, 0, len(r.blocks))
	for rest := r.blocks; len(rest) > 0; {
		length := 1 + slices.IndexFunc(rest[1:], func(b dsl.Block) bool { return b.Kind == dsl.BlockHeading })
		if length == 0 {
			length = len(rest)
		}
		// A label that starts a line is not looked for within the lines near it.
		starting := map[string]bool{}
		for _, block := range rest[:length] {
			if label, _, ok := r.Label(block.Content); ok && block.Kind == dsl.BlockLine {
				starting[spelling.Fold(label.Text)] = true
			}
		}
		for _, block := range rest[:length] {
			parted = r.appendLabels(parted, block, starting)
		}
		rest = rest[length:]
	}
	r.blocks = parted
}

func (r *reader) mayJoinLabels(block dsl.Block) bool {
	return block.Kind == dsl.BlockLine && strings.Count(r.Slice(block.Content), ":") > 1
}

func (r *reader) appendLabels(blocks []dsl.Block, block dsl.Block, starting map[string]bool) []dsl.Block {
	const most, sentence = 64, 6 // labels in a line; spaces
	before, whole := len(blocks), block
	for i := 0; i < most && r.mayJoinLabels(block); i++ {
		label, value, ok := r.Label(block.Content)
		if !ok {
			break
		}
		kinds := slices.DeleteFunc(slices.Clone(r.system.Kinds), func(kind *system.Kind) bool {
			field := labelField(kind, label.Text)
			return field == nil || field.Type == schema.TypeProse
		})
		at := r.nextLabel(value, func(next string) bool {
			return !starting[spelling.Fold(next)] && slices.ContainsFunc(kinds, func(kind *system.Kind) bool { return labelField(kind, next) != nil })
		})
		if at < 0 {
			break
		}
		first := block
		first.Span.End = at
		first.Content.End = first.Content.Start + len(strings.TrimRight(r.Text[first.Content.Start:at], " \t\u00a0·•|,;-–—"))
		if said := r.Slice(first.Content); strings.HasSuffix(said, ".") && strings.Count(said, " ") >= sentence {
			return append(blocks[:before], whole) // it explains the labels
		}
		blocks = append(blocks, first)
		block.Span.Start, block.Content.Start, block.Continues, block.Item = at, at, false, false
	}
	return append(blocks, block)
}

// nextLabel returns where the first capitalised label within a value starts, or -1.
func (r *reader) nextLabel(value dsl.Span, known func(label string) bool) int {
	const farthest = 400
	text := r.Text[value.Start:min(value.End, value.Start+farthest)]
	code, depth, spaced := false, 0, false
	for i, c := range text {
		if spaced && !code && depth == 0 && !unicode.IsSpace(c) {
			label, _, ok := r.Label(dsl.Span{Start: value.Start + i, End: value.End})
			if first, _ := utf8.DecodeRuneInString(label.Text); ok && !unicode.IsLower(first) && known(label.Text) {
				return value.Start + i
			}
		}
		switch spaced = unicode.IsSpace(c); c {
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
