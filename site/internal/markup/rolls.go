package markup

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/schema"
)

// Rolls adds plain text, in which each roll is a button.
func (f *Fragment) Rolls(text string, book Resolver) { f.rolls(dice.Passage{Text: text}, "", "", book) }

// rolls takes the words on either side of a passage too. A roll that runs on into them, as "**2d6** + 3" does, is no button.
func (f *Fragment) rolls(p dice.Passage, before, after string, book Resolver) {
	done := 0
	addCalls := func(end int) {
		for call := p.FindCall(book.Calls(), done, end); call.Roll != nil; call = p.FindCall(book.Calls(), done, end) {
			done = f.button(p.Text, done, call.Start, call.End, func() { f.callAttributes(call, p.Text[call.Start:call.End], book) })
		}
	}
	for span, roll := range book.Grammar().Rolls(before + p.Text + after) {
		if start, end := span.Start-len(before), span.End-len(before); start >= done && end <= len(p.Text) {
			addCalls(start)
			done = f.button(p.Text, min(done, start), start, end, func() { f.diceAttribute(roll) })
		}
	}
	addCalls(len(p.Text))
	f.Text(p.Text[done:])
}

// button adds a text from done to a stretch that is a button, and returns how far
// it has come. A line may break beside any button, so its punctuation is tied to it.
func (f *Fragment) button(text string, done, start, end int, attributes func()) int {
	first := done + len(strings.TrimRight(text[done:start], "([+"))
	last := len(text) - len(strings.TrimLeft(text[end:], ")].,;:!?s"))
	tied := first < start || last > end
	f.Text(text[done:first])
	if tied {
		f.Raw(`<span class="tied">`, text[first:start])
	}
	f.Raw(`<button type="button" class="roll"`)
	attributes()
	f.Element(">", text[start:end], "</button>")
	if tied {
		f.Raw(text[end:last], "</span>")
	}
	return last
}

// diceAttribute holds what the page needs of a roll, as JSON with the keys of rules.json. No ' or & can be in that.
func (f *Fragment) diceAttribute(roll schema.Roll) {
	thrown, _ := json.Marshal(struct { // numbers and strings always can be
		Dice  []schema.Dice `json:"dice_groups,omitempty"`
		Bonus int           `json:"bonus,omitempty"`
		Steps []string      `json:"steps,omitempty"`
	}{roll.Dice, roll.Bonus, roll.Steps})
	f.Raw(` data-dice='`, string(thrown), `'`)
}

func (f *Fragment) numbers(before string, list ...int) {
	before += "["
	for _, number := range list {
		f.Raw(before)
		f.Number(number)
		before = ","
	}
	f.Raw("]")
}

// callAttributes name the button by its words and, if they are fixed, its dice.
func (f *Fragment) callAttributes(call dice.Called, words string, book Resolver) {
	f.Element(` data-roll="`, call.Roll.Name, `" data-number="`)
	f.Number(call.Number)
	if sides, err := strconv.Atoi(call.Roll.Dice[0].Sides); err == nil {
		f.Element(`" aria-label="`, words+", "+book.Say("d")+strconv.Itoa(sides), "")
	}
	f.Raw(`"`)
}

// tableRoll adds the button of a table that is rolled on. Its data-rows holds
// JSON: for each range, its row, its column, and its least and greatest total.
func (f *Fragment) tableRoll(rows [][]string, book Resolver) {
	table := dice.ReadTable(rows, &book.Wording().Reading, book.Grammar().Rolls)
	if table == nil {
		return
	}
	f.Raw(`<button type="button" class="button table-roll needs-js"`)
	f.diceAttribute(table.Roll)
	before := ` data-rows="[`
	for _, r := range table.Ranges {
		f.numbers(before, r.Row, r.Column, r.From, r.To)
		before = ","
	}
	f.Element(`]">`, book.Say("Roll {dice}", table.Roll.Text), "</button>")
}

// rolls adds a run of texts, from first to last.
func (w *writer) rolls(text string, first, last *ast.Text) {
	var before, after string
	for range w.book.Grammar().DiceIn(text) {
		before, after = w.wordsAround(first, last)
		break
	}
	w.out.rolls(dice.Passage{Text: text, Before: w.source[:first.Segment.Start], After: w.source[last.Segment.Stop:]}, before, after, w.book)
}

// wordsAround returns the plain text that stands just before and after a run of texts, in the same line of prose.
// Code has none, since its marks say where it starts and ends.
func (w *writer) wordsAround(first, last *ast.Text) (before, after string) {
	if first.Parent().Kind() == ast.KindCodeSpan {
		return "", ""
	}
	const reach = 3 // enough for the sign and the number of "**2d6** + **3**"
	for node, n := beside(first, ast.Node.PreviousSibling), 0; node != nil && n < reach; n++ {
		words := w.wordsOf(node)
		node, before = beside(node, ast.Node.PreviousSibling), words[max(0, len(words)-nearWords):]+before
	}
	for node, n := beside(last, ast.Node.NextSibling), 0; node != nil && n < reach; n++ {
		words := w.wordsOf(node)
		node, after = beside(node, ast.Node.NextSibling), after+words[:min(len(words), nearWords)]
	}
	if last.HardLineBreak() {
		after = ""
	}
	return before, after
}

// nearWords is how many bytes of a neighbouring text could be part of a roll.
const nearWords = 40

// beside returns the next node in one direction, within the emphasis around a node or beyond it.
func beside(node ast.Node, sibling func(ast.Node) ast.Node) ast.Node {
	for sibling(node) == nil && node.Parent().Kind() == ast.KindEmphasis {
		node = node.Parent()
	}
	return sibling(node)
}

// wordsOf returns the text of plain or emphasised words. Anything else ends a roll.
func (w *writer) wordsOf(node ast.Node) string {
	if text, ok := node.(*ast.Text); node.Kind() == ast.KindEmphasis || ok && !text.HardLineBreak() {
		return w.plainText(node)
	}
	return "¶"
}
