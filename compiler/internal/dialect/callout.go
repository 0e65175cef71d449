package dialect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
)

// A callout is a box of blocks, in any dialect. It becomes an <aside> that starts with its title in <b> or, if it folds, <details>.
type callout struct {
	ast.BaseBlock
	sort string
	// classes has what else its first line says of it, as a list of attributes.
	classes string
	// title is as written, and untitled is what stands for an empty one.
	title    dsl.Span
	untitled string
	// fold is "-" if the box starts folded, and "+" if it starts open.
	fold string
	// continues takes the box's own marks off a line, and reports whether it belongs to the box.
	continues func(reader text.Reader, context parser.Context) bool
	// lenient says that plain Markdown would show its lines as code.
	lenient bool
	// fence is ":::" or "///" if it stands between two such lines, and closed says that the second has come.
	fence  string
	closed bool
	// textStart is there if its text starts on its first line.
	textStart int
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
	if box.textStart > 0 {
		box.opener.End = box.textStart
		reader.Advance(box.textStart - segment.Start + segment.Padding)
		return box, parser.HasChildren
	} else if box.title.Start < box.title.End {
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
	label := ""
	if word := d.concealmentOf(box.asElement()).secret; word != "" {
		box.sort, box.untitled, box.frameless = secretSort, secretTitle(word), false
		label = box.untitled + ": "
	}
	before, after := "<"+box.tagName()+` data-callout="`+strings.ToLower(box.sort)+`"`, ""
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
	case box.textStart > 0:
		before, after = before+">", strings.TrimSuffix(newParagraph(box), newLine(box))
	default:
		before += ">"
	}
	if !titled {
		title, before = dsl.Span{Start: box.opener.End, End: box.opener.End}, before+box.untitled
	} else {
		before += label
	}
	d.lower(dsl.Span{Start: box.opener.Start, End: title.Start}, before)
	d.insert(title.End, after+newLine(box))
	if box.opener.End > title.End {
		d.lower(dsl.Span{Start: title.End, End: box.opener.End}, "")
	}
}

// asElement describes the box as Obsidian's and MkDocs' styles would select it.
func (c *callout) asElement() element {
	e := listedElement("callout admonition " + c.classes)
	e.attributes["data-callout"] = strings.ToLower(c.sort)
	if !strings.EqualFold(c.sort, secretSort) { // which the book may say is no secret
		e.addClass(c.sort)
	}
	return e
}

func (c *callout) tagName() string {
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
	line := d.trim(dsl.Span{Start: before.Start, End: before.Stop}, "")
	if line.End > line.Start && (continues || after.Start > before.Start) {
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
	if box.fence != "" {
		d.endFencedBox(box)
	}
	if d.lowerOpener(box); box.frameless {
		d.insert(box.end, newLine(box))
	} else {
		d.insert(box.end, newParagraph(box)+"</"+box.tagName()+">"+newLine(box))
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
