package compiler_test

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/memfs"
)

var (
	editedBook = flag.String("edited-book", "", "a folder to edit at random, in place of the bundled books")
	editCount  = flag.Int("edits", 8, "how many edits each book gets")
)

// A typist edits a book, and holds each compilation that follows on from the last to a fresh one.
type typist struct {
	*testing.T
	files fstest.MapFS
	opts  compiler.Options
	last  *compiler.Result
	// lastJSON is what the last result was when it was new.
	lastJSON string
}

func newTypist(t *testing.T, files fstest.MapFS, opts compiler.Options) *typist {
	ty := &typist{T: t, files: files, opts: opts}
	opts.Cache = &compiler.Cache{}
	ty.last, _ = compiler.Compile(memfs.New(files), opts)
	if ty.opts.Cache = opts.Cache; ty.last != nil {
		ty.lastJSON = jsonOf(t, ty.last.Book)
	}
	return ty
}

// listWatcher notes whether a folder is listed, as only a whole build does.
type listWatcher struct {
	fs.FS
	listed *bool
}

func (w listWatcher) ReadDir(name string) ([]fs.DirEntry, error) {
	*w.listed = true
	return fs.ReadDir(w.FS, name)
}

// save reports whether the rest of the book was left alone.
func (ty *typist) save(name, text string) (revised bool) {
	ty.Helper()
	was := string(ty.files[name].Data)
	ty.files = maps.Clone(ty.files)
	ty.files[name] = &fstest.MapFile{Data: []byte(text)}
	folder, following, whole, listed := memfs.New(ty.files), ty.opts, ty.opts, false
	following.Earlier, following.Edited, whole.Cache = ty.last, []string{name}, nil
	got, err := compiler.Compile(listWatcher{folder, &listed}, following)
	want, wantErr := compiler.Compile(folder, whole)
	if err != nil || wantErr != nil {
		ty.Fatal(err, wantErr)
	}
	if jsonOf(ty.T, ty.last.Book) != ty.lastJSON {
		ty.Fatalf("an edit to %s changed the earlier result", name)
	}
	ty.last, ty.lastJSON = got, jsonOf(ty.T, got.Book)
	account := func(r *compiler.Result) string {
		all := fmt.Sprint(slices.Sorted(maps.Keys(r.Assets)), r.LeftOut, r.SecretsLeftOut)
		for _, d := range r.Diagnostics {
			all += fmt.Sprintf("\n%#v", d)
		}
		return all
	}
	for _, pair := range [][2]string{{ty.lastJSON, jsonOf(ty.T, want.Book)}, {account(got), account(want)}} {
		if pair[0] != pair[1] {
			ty.Fatalf("the edit of %s from\n%s\nto\n%s\ngives\n%s\nand a fresh build\n%s",
				name, apart(was, text), apart(text, was), apart(pair[0], pair[1]), apart(pair[1], pair[0]))
		}
	}
	if !reflect.DeepEqual(got.Previous, want.Previous) {
		ty.Fatalf("the edit of %s gives another earlier edition than a fresh build", name)
	}
	return !listed
}

// apart returns the stretch of a text where it first differs from another.
func apart(text, other string) string {
	at := 0
	for at < min(len(text), len(other)) && text[at] == other[at] {
		at++
	}
	return text[max(at-200, 0):min(at+200, len(text))]
}

var digits = regexp.MustCompile(`\d+`)

// editAtRandom returns how many of its edits left the rest of the book alone.
func (ty *typist) editAtRandom(edits int) (revised int) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(ty.files)), func(name string) bool {
		return !strings.HasSuffix(name, ".md") || strings.HasPrefix(name, "base")
	})
	random := rand.New(rand.NewPCG(2, uint64(len(names))))
	linesOf := func(name string) []string { return strings.SplitAfter(string(ty.files[name].Data), "\n") }
	for i := 0; i < edits && len(names) > 0 && ty.last != nil; i++ {
		name := names[random.IntN(len(names))]
		lines, others := linesOf(name), linesOf(names[random.IntN(len(names))])
		at := random.IntN(len(lines))
		switch cut := random.IntN(len(lines[at]) + 1); random.IntN(6) {
		case 0:
			lines[at] = ""
		case 1:
			lines[at] += others[random.IntN(len(others))]
		case 2:
			lines[at] = digits.ReplaceAllString(lines[at], fmt.Sprint(random.IntN(20)))
		case 3:
			lines[at] = strings.ToValidUTF8(lines[at][:cut]+"x"+lines[at][cut:], "")
		case 4:
			lines[at] += "\nA new paragraph.\n\n"
		case 5:
			other := strings.TrimSuffix(names[random.IntN(len(names))], ".md")
			lines = append(lines, []string{"\n\n![[" + other + "]]\n", "\n\nSee [[" + other + "]] and [[" + other + "x]].\n"}[random.IntN(2)])
		}
		if ty.save(name, strings.Join(lines, "")) {
			revised++
		}
	}
	return revised
}

