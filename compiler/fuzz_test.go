package compiler_test

import (
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// caseFiles returns the files of the cases that have an extension, without their marks.
func caseFiles(extension string) (texts []string) {
	paths, _ := filepath.Glob("testdata/cases/*.txtar")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		for _, file := range txtar.Parse(data).Files {
			if filepath.Ext(file.Name) == extension {
				texts = append(texts, codeMark.ReplaceAllString(string(file.Data), ""))
			}
		}
	}
	return texts
}

func checkComplete(t *testing.T, diagnostics []dsl.Diagnostic) {
	for _, d := range diagnostics {
		if d.Line < 1 || d.Column < 1 || d.EndColumn < d.Column || d.Message == "" || d.Hint == "" {
			t.Fatalf("incomplete diagnostic %+v", d)
		}
	}
}

// isSampled picks one input in 256, and always the same ones, for the data files, which cost many compilations.
func isSampled(input string) bool { return crc32.ChecksumIEEE([]byte(input))%256 == 0 }

// publishable holds the compiler to its word: a book with no error fits its own schema.
func publishable(t *testing.T, result *compiler.Result) {
	if checkComplete(t, result.Diagnostics); result.Failed() {
		return
	}
	if err := compiler.WriteData(result.Book, compiler.DataOptions{}, func(string, []byte) error { return nil }); err != nil {
		t.Fatal(err)
	}
	written := jsonOf(t, result.Book)
	if read, err := schema.Read(strings.NewReader(written)); err != nil || jsonOf(t, read) != written {
		t.Fatalf("rules.json is not read back as it was written (%v):\n%s", err, written)
	}
}

func FuzzChapter(f *testing.F) {
	// A run costs what its input weighs, so a seed is two sections under their chapter's first line.
	for _, chapter := range caseFiles(".md") {
		sections := strings.Split(chapter, "\n#")
		f.Add(sections[0])
		first, _, _ := strings.Cut(chapter, "\n")
		for two := range slices.Chunk(sections[1:], 2) {
			f.Add(first + "\n\n#" + strings.Join(two, "\n#"))
		}
	}
	// Reading the settings costs more than a short chapter does, so the book is opened once.
	folder, opts := lanternBook(nil)
	books, cache := &load.Chain{Open: opts.Open, Problems: &report.List{}}, &layer.Cache{}
	if err := books.Add(&load.Book{Folder: folder}); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, chapter string) {
		folder["a.md"] = &fstest.MapFile{Data: []byte(chapter)}
		var problems report.List
		stack := layer.Read(books, cache, &problems)
		stack.Check(&problems)
		checkComplete(t, problems.Sorted())
		if isSampled(chapter) {
			publishable(t, compileLantern(t, map[string]string{"a.md": chapter}))
		}
		if slices.ContainsFunc(stack.Top().Chapters, hasOtherSeparators) {
			formatKeeps(t, chapter)
		}
	})
}

func hasOtherSeparators(chapter *outline.Chapter) bool {
	for _, entry := range chapter.Entries {
		for _, line := range entry.Lines {
			if slices.ContainsFunc(line.Separators, func(at dsl.Span) bool { return chapter.Slice(at) != " · " }) {
				return true
			}
		}
	}
	return false
}

func FuzzSystem(f *testing.F) {
	for _, settings := range caseFiles(".toml") {
		f.Add(settings)
	}
	f.Add(string(lanternSystem))
	f.Fuzz(func(t *testing.T, settings string) {
		const chapter = "# Wick\n\n## A · First · 1\nSwift · Kept\n\nDrip 1.\n\n# Heroes\n\n## B\n\nCircle: First\nCharms: A\n"
		own := compileLantern(t, map[string]string{"book.toml": "title = 'Own'", "system.toml": settings, "a.md": chapter})
		publishable(t, own)
		if len(own.Diagnostics) > 0 && own.Diagnostics[0].Code == "toml-syntax" {
			return // it is no TOML under any other name either
		}
		publishable(t, compileLantern(t, map[string]string{"system.toml": settings, "a.md": chapter}))
		publishable(t, compileLantern(t, map[string]string{"book.toml": settings}))
	})
}
