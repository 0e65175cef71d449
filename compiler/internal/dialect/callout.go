package dialect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// callouts reads boxes in the dialects that have them. Each becomes an <aside>
// that starts with its title in <b> or, if it folds, <details>.
var callouts = parser.WithBlockParsers(
	util.Prioritized(calloutParser{"!?=", (*Document).admonition}, 650),
	util.Prioritized(calloutParser{"`~", (*Document).fencedCallout}, 650),
	util.Prioritized(calloutParser{":", (*Document).colonBox}, 650),
	util.Prioritized(calloutParser{">", (*Document).quotedCallout}, 750),
)

// A callout is a box of blocks.
type callout struct {
	ast.BaseBlock
	sort string
	// title is as written, and untitled is what stands for an empty one.
	title    dsl.Span
	untitled string
	// fold is "-" if the box starts folded, and "+" if it starts open.
	fold string
	// continues takes the box's own marks off a line, and reports whether it belongs to the box.
	continues func(reader text.Reader, context parser.Context) bool
	// lenient says that the lines were code to books of format 1.
	lenient bool
	// colons says that it stands between lines of :::, and closed that the second has come.
	colons, closed bool
	// frameless says that only its text is shown, since sections start within it.
	frameless bool
	// opener is its first line, with any settings below, and end is where its last line ends.
	opener dsl.Span
	end    int
}

// A calloutTitle is a line that is read for its inline marks alone.
type calloutTitle struct{ ast.TextBlock }

var kindCallout = ast.NewNodeKind("Callout")

func (c *callout) Kind() ast.NodeKind { return kindCallout }

func (c *callout) Dump(source []byte, level int) { ast.DumpHelper(c, source, level, nil, nil) }

// A calloutParser reads the callouts of one dialect. starts reads the first line of one, or returns nil.
type calloutParser struct {
	triggers string
	starts   func(d *Document, line dsl.Span) *callout
}

func (p calloutParser) Trigger() []byte           { return []byte(p.triggers) }
func (calloutParser) CanInterruptParagraph() bool { return true }
func (calloutParser) CanAcceptIndentedLine() bool { return false }

func (p calloutParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	d := context.Get(documentKey).(*Document)
	_, segment := reader.Position()
	line := d.trim(dsl.Span{Start: segment.Start, End: segment.Stop}, "")
	box := p.starts(d, line)
	if box == nil || len(context.OpenedBlocks()) > 2*maxNesting { // a list takes two for each level
		return nil, parser.NoChildren
	}
	box.end = max(line.End, box.end)
	box.title = d.trim(box.title, "")
	box.opener = dsl.Span{Start: line.Start, End: box.end}
	if box.title.Start < box.title.End {
		title := &calloutTitle{}
		title.Lines().Append(text.NewSegment(box.title.Start, box.title.End))
		box.AppendChild(box, title)
	}
	reader.AdvanceToEOL()
	return box, parser.HasChildren
}

// lowerOpener puts the box's opening tag and those of its title in place of its first line's marks.
func (d *Document) lowerOpener(box *callout) {
	title, titled := box.title, box.title.Start < box.title.End
	before, after := "<"+box.element()+` data-callout="`+strings.ToLower(box.sort)+`"`, ""
	switch {
	case box.frameless && (titled || box.untitled != ""):
		before, after = newLine(box)+"<b>", "</b>"
	case box.frameless:
		before = ""
	case box.fold == "+":
		before += ` open=""`
		fallthrough
	case box.fold == "-":
		before, after = before+"><summary>", "</summary>"
		if strings.ContainsAny(d.Slice(title), "*_[`\\~<{") { // CommonMark reads none on the line of a tag
			before, after = before+newParagraph(box), newParagraph(box)+after
		}
	case titled || box.untitled != "":
		before, after = before+">"+newParagraph(box)+"<b>", "</b>"
	default:
		before += ">"
	}
	if !titled {
		title, before = dsl.Span{Start: box.opener.End, End: box.opener.End}, before+box.untitled
	}
	d.lower(dsl.Span{Start: box.opener.Start, End: title.Start}, before)
	d.insert(title.End, after+newLine(box))
	if box.opener.End > title.End {
		d.lower(dsl.Span{Start: title.End, End: box.opener.End}, "")
	}
}

func (c *callout) element() string {
	if c.fold != "" {
		return "details"
	}
	return "aside"
}

