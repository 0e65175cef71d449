package dialect

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// Obsidian's Dice Roller plugin runs code such as `dice: 1d6+2|noform` and `dice: [[Loot^gems]]`.
var (
	diceCode = lazy.Regexp("^`(dice(?:[-+]|-mod)?:\\s*)([^`\\s][^`]*?)" +
		`((?:\s*\\?\|(?:(?:no)?(?:dice|render|form|parens?|round)|avg|none|floor|ceil|signed|` +
		`text\(([^` + "`" + `]*)\)|lookup=[^|` + "`]*))*\\s*)`")
	// diceLink matches how many rolls there are, a link of either sort, and a column.
	diceLink     = lazy.Regexp(`^([^\[]*?)\s*(?:\[\[([^\]]+)\]\]|\[([^\]]*)\]\(([^)]+)\))(?:\\?\|(.+))?$`)
	diceRounding = lazy.Regexp(`\|(floor|ceil|round)\b`)
	// pluginNotation matches what the plugin means otherwise than other rollers do.
	pluginNotation = lazy.Regexp(`[<>]\d{1,6}|=[<>]\d|!i|r[io]?`)
	blockOfNote    = lazy.Regexp(`#?\^`)
)

func init() { registerInline("`", 80, (*Document).diceCode) }

// diceCode lowers the plugin's code to a roll in code, or to a link that rolls.
func (d *Document) diceCode(at cursor) ast.Node {
	if !strings.HasPrefix(at.rest, "`dice") {
		return nil
	}
	match := diceCode.FindStringSubmatchIndex(at.rest)
	if match == nil {
		return nil
	}
	group := func(n int) dsl.Span { return dsl.Span{Start: at.start + match[2*n], End: at.start + match[2*n+1]} }
	whole, formula, flags := group(0), group(2), group(3)
	if link := diceLink.FindStringSubmatch(d.Slice(formula)); link != nil {
		d.tableRoll(whole, link)
		return at.skip(match[1])
	}
	notation := pluginNotation.ReplaceAllStringFunc(d.Slice(formula), sharedNotation)
	if rounding := diceRounding.FindStringSubmatch(d.Slice(flags)); rounding != nil && strings.Contains(notation, "/") {
		notation = rounding[1] + "(" + notation + ")"
	}
	if _, isRoll := dsl.ParseRoll(notation); match[8] < match[9] {
		opener, closer := "", ""
		if isRoll {
			opener, closer = "[", "](rule:dice:"+url.QueryEscape(notation)+")"
		}
		d.hide(dsl.Span{Start: whole.Start, End: group(4).Start}, opener)
		d.hide(dsl.Span{Start: group(4).End, End: whole.End}, closer)
		return at.skip(match[1])
	} else if isRoll && notation != d.Slice(formula) {
		d.lower(formula, notation)
	} else if strings.Contains(d.Slice(formula), "#") || strings.Contains(d.Slice(formula), "dv(") {
		d.leftOut(whole, "this roll among notes", "put them in a table, and roll on that")
		d.hide(whole, "")
		return at.skip(match[1])
	}
	d.hide(group(1), "")
	if flags.End > flags.Start {
		d.hide(flags, "")
	}
	return nil // goldmark reads what is left as code
}

// sharedNotation rewrites one of the plugin's own signs. Its > and < leave the number out, and its r rerolls once.
func sharedNotation(sign string) string {
	number, _ := strconv.Atoi(sign[1:])
	switch {
	case sign[0] == '>':
		return ">=" + strconv.Itoa(number+1)
	case sign[0] == '<':
		return "<=" + strconv.Itoa(number-1)
	case sign[0] == '=':
		return sign[1:2] + "=" + sign[2:]
	case sign == "!i" || sign == "ri": // for as long as it takes
		return sign[:1]
	}
	return "ro"
}

// tableRoll marks a link that is rolled on. It takes the groups of diceLink.
func (d *Document) tableRoll(code dsl.Span, link []string) {
	times, name, label, column := link[1], link[2], link[3], strings.TrimSpace(link[5])
	if name == "" {
		if name, _ = url.PathUnescape(link[4]); label != "" {
			name += "|" + label
		}
	}
	roll := url.Values{}
	if _, ok := dsl.ParseRoll(times); ok {
		roll.Set("times", times)
	}
	if column != "" {
		roll.Set("column", column)
	}
	d.Marks = append(d.Marks, Mark{Kind: MarkLink, Span: code, Text: blockOfNote.ReplaceAllString(name, "#^"), Roll: roll, Lenient: true})
	d.hidden = append(d.hidden, code)
}
