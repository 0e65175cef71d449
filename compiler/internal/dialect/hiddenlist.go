package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A list of attributes, such as {: .secret} or {display:none}, may conceal the span or the block that it belongs to.
func init() { registerPass(110, (*Document).concealListed) }

var (
	anyList = lazy.Regexp(`\{[^{}\n]+\}`)
	// attributeLike tells a list from a writer's own braces, as in "{hidden}" or "{a secret}".
	attributeLike = lazy.Regexp(`^\{:[^:]|[{ ][.#][\pL_]|[\w-][=:] *\S|^\{ *hidden *\}$`)
	// spanBefore is emphasis, code, a highlight, a link or an image at the end of a text.
	spanBefore = lazy.Regexp(`(?:\*\*\*[^*]+\*\*\*|\*\*(?:\*?[^*])+\*\*|\*(?:[^*]|\*\*[^*]+\*\*)+\*|__.+__|_[^_]+_|\x60+[^\x60]+\x60+|` +
		`==(?:=?[^=])+==|~~[^~]+~~|!?\[(?:[^\[\]]|\[[^\[\]]*\])*\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])?)\z`)
)

// maxSpanBytes bounds the search for the start of a span. A longer one is concealed with its whole block.
const maxSpanBytes = 1000

type concealingList struct {
	dsl.Span
	why concealment
	// alone says that it has a line to itself.
	alone bool
}

func (d *Document) concealingLists() (lists []concealingList) {
	for _, match := range anyList.FindAllIndex(d.buffer, -1) {
		list := concealingList{Span: group(match, 0, 0)}
		written := d.buffer[list.Start:list.End]
		_, line := d.Source.Line(list.Start)
		before := bytes.TrimLeft(d.buffer[line.Start:list.Start], " \t>")
		list.alone = len(before) == 0 && len(bytes.TrimSpace(d.buffer[list.End:line.End])) == 0
		if bytes.HasSuffix(before, []byte("{")) || bytes.HasPrefix(before, []byte(":::")) || written[1] == '%' ||
			!attributeLike.Match(written) && !d.brew.is {
			continue
		}
		if list.why = d.concealmentOf(listedElement(string(written))); list.why.conceals() && d.isLive(list.Start) {
			lists = append(lists, list)
		}
	}
	return lists
}

func (d *Document) concealListed() {
	lists := d.concealingLists()
	if lists == nil {
		return
	}
	// With the lists that stand alone blanked out, a block ends at each.
	apart := slices.Clone(d.buffer)
	d.eachLine(func(line dsl.Span) {
		if words := apart[line.Start:line.End]; words[0] == '{' && len(anyList.Find(words)) == len(words) {
			blank(words, ' ')
		}
	})
	blocks, done := d.outlineOf(apart), 0
	for _, list := range lists {
		if list.Start < done {
			continue
		}
		stretch, inline := d.listedStretch(list, blocks, done)
		stretch = dsl.Span{Start: max(min(stretch.Start, list.Start), done), End: max(stretch.End, list.End)}
		done = stretch.End
		if d.conceal(stretch, list.why, inline); d.keeps(list.why) {
			d.erase(list.Span, "")
			d.unbracket(stretch, list.Start)
		}
	}
}

// unbracket takes the brackets off Pandoc's [words]{.class}.
func (d *Document) unbracket(span dsl.Span, listStart int) {
	if words := d.buffer[span.Start:listStart]; len(words) > 2 && words[0] == '[' && bytes.IndexByte(words, ']') == len(words)-1 {
		d.erase(dsl.Span{Start: span.Start, End: span.Start + 1}, "")
		d.erase(dsl.Span{Start: listStart - 1, End: listStart}, "")
	}
}

// listedStretch returns what a list belongs to. It looks no further back than from.
func (d *Document) listedStretch(list concealingList, blocks blockOutline, from int) (stretch dsl.Span, inline bool) {
	_, line := d.Source.Line(list.Start)
	before := d.buffer[from:list.Start]
	if braces := bytes.TrimRight(before, " \t\n"); bytes.HasSuffix(braces, []byte("}}")) {
		return dsl.Span{Start: from + openingBraces(braces), End: list.End}, !list.alone
	}
	if list.alone {
		above := d.Source.Text[:max(line.Start-1, 0)]
		above = above[strings.LastIndexByte(above, '\n')+1:]
		if strings.Trim(above, " \t>") == "" && d.buffer[list.Start+1] == ':' || line.Start <= d.FrontMatter.Span.End+1 {
			return blocks.extent(blocks.after(list.End), list.why), false
		}
		i := blocks.outermostBefore(list.Start, list.Start-line.Start, from)
		if stretch = blocks.extent(i, list.why); i >= 0 && blocks[i].level == 0 {
			stretch.End = list.End
		}
		return stretch, false
	}
	i := blocks.innermostAt(list.Start)
	near := before[max(len(before)-maxSpanBytes, 0, blocks.start(i)-from):]
	if span := spanBefore.FindIndex(near); span != nil {
		return dsl.Span{Start: list.Start - len(near) + span[0], End: list.End}, true
	}
	if i >= 0 && blocks[i].name == "table" { // it is the cell's
		start := max(bytes.LastIndexByte(d.buffer[line.Start:list.Start], '|')+1, 0)
		cell, _, _ := bytes.Cut(d.buffer[list.End:line.End], []byte("|"))
		return dsl.Span{Start: line.Start + start, End: list.End + len(cell)}, true
	}
	// A list that starts an item is the item's.
	if i > 0 && blocks[i].Start == list.Start && blocks[i-1].name == "li" {
		i--
	}
	return blocks.extent(i, list.why), false
}