func TestAnEditGivesWhatAFreshBuildGives(t *testing.T) {
	revised := 0
	eachCase(t, func(t *testing.T, files map[string]string, _ []string) {
		folder, opts := lanternBook(files)
		revised += newTypist(t, folder, opts).editAtRandom(*editCount)
	})
	if revised < 10**editCount {
		t.Errorf("only %d edits left the rest of their books alone", revised)
	}
}

func TestAnEditToARealBookGivesWhatAFreshBuildGives(t *testing.T) {
	book, _, _ := content.Open("", content.Default)
	if *editedBook != "" {
		book = os.DirFS(*editedBook)
	}
	files := fstest.MapFS{}
	err := fs.WalkDir(book, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{}
			files[name].Data, err = fs.ReadFile(book, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	revised := newTypist(t, files, compiler.Options{Open: content.Open}).editAtRandom(*editCount)
	if t.Logf("%d of %d edits left the rest of the book alone", revised, *editCount); revised < *editCount/3 {
		t.Fail()
	}
}

// Each edit is to a.md, and what it must reach is in b.md.
func TestAnEditReachesWhatShowsIt(t *testing.T) {
	const (
		long  = "The flame leans toward whoever last told a lie within the room, and stays so until they own up to it."
		spark = "# Wick\n\n## Spark · First · 1\n\nAction · Near · instant\n\nIt glows.\n"
	)
	for name, c := range map[string]struct {
		a, b, typed, instead string
		whole                bool
	}{
		"an embed":          {a: spark, b: "![[Spark]]\n", typed: "glows", instead: "gutters"},
		"a quote":           {a: spark, b: "It takes {{Spark.oil}}.\n", typed: "· 1", instead: "· 2"},
		"a whole head":      {a: spark, b: "[[a#Wick#Spark · First · 1]]\n", typed: "· 1", instead: "· 2"},
		"a list":            {a: spark, b: "{{list charm reach:near}}\n", typed: "Near", instead: "Far"},
		"a copy":            {a: spark, b: strings.NewReplacer("Spark", "Glim", "It glows.", long).Replace(spark), typed: "It glows.", instead: long},
		"a comment":         {a: spark, b: "![[Spark]]\n", typed: "It glows.", instead: "%% It glows. %% It is lit."},
		"a table":           {a: "| d4 | x |\n|-|-|\n| 1-4 | y |\n\n^t\n", b: "`dice: [[a#^t]]`\n", typed: "1-4", instead: "1-3"},
		"a name":            {a: spark, b: "See [[Spark]].\n", typed: "Spark", instead: "Ember", whole: true},
		"a heading":         {a: "# A\n\n## Old\n", b: "See [[a#Old]].\n", typed: "Old", instead: "New", whole: true},
		"a note's mark":     {a: "---\ndraft: false\n---\n" + spark, b: "![[Spark]]\n", typed: "false", instead: "true", whole: true},
		"a slipped mark":    {a: "draft: false\n\n" + spark, b: "![[Spark]]\n", typed: "false", instead: "true", whole: true},
		"a picture":         {a: "![](map.svg)\n", b: "Text.\n", typed: "![](map.svg)", instead: "No map.", whole: true},
		"a name in a box":   {a: "> [!secret]\n> ## Lair\n", b: "See [[Lair]].\n", typed: "Lair", instead: "Den", whole: true},
		"a reprint's place": {a: spark, b: spark, typed: "# Wick\n", instead: "# Wick\n\nWords.\n", whole: true},
	} {
		t.Run(name, func(t *testing.T) {
			files, opts := lanternBook(map[string]string{"a.md": c.a, "b.md": c.b, "map.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`})
			ty := newTypist(t, files, opts)
			before := fmt.Sprint(ty.lastJSON, ty.last.Diagnostics)
			for _, text := range []string{strings.Replace(c.a, c.typed, c.instead, 1), c.a} {
				if revised := ty.save("a.md", text); revised == c.whole {
					t.Errorf("the whole book was built: %v", !revised)
				}
				if isBack := fmt.Sprint(ty.lastJSON, ty.last.Diagnostics) == before; isBack != (text == c.a) {
					t.Errorf("with %q, the book is as it first was: %v", text, isBack)
				}
			}
		})
	}
}
