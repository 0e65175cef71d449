// Package md reads a manuscript in Markdown, as typed or as Google Docs
// downloads it.
package md

import (
	"bytes"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

type reader struct {
	document.Manuscript
	source []byte
	// indexed tells the line of an offset in source.
	indexed *dsl.Source
	beside  fs.FS
	// embedded has the data URLs, which are taken out of the source before parsing.
	embedded []string
}

var (
	frontMatter  = lazy.Regexp(`\A---\n(?:[\w-]+:.*\n(?:[ \t-].*\n)*?)+(?:---|\.\.\.)\n`)
	titleKey     = lazy.Regexp(`(?m)^title: *["']?(.*?)["']? *$`)
	anchorMark   = lazy.Regexp(` *\{#([^\s{}]+)\}$`)
	commentStart = lazy.Regexp(`%%|<!--`)
	dataURL      = lazy.Regexp(`data:image/[\w.+-]+;base64,[A-Za-z0-9+/=]+`)
)

// parser leaves tables to this package, since goldmark drops the cells that a header lacks.
var parser = markdown.NewParser(markdown.All &^ markdown.Tables)

// Read reads source, whose lines end in "\n". It looks for images that are not
// embedded in beside, the manuscript's folder, which may be nil.
func Read(source string, beside fs.FS) (*document.Manuscript, error) {
	r := &reader{beside: beside}
	r.Images, r.Footnotes = map[string][]byte{}, map[string]document.Text{}
	if matter := frontMatter.FindString(source); matter != "" {
		if title := titleKey.FindStringSubmatch(matter); title != nil {
			r.Title = title[1]
		}
		r.Notef(1, "the settings between the --- lines are left out")
		source = strings.Repeat("\n", strings.Count(matter, "\n")) + source[len(matter):]
	}
	r.source = []byte(dataURL.ReplaceAllStringFunc(source, func(url string) string {
		r.embedded = append(r.embedded, url)
		return embeddedScheme + strconv.Itoa(len(r.embedded)-1)
	}))
	if len(r.source) > document.MaxText {
		return nil, document.ErrTooLong
	}
	// A chapter's limits are what keeps goldmark quick.
	chapter := dialect.ParseChapter(dsl.NewSource("", string(r.source)))
	for _, found := range chapter.Diagnostics {
		if found.Code == "limit" {
			return nil, fmt.Errorf("line %d: %s: %s", found.Line, found.Message, found.Hint)
		}
	}
	r.dropComments(chapter.Text)
	r.indexed = dsl.NewSource("", string(r.source))
	r.children(parser.Parse(text.NewReader(r.source)), document.Block{})
	return &r.Manuscript, nil
}

// dropComments takes out each comment, but for its line ends. A chapter's text
// has those blanked, and not the same signs in code or after a backslash.
func (r *reader) dropComments(blanked string) {
	var kept []byte
	done := 0
	for _, at := range commentStart.FindAllIndex(r.source, -1) {
		if at[0] < done || blanked[at[0]] == r.source[at[0]] {
			continue
		}
		closer := map[byte]string{'%': "%%", '<': "-->"}[r.source[at[0]]]
		inside, after, _ := bytes.Cut(r.source[at[1]:], []byte(closer))
		kept = append(append(kept, r.source[done:at[0]]...), bytes.Repeat([]byte("\n"), bytes.Count(inside, []byte("\n")))...)
		done = len(r.source) - len(after)
		r.Notef(0, "comments are left out")
	}
	r.source = append(kept, r.source[done:]...)
}

// children reads the blocks in a node. Each starts as a copy of within.
func (r *reader) children(parent ast.Node, within document.Block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Type() == ast.TypeBlock { // a footnote that ends in no paragraph has its link back here
			r.block(node, within)
		}
		within.Marker = ""
	}
}

