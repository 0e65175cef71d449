package main

import (
	"bytes"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// The help has every page of docs/ but those for programmers. These come first, and the rest by name.
var (
	firstPages       = []string{"studio", "writing", "learning", "systems", "glossary", "workshop", "importing", "diagnostics"}
	programmersPages = []string{"architecture", "commands", "data", "editors", "performance", "tools"}
)

// A helpPage is one page of the manual. Its links within the help are #PAGE and #PAGE/HEADING, and its headings' ids help/HEADING.
type helpPage struct {
	Name, Title string
	HTML        template.HTML
}

// Help returns the writer's pages of the manual.
func (b *bundle) Help() (pages []helpPage, err error) {
	files, err := filepath.Glob(filepath.Join(b.root, "docs", "*.md"))
	if err != nil {
		return nil, err
	}
	names := slices.Clone(firstPages)
	for _, file := range files {
		if name := strings.TrimSuffix(filepath.Base(file), ".md"); !slices.Contains(slices.Concat(names, programmersPages), name) {
			names = append(names, name)
		}
	}
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	for _, name := range names {
		source, err := os.ReadFile(filepath.Join(b.root, "docs", name+".md"))
		if err != nil {
			return nil, err
		}
		page := markdown.Parser().Parse(text.NewReader(source))
		fitForHelp(page, name, names)
		var html bytes.Buffer
		if err := markdown.Renderer().Render(&html, source, page); err != nil {
			return nil, err
		}
		title, _, _ := strings.Cut(strings.TrimPrefix(string(source), "# "), "\n")
		pages = append(pages, helpPage{name, title, template.HTML(html.String())})
	}
	return pages, nil
}

// fitForHelp takes out the pictures, and leaves only the words of a link to a file that the help lacks.
func fitForHelp(parent ast.Node, page string, pages []string) {
	for next := parent.FirstChild(); next != nil; {
		node := next
		next = node.NextSibling()
		fitForHelp(node, page, pages)
		switch node := node.(type) {
		case *ast.Image:
			parent.RemoveChild(parent, node)
		case *ast.Heading:
			id, _ := node.AttributeString("id")
			node.SetAttributeString("id", append([]byte("help/"), id.([]byte)...))
		case *ast.Link:
			file, heading, _ := strings.Cut(string(node.Destination), "#")
			if file == "" {
				file = page
			}
			if name := strings.TrimSuffix(file, ".md"); slices.Contains(pages, name) {
				node.Destination = []byte(strings.TrimSuffix("#"+name+"/"+heading, "/"))
			} else if !strings.HasPrefix(file, "https://") {
				for node.HasChildren() {
					parent.InsertBefore(parent, node, node.FirstChild())
				}
				parent.RemoveChild(parent, node)
			}
		}
	}
}
