// Package tool reads the settings of the other tools that a book may be kept for, one file for each:
// which of its files they would not publish, what they call it, and in what order they have its pages.
package tool

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/markdown"
)

// A Folder is one of a book's, in which a tool may keep its settings.
type Folder struct {
	// Path is within the book, and Names has what the folder holds.
	Path  string
	Names []string
	// Read returns a file by its path within the book. It returns nil if there is none, or if it has reported why not.
	Read     func(name string) *dsl.Source
	Problems *report.List
	// Parent is there for a book's own folder if it is called docs. It is the folder that holds the book.
	Parent *Folder
}

func (f Folder) holds(name string) bool { return slices.Contains(f.Names, name) }

// first returns the first of some names that the folder holds, or "".
func (f Folder) first(names ...string) string {
	if i := slices.IndexFunc(names, f.holds); i >= 0 {
		return names[i]
	}
	return ""
}

// A Tool is what one tool's settings say of the files in their folder.
type Tool struct {
	// Name is the tool's, and File the path of its settings within the book.
	Name, File                   string
	Title, Description, Language string
	// Pages is the path of the folder that holds the pages, or "". Outline is their order, if the tool states one.
	Pages   string
	Outline []*Item
	// OutlineNote is the path of the note that has the outline and is no page itself, or "".
	OutlineNote string
	// Label and Position are the title of the tool's folder, and its place among its neighbours.
	Label, Position string

	folder string
	// hides says why the tool does not publish a file, or returns "". Its argument is a path from the folder, as [Fold] gives it.
	hides func(name string) string
	// hidesNote is hides for what goes by the notes' front matter.
	hidesNote func(name string, notes Notes) string
	// ignored is there for git.
	ignored *ignoreList
	// guessed says that no file of settings was found, so that one in a folder above comes first.
	guessed bool
}

// Notes has the notes that were read, by their paths within the book as [Fold] gives them.
type Notes map[string]*dialect.Document

// Find returns the tools that have a say in a folder: those of the folders above it, and its own.
func Find(folder Folder, above []*Tool) []*Tool {
	tools := withGit(folder, above)
	for _, find := range []func(Folder) *Tool{jekyll, mkDocs, hugo, obsidian, summary, docsify, docusaurus} {
		found := find(folder)
		if found != nil && !(found.guessed && slices.ContainsFunc(tools, func(t *Tool) bool { return t.Name == found.Name })) {
			tools = append(slices.Clip(tools), found)
		}
	}
	return tools
}

func newTool(name string, folder Folder, file string) *Tool {
	return &Tool{Name: name, File: path.Join(folder.Path, file), folder: Fold(folder.Path), hides: func(string) string { return "" }}
}

// Hides says why the tool does not publish a file of its folder, whatever the file holds. It returns "" if the tool does.
func (t *Tool) Hides(name string) string {
	within, _ := under(t.folder, Fold(name))
	return t.hides(within)
}

// HidesNote says why the tool does not publish a file, by its front matter or that of the pages above it, or returns "".
func (t *Tool) HidesNote(name string, notes Notes) string {
	if within, ok := under(t.folder, Fold(name)); ok && t.hidesNote != nil {
		return t.hidesNote(within, notes)
	}
	return ""
}

// Fold returns a path in the form in which paths are compared. The disks that most writers have ignore letter case.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// clean returns a path that a setting gives, in the form of [Fold].
func clean(name string) string { return path.Join(".", Fold(strings.ReplaceAll(name, `\`, "/"))) }

// under returns the path from a folder to a file, if the folder holds it.
func under(folder, name string) (string, bool) {
	if folder == "." {
		return name, true
	}
	return strings.CutPrefix(name, folder+"/")
}

// outside is why a file is not published that lies outside a tool's folder of pages. A page may show a picture from there.
func outside(folder, name string) string {
	if markdown.IsFile(name) {
		return "it is outside the folder " + report.Quote(folder)
	}
	return ""
}