func (r *reader) block(node ast.Node, block document.Block) {
	if node.Lines().Len() > 0 {
		block.Line, _ = r.indexed.Line(node.Lines().At(0).Start)
	}
	switch node := node.(type) {
	case *ast.Heading:
		r.heading(node, block)
	case *ast.Paragraph, *ast.TextBlock:
		r.paragraph(node, block)
	case *ast.List:
		block.Depth++
		number := node.Start
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			if block.Marker = document.Bullet; node.IsOrdered() {
				block.Marker = strconv.Itoa(number) + "."
			}
			r.children(item, block)
			number++
		}
	case *ast.Blockquote:
		block.Quoted = true
		r.children(node, block)
	case *ast.ThematicBreak:
		r.Blocks = append(r.Blocks, document.Block{Shape: document.Rule})
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		block.Shape, block.Text = document.Code, document.Plain(string(bytes.TrimRight(node.Lines().Value(r.source), "\n")))
		r.Blocks = append(r.Blocks, block)
	case *ast.HTMLBlock:
		raw := string(node.Lines().Value(r.source))
		if node.HasClosure() {
			raw += string(node.ClosureLine.Value(r.source))
		}
		if raw = strings.TrimSpace(raw); raw != "" {
			block.Shape, block.Text = document.Markdown, r.html(raw, block.Line, document.Style{})
			r.Blocks = append(r.Blocks, block)
		}
	case *extast.Footnote:
		before := len(r.Blocks)
		r.children(node, document.Block{})
		key := strconv.Itoa(node.Index)
		for _, part := range r.Blocks[before:] {
			r.Footnotes[key] = append(append(r.Footnotes[key], part.Words()...), document.Span{Text: " "})
		}
		r.Blocks = r.Blocks[:before]
	default:
		r.children(node, block)
	}
}

func (r *reader) heading(node *ast.Heading, block document.Block) {
	for _, line := range r.lines(node, block.Line) {
		block.Text = append(append(block.Text, line.text...), document.Span{Text: " "})
	}
	block.Text = block.Text.Tidy()
	title := block.Text.String()
	if mark := anchorMark.FindStringSubmatchIndex(title); mark != nil {
		block.Text, _ = block.Text.Cut(mark[0])
		block.Anchors = []string{title[mark[2]:mark[3]]}
	}
	r.Blocks = append(r.Blocks, document.Block{
		Shape: document.Heading, Level: node.Level, Text: block.Text, Anchors: block.Anchors, Line: block.Line,
	})
}

func (r *reader) paragraph(node ast.Node, block document.Block) {
	lines := r.lines(node, block.Line)
	for at, line := range lines {
		switch last := len(r.Blocks) - 1; {
		case at+1 < len(lines) && isDelimiterRow(lines[at+1].text.String()):
			r.table(lines[at:], block)
			return
		case line.join == document.Wrapped && wraps(lines[at-1].text.String(), line.text.String()):
			r.Blocks[last].Text = append(append(r.Blocks[last].Text, document.Span{Text: " "}), line.text...)
		default:
			block.Text, block.Join = line.text, line.join
			r.Blocks = append(r.Blocks, block)
		}
		block.Marker = ""
		block.Line++
	}
}

var labelOrBullet = lazy.Regexp(`^(?:\p{Lu}[\pL ]{0,30}: |• )`)

// wraps reports whether a line ended only for want of room, and not because the
// next one says something else.
func wraps(above, line string) bool {
	const narrowest = 50
	word, _, _ := strings.Cut(line, " ")
	return len(above)+len(word) >= narrowest && !labelOrBullet.MatchString(line)
}

func isDelimiterRow(line string) bool {
	return strings.Contains(line, cellEnd) && strings.Contains(line, "-") && strings.Trim(line, cellEnd+":- \t") == ""
}

func (r *reader) table(lines []line, block document.Block) {
	table := document.Block{Shape: document.Table, Line: block.Line}
	for at, line := range lines {
		if at == 1 {
			continue
		}
		cells := line.text.Split(cellEnd)
		if len(cells) > 1 && cells[0].Tidy() == nil {
			cells = cells[1:]
		}
		if last := len(cells) - 1; last > 0 && cells[last].Tidy() == nil {
			cells = cells[:last]
		}
		table.Rows = append(table.Rows, cells)
	}
	r.Blocks = append(r.Blocks, table)
}
