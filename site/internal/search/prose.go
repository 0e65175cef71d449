package search

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// lead is the few words with which a paragraph names what it defines.
var lead = lazy.Regexp(`^([^:.,—–]{2,40}?)(?::| ?—| [-–]) ?\S`)

// maxLead is the most words that a lead has.
const maxLead = 4

// plain returns what a reader sees of Markdown, on one line.
func plain(text string) string { return readProse(markdown.NewText(text), false).String() }

// sectionProse is like plain, but leaves out tables, which are found by
// themselves. It also returns the leads.
func sectionProse(text markdown.Text) (string, []string) {
	p := readProse(text, true)
	return p.String(), p.leads
}

// A prose collects the words of a Markdown text.
type prose struct {
	source, out []byte
	inSection   bool
	leads       []string
	// line is where the current line starts in out, and bold what it opens with in bold.
	line int
	bold string
}

func readProse(text markdown.Text, inSection bool) *prose {
	p := &prose{source: text.Source, out: make([]byte, 0, len(text.Source)+1), inSection: inSection}
	p.read(text.Document)
	return p
}

func (p *prose) String() string { return string(bytes.TrimSpace(p.out)) }

func (p *prose) read(node ast.Node) {
	if node.Type() == ast.TypeBlock {
		p.endLine() // a tag may start a block in the middle of a line
	}
	start := len(p.out)
	switch node := node.(type) {
	case *ast.Text:
		p.writeText(node)
	case *ast.AutoLink:
		p.out = append(p.out, node.Label(p.source)...)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		p.out = append(p.out, bytes.Join(bytes.Fields(node.Lines().Value(p.source)), []byte(" "))...)
	case *extended.Table:
		if p.inSection {
			return
		}
	case *extended.TableCell:
		if node.PreviousSibling() != nil {
			p.out = append(p.out, "· "...)
		}
	}
	opensLine := start == p.line
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		p.read(child)
	}
	if emphasis, ok := node.(*ast.Emphasis); ok && emphasis.Level == 2 && opensLine {
		p.bold = string(p.out[start:])
	}
	if node.Type() == ast.TypeBlock {
		p.endLine()
	}
}

func (p *prose) writeText(node *ast.Text) {
	if text := node.Value(p.source); node.IsRaw() {
		p.out = append(p.out, text...)
	} else {
		p.out = append(p.out, markdown.Unescape(text)...)
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		p.endLine()
	}
}

// endLine notes the line's lead, if it has one.
func (p *prose) endLine() {
	if len(p.out) == p.line {
		return
	}
	if p.inSection {
		const reach = 180 // bytes, for the longest lead and what ends it
		if start := p.out[p.line:min(len(p.out), p.line+reach)]; p.bold == "" && bytes.ContainsAny(start, ":—–-") {
			if m := lead.FindSubmatch(start); m != nil {
				p.bold = string(m[1])
			}
		}
		if p.bold != "" && len(strings.Fields(p.bold)) <= maxLead {
			p.leads = append(p.leads, p.bold)
		}
	}
	p.out = append(p.out, ' ')
	p.line, p.bold = len(p.out), ""
}
