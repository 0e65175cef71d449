package compiler_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/schema"
)

// hugeFile says that it is larger than any limit.
type hugeFile struct{ fs.FileInfo }

func (hugeFile) Size() int64 { return 1 << 30 }

type withHugeFile struct{ fstest.MapFS }

func (f withHugeFile) Stat(name string) (fs.FileInfo, error) {
	info, err := f.MapFS.Stat(name)
	if name == "huge.json" {
		return hugeFile{info}, err
	}
	return info, err
}

func TestPrevious(t *testing.T) {
	first := &fstest.MapFile{Data: []byte(jsonOf(t, compileLantern(t, nil).Book))}
	const read = ""
	for path, says := range map[string]string{
		"old/first.json":        read,
		`.\old\first.json`:      read,
		"old":                   read,
		"../shelf/first.json":   read,
		"marked.json":           read,
		"dist":                  "the next build into dist overwrites",
		"gone.json":             `there is no file "gone.json"`,
		"../nowhere/first.json": "there is no file",
		"cut.json":              "not a rules.json: line",
		"newer.json":            "a newer Rulewright",
		"huge.json":             "larger than the limit of 128 MB",
	} {
		folder := fstest.MapFS{
			"book.toml": {Data: []byte("title = 'Test'\nprevious = '" + path + "'\n")}, "a.md": {Data: []byte("# A\n")},
			"old/first.json": first, "old/data/rules.json": first, "dist/data/rules.json": first, "huge.json": first,
			"marked.json": {Data: append([]byte("\ufeff"), first.Data...)}, "cut.json": {Data: first.Data[:200]},
			"newer.json": {Data: []byte(`{"format": 99}`)},
		}
		result, err := compiler.Compile(withHugeFile{folder}, compiler.Options{Open: func(_, ref string) (fs.FS, string, error) {
			if ref != "../shelf" {
				return nil, "", fs.ErrNotExist
			}
			return fstest.MapFS{"first.json": first}, ref, nil
		}})
		switch {
		case err != nil || result.Failed():
			t.Errorf("%s: the book does not build: %v", path, err)
		case says == read && (result.Previous == nil || len(result.Diagnostics) > 0):
			t.Errorf("%s is not read: %v", path, result.Diagnostics)
		case says == read:
		case len(result.Diagnostics) != 1 || placeOf(result.Diagnostics[0]) != "book.toml:2:13 bad-previous" ||
			!strings.Contains(result.Diagnostics[0].Message, says):
			t.Errorf("%s: nothing at its line says %q: %v", path, says, result.Diagnostics)
		}
	}
}

func TestAnOldValueIsQuotedOnlyIfAnEntryStillHasIt(t *testing.T) {
	bookOf := func(ranges ...string) *schema.Book {
		book := &schema.Book{Kinds: []schema.Kind{{Name: "charm"}}, Entries: map[string][]*schema.Entry{}}
		for i, text := range ranges {
			entry := &schema.Entry{ID: "charm/" + "abc"[i:i+1], Fields: map[string]any{"range": text}}
			book.Entries["charm"] = append(book.Entries["charm"], entry)
		}
		return book
	}
	quoted := compiler.Quotable(bookOf("Near", "the crypt", "Near"), bookOf("Far", "Far", "Near")).Entries["charm"]
	if common, own := quoted[0].Fields["range"], quoted[1].Fields["range"]; common != "Near" || own != "…" {
		t.Errorf("they were %q and %q", common, own)
	}
}

func TestPrintedLinesAreNoChangeAndNoLeak(t *testing.T) {
	editionOf := func(statLine string) *schema.Book {
		return compileLantern(t, map[string]string{"a.md": "# Wick\n\n## Twin · First · 1\n" + statLine + "\n"}).Book
	}
	now, released := editionOf("Swift · Room"), editionOf("Swift · Room")
	meta := &released.Entries["charm"][0].Meta
	if meta.StatLine != "Swift · Room" {
		t.Fatalf("the stat line is %q", meta.StatLine)
	}
	meta.Head, meta.StatLine = "", "" // as in the first release's rules.json
	if changed := schema.Compare(released, now).Changed; len(changed) > 0 {
		t.Errorf("the changes are %+v", changed)
	}
	quoted := jsonOf(t, compiler.Quotable(editionOf("Swift · Room · until the traitor wakes"), now))
	if strings.Contains(quoted, "traitor") {
		t.Errorf("the earlier edition still has its words: %s", quoted)
	}
}
