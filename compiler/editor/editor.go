// Package editor answers an editor's questions about a book that has unsaved
// changes. It knows no protocol and changes no file: it returns edits.
//
// Each question names a file of the book itself, by its slash-separated path in
// the book's folder. About any other file, or a place past a file's end, there is
// nothing to say, and that is no error.
package editor

import (
	"io/fs"
	"strings"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/overlay"
	"github.com/rulewright/rulewright/dsl"
)

// The files of a book that are no chapters.
const bookFile, systemFile = "book.toml", "system.toml"

// A Book is a book as it stood when it was opened. It is safe for concurrent use.
type Book struct {
	// Result is the compiled book.
	Result *compiler.Result

	folder fs.FS
	opts   compiler.Options
	stack  layer.Stack
	// top is nil while a mistake in the settings keeps the chapters from being read.
	top      *layer.Layer
	chapters map[string]*outline.Chapter
}

// Open compiles a book, as [compiler.Compile] does. Use [Overlay] for unsaved
// texts, and [compiler.Options.Cache] and [compiler.Options.Earlier] to be quick enough to follow typing.
func Open(folder fs.FS, opts compiler.Options) (*Book, error) {
	result, err := compiler.Compile(folder, opts)
	if err != nil {
		return nil, err
	}
	opts.Earlier, opts.Edited = nil, nil // which hold for no other text that is tried
	b := &Book{Result: result, folder: folder, opts: opts, stack: layer.Of(result), chapters: map[string]*outline.Chapter{}}
	if b.top = b.stack.Top(); b.top != nil {
		for _, chapter := range b.top.Chapters {
			b.chapters[chapter.Path] = chapter
		}
	}
	return b, nil
}

// Has reports whether a file is one that the book reads: a published chapter, or its settings.
func (b *Book) Has(file string) bool {
	return b.chapters[file] != nil || file == bookFile || file == systemFile
}

// Page returns the url of what stands at a place, relative to the site's root, or "".
func (b *Book) Page(file string, at Position) string {
	chapter, offset := b.locate(file, at)
	if chapter == nil {
		return ""
	}
	section := chapter.Sections[chapter.SectionAt(offset)]
	if section.Holds != nil {
		return section.Holds.URL
	}
	return section.URL
}

// locate returns nil for a file that is no chapter, or could not be parsed.
func (b *Book) locate(file string, at Position) (*outline.Chapter, int) {
	chapter := b.chapters[file]
	if chapter == nil || len(chapter.Text) != len(chapter.Source.Text) {
		return nil, 0
	}
	return chapter, offsetOf(chapter.Source.Text, at)
}

// fileOf tells from the name by which diagnostics know a file which book it is in.
func (b *Book) fileOf(label string) Place {
	if b.chapters[label] == nil {
		for _, book := range b.stack.Books {
			if prefix := book.Label("."); book.Prefix != "" && strings.HasPrefix(label, prefix+"/") {
				return Place{Base: book.Name, File: label[len(prefix)+1:]}
			}
		}
	}
	return Place{File: label}
}

func (b *Book) place(source *dsl.Source, span dsl.Span) Place {
	place := b.fileOf(source.File)
	place.Range = rangeOf(source, span)
	return place
}

// extent returns a section's head and text, without the blank lines after them.
func extent(chapter *outline.Chapter, i int) dsl.Span {
	var span dsl.Span
	if i > 0 {
		span.Start = chapter.Sections[i].Head.Start
	}
	span.End = max(span.Start, chapter.SectionEnd(i))
	span.End = span.Start + len(strings.TrimRight(chapter.Source.Text[span.Start:span.End], " \t\n"))
	return span
}

// holds counts a span's end as within it, since a cursor stands there after typing.
func holds(span dsl.Span, offset int) bool { return span.Start <= offset && offset <= span.End }

// Overlay returns a folder in which texts, by their slash-separated paths, stand
// in place of its files or beside them.
func Overlay(folder fs.FS, texts map[string]string) fs.FS {
	files := make(map[string][]byte, len(texts))
	for name, text := range texts {
		files[name] = []byte(text)
	}
	return overlay.New(folder, files)
}