func (calloutParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	d, box := context.Get(documentKey).(*Document), node.(*callout)
	_, before := reader.Position()
	continues := box.continues(reader, context)
	_, after := reader.Position()
	if after.Start > before.Start && before.Start >= box.end {
		d.lower(dsl.Span{Start: before.Start, End: after.Start}, strings.Repeat(" ", max(after.Padding-before.Padding, 0)))
	}
	if line := d.trim(dsl.Span{Start: before.Start, End: before.Stop}, ""); line.End > line.Start && (continues || after.Start > before.Start) {
		box.end = max(box.end, line.End, after.Start)
	}
	if !continues {
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

func (calloutParser) Close(node ast.Node, _ text.Reader, context parser.Context) {
	d, box := context.Get(documentKey).(*Document), node.(*callout)
	box.end = max(box.end, d.trim(extent(box), "").End) // a paragraph may run on without the box's marks
	if box.colons {
		d.endColonBox(box)
	}
	if d.lowerOpener(box); box.frameless {
		d.insert(box.end, newLine(box))
	} else {
		d.insert(box.end, newParagraph(box)+"</"+box.element()+">"+newLine(box))
	}
	if box.lenient {
		d.lenient = append(d.lenient, dsl.Span{Start: box.Pos(), End: box.end})
	}
}

// group returns the span of a group of a match that starts at an offset. One that took no part is empty.
func group(match []int, n, at int) dsl.Span {
	if match[2*n] < 0 {
		return dsl.Span{Start: at + match[1], End: at + match[1]}
	}
	return dsl.Span{Start: at + match[2*n], End: at + match[2*n+1]}
}

// capitalised makes a title of a key or a sort of callout.
func capitalised(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToTitle(first)) + strings.NewReplacer("-", " ", "_", " ").Replace(name[size:])
}

var (
	quotedStart = lazy.Regexp(`^>[ \t]*\[!([\pL\pN_ -]*[\pL\pN])(?:\|[^\]]*)?\]([-+]?)([^(\[].*)?$`)
	quotation   = parser.NewBlockquoteParser()
)

// quotedCallout reads Obsidian's and GitHub's "> [!tip]- Title".
func (d *Document) quotedCallout(line dsl.Span) *callout {
	match := quotedStart.FindStringSubmatchIndex(d.Slice(line))
	if match == nil {
		return nil
	}
	sort := strings.ReplaceAll(strings.TrimSpace(d.Slice(group(match, 1, line.Start))), " ", "-")
	return &callout{
		sort: sort, untitled: capitalised(strings.ToLower(sort)),
		fold: d.Slice(group(match, 2, line.Start)), title: group(match, 3, line.Start),
		continues: func(reader text.Reader, _ parser.Context) bool {
			return quotation.Continue(nil, reader, nil)&parser.Continue != 0
		},
	}
}

var (
	admonitionStart = lazy.Regexp(`^(!!!|\?\?\?\+?|===[!+]?) ?([\pL\pN_-]*)(?: +inline(?: +end)?)?:? *(?:(?:[\w-]+ +)*"(.*)"|(.*))$`)
	indentedLine    = lazy.Regexp(`^(?:[ \t>]*\n)+[ >]*(?:    |\t)`)
)

// admonition reads MkDocs' `!!! tip "Title"`, which folds with ??? or ???+, and its tabs, `=== "Title"`.
func (d *Document) admonition(line dsl.Span) *callout {
	match := admonitionStart.FindStringSubmatchIndex(d.Slice(line))
	if match == nil {
		return nil
	}
	marks, quoted := d.Slice(group(match, 1, line.Start)), match[6] >= 0
	box := &callout{sort: d.Slice(group(match, 2, line.Start)), lenient: true, continues: takeIndent}
	if marks[0] == '=' && box.sort == "" && quoted {
		box.sort = "tab"
	} else if marks[0] == '=' || box.sort == "" {
		return nil
	}
	if !quoted && !indentedLine.MatchString(d.Text[line.End:]) {
		return nil // somebody is shouting
	}
	box.fold = map[string]string{"???": "-", "???+": "+"}[marks]
	if box.title = group(match, 3, line.Start); !quoted {
		box.title = group(match, 4, line.Start)
	}
	if !quoted || box.fold != "" {
		box.untitled = capitalised(strings.ToLower(box.sort))
	}
	return box
}

func takeIndent(reader text.Reader, _ parser.Context) bool {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		return true
	}
	length, padding := util.IndentPosition(line, reader.LineOffset(), 4)
	if length >= 0 {
		reader.AdvanceAndSetPadding(length, padding)
	}
	return length >= 0
}

var (
	fencedStart   = lazy.Regexp("^(```+|~~~+) *ad-([\\w-]+)$")
	fencedSetting = lazy.Regexp(`^[ \t]*\n[ \t>]*(title|collapse|icon|color):(.*)`)
)

// fencedCallout reads the "```ad-tip" of Obsidian's Admonition plugin.
func (d *Document) fencedCallout(line dsl.Span) *callout {
	start := fencedStart.FindStringSubmatch(d.Slice(line))
	if start == nil {
		return nil
	}
	box := &callout{sort: start[2], untitled: capitalised(start[2]), lenient: true, end: line.End}
	for match := fencedSetting.FindStringSubmatchIndex(d.Text[box.end:]); match != nil; {
		switch key, value := d.Slice(group(match, 1, box.end)), d.trim(group(match, 2, box.end), ""); key {
		case "title":
			box.title = value
		case "collapse":
			box.fold = map[string]string{"": "-", "true": "-", "close": "-", "closed": "-", "open": "+"}[d.Slice(value)]
		}
		box.end += match[1]
		match = fencedSetting.FindStringSubmatchIndex(d.Text[box.end:])
	}
	settings := box.end
	box.continues = func(reader text.Reader, _ parser.Context) bool {
		line, segment := reader.PeekLine()
		words := strings.TrimSpace(string(line))
		closes := strings.HasPrefix(words, start[1]) && strings.Trim(words, start[1][:1]) == ""
		if closes || segment.Start < settings {
			reader.AdvanceToEOL()
		}
		return !closes
	}
	return box
}
