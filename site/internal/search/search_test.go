package search_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/search"
	"github.com/rulewright/rulewright/site/internal/search/searchtest"
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

func newIndex(t testing.TB, book *schema.Book) *search.Index {
	t.Helper()
	index := search.Start(book, "", nil)
	if err := index.Wait(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = index.Close() })
	return index
}

// saved writes a book's index to a folder, and returns the folder.
func saved(t *testing.T, book *schema.Book) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "index")
	index := search.Start(book, dir, nil)
	if err := index.Wait(); err != nil {
		t.Fatal(err)
	}
	if err := index.Close(); err != nil {
		t.Fatal(err)
	}
	// A build moves its finished index into place.
	if err := os.Rename(dir, dir+".bleve"); err != nil {
		t.Fatal(err)
	}
	return dir + ".bleve"
}

func names(hits []search.Hit) (all []string) {
	for _, hit := range hits {
		all = append(all, hit.Name)
	}
	return all
}

func TestQueries(t *testing.T) {
	opened, err := search.Open(saved(t, searchtest.Lantern()))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	for name, index := range map[string]*search.Index{"memory": newIndex(t, searchtest.Lantern()), "disk": opened} {
		t.Run(name, func(t *testing.T) {
			for query, want := range searchtest.First {
				if hits, err := index.Search(query, 1); err != nil || !slices.Equal(names(hits), []string{want}) {
					t.Errorf("%q: got %q, %v; want %q", query, names(hits), err, want)
				}
			}
			for query, want := range searchtest.All {
				if hits, err := index.Search(query, 0); err != nil || !slices.Equal(names(hits), want) {
					t.Errorf("%q: got %q, %v; want %q", query, names(hits), err, want)
				}
			}
			for query, want := range searchtest.Refused {
				if _, err := index.Search(query, 0); err == nil || err.Error() != want {
					t.Errorf("%q: got error %v; want %s", query, err, want)
				}
			}
		})
	}
}

func TestHits(t *testing.T) {
	index := newIndex(t, searchtest.Lantern())
	for query, want := range map[string]search.Hit{
		"wickfire": {
			ID: "charm/wickfire", Name: "Wickfire", URL: "charm/wickfire.html", Kind: "charm",
			StatLine: "Second · 4 LM · Room · 300 minutes", Snippet: "A wick is petrified and deals 2d6. See Moth Call.",
		},
		"dr 1/2": {
			ID: "beast/soot-hound", Name: "Soot Hound", URL: "beast/soot-hound.html", Kind: "beast",
			StatLine: "Danger 1/2 · 9 drops a day", Snippet: "It hunts by smell. Habits: Sleeps in chimneys.",
		},
		"regain": {
			ID: "chapter/night#resting", Name: "Resting", URL: "chapter/night.html#resting", Kind: "section",
			StatLine: "The Night",
			Snippet:  "…for there is little of it to be had on the road. Long watch — eight hours. Regain all your oil. Nap. Regain one drop.",
		},
		"flint pence": {
			ID: "table/wares", Name: "Wares", URL: "chapter/night.html#prices", Kind: "table",
			StatLine: "The Night › Resting › Prices", Snippet: "Flint · 2", Row: "Flint · 2",
		},
		"pence": {
			ID: "table/wares", Name: "Wares", URL: "chapter/night.html#prices", Kind: "table", StatLine: "The Night › Resting › Prices",
			Snippet: "Ware · Pence; Beeswax · 4; Jar 0 · 7; Jar 1 · 7; Jar 2 · 7; Jar 3 · 7; Jar 4 · 7; Jar 5 · 7; Jar 6…",
		},
		"splash qqqzzz": {
			ID: "charm/douse", Name: "Douse", URL: "charm/douse.html", Kind: "charm",
			StatLine: "First · 1 LM · Touch · 1 minute", Snippet: "A splash.", Partial: true,
		},
	} {
		if hits, err := index.Search(query, 1); err != nil || !slices.Equal(hits, []search.Hit{want}) {
			t.Errorf("%q: got %+v, %v\nwant %+v", query, hits, err, want)
		}
	}
}

func TestLongQueriesAreRefused(t *testing.T) {
	index := newIndex(t, searchtest.Lantern())
	for _, query := range []string{strings.Repeat("a", 1<<20), strings.Repeat("a ", 33)} {
		if _, err := index.Search(query, 1); err == nil || !strings.Contains(err.Error(), "at most") {
			t.Errorf("%d bytes: got error %v", len(query), err)
		}
	}
}

func TestAnyQueryGivesDistinctHitsOrAMessage(t *testing.T) {
	index := newIndex(t, searchtest.Lantern())
	pieces := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
		"oil", "circle", "lasts", "moth", ":", "<", "=", "-", ",", `"`, " ", "1", "/", "\xff", "\n", "ʼ",
	}))
	rapid.Check(t, func(t *rapid.T) {
		hits, err := index.Search(strings.Join(rapid.SliceOf(pieces).Draw(t, "query"), ""), 0)
		if err != nil && len(hits) > 0 {
			t.Fatalf("both %v and %v", hits, err)
		}
		for i, hit := range hits {
			if slices.Contains(hits[:i], hit) {
				t.Fatalf("%s is found twice", hit.ID)
			}
		}
	})
}

func TestABookWithNothingInIt(t *testing.T) {
	index, err := search.Open(saved(t, searchtest.Empty()))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = index.Close() }()
	if hits, err := index.Search("moth oil:1", 0); err != nil || len(hits) > 0 {
		t.Errorf("got %v, %v", hits, err)
	}
	if scripts, err := index.Scripts(searchtest.Empty()); err != nil || scripts["catalog.js"] == nil {
		t.Errorf("got %d scripts, %v", len(scripts), err)
	}
}

func TestAnOpenedIndexGivesTheSameScripts(t *testing.T) {
	book := searchtest.Lantern()
	index, err := search.Open(saved(t, book))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = index.Close() }()
	if scripts, err := index.Scripts(book); err != nil || !maps.EqualFunc(scripts, scriptsOf(t, book), bytes.Equal) {
		t.Errorf("got other scripts, and %v", err)
	}
}

func TestAFolderThatCannotBeMadeIsAnError(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := search.Start(searchtest.Generated(6000), filepath.Join(file, "index"), nil).Wait(); err == nil {
		t.Error("an index was made within a file")
	}
}

func TestOpenNamesADamagedIndex(t *testing.T) {
	for _, pattern := range []string{"catalog.jsonl", "index_meta.json", "store/root.bolt", "store/*.zap"} {
		for _, size := range []int64{0, 1, 20, 1000} {
			dir := saved(t, searchtest.Lantern())
			files, _ := filepath.Glob(filepath.Join(dir, pattern))
			if err := os.Truncate(files[0], size); err != nil {
				t.Fatal(err)
			}
			if _, err := search.Open(dir); err == nil || !strings.Contains(err.Error(), "build the book again") {
				t.Errorf("%s cut to %d bytes: got error %v", pattern, size, err)
			}
		}
	}
}

func TestSeveralBatchesReopen(t *testing.T) {
	book := searchtest.Generated(6000)
	index, err := search.Open(saved(t, book))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = index.Close() }()
	var want []string
	for entry := range book.All() {
		if entry.Fields["oil"] == 2 {
			want = append(want, entry.Name)
		}
	}
	if hits, err := index.Search("oil:2", 0); err != nil || !slices.Equal(names(hits), want) {
		t.Errorf("got %d hits, %v; want %d", len(hits), err, len(want))
	}
}

func TestSimilar(t *testing.T) {
	index := newIndex(t, searchtest.Lantern())
	draft := &schema.Entry{ID: "charm/rolling-fat", Name: "Rolling Fat", Text: "You *roll* a lump of tallow."}
	if hits, err := index.Similar(draft, 2); err != nil || !slices.Equal(names(hits), []string{"Tallow Ball", "Tolling"}) {
		t.Errorf("got %q, %v", names(hits), err)
	}
	draft.ID = "charm/tallow-ball"
	if hits, err := index.Similar(draft, 1); err != nil || !slices.Equal(names(hits), []string{"Tolling"}) {
		t.Errorf("with an entry's own id: got %q, %v", names(hits), err)
	}
}

func scriptsOf(t *testing.T, book *schema.Book) map[string][]byte {
	t.Helper()
	scripts, err := newIndex(t, book).Scripts(book)
	if err != nil {
		t.Fatal(err)
	}
	return scripts
}

func TestScriptsHoldOnlyDataWhateverTheBookSays(t *testing.T) {
	pieces := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{`"`, `\`, "</script>", "\u2028", "＂", "⑴", "\xff", "a"}))
	rapid.Check(t, func(drawn *rapid.T) {
		book, text := searchtest.Lantern(), strings.Join(rapid.SliceOf(pieces).Draw(drawn, "text"), "")
		for entry := range book.All() {
			entry.Name, entry.Text = text, text
			for field := range entry.Fields {
				entry.Fields[field] = schema.Phrase{Text: text, Value: "x" + text}
			}
		}
		for name, script := range scriptsOf(t, book) {
			_, data, _ := bytes.Cut(script, []byte(strings.TrimSuffix(name, ".js")+"="))
			if bytes.ContainsRune(script, '<') || !json.Valid(bytes.TrimSuffix(data, []byte(";\n"))) {
				drawn.Fatalf("%s is %s", name, script)
			}
		}
	})
}

func TestScriptsChangeOnlyWithTheBook(t *testing.T) {
	book := searchtest.Generated(3000) // more than one batch
	before := scriptsOf(t, book)
	if !maps.EqualFunc(before, scriptsOf(t, book), bytes.Equal) {
		t.Fatal("two builds of one book differ")
	}
	book.Entries["charm"][1500].Text += " Afterthought."
	var changed []string
	for name, script := range scriptsOf(t, book) {
		if !bytes.Equal(script, before[name]) {
			changed = append(changed, name)
		}
	}
	if len(changed) == 0 || len(changed) > 5 {
		t.Errorf("one new word changed %q", changed)
	}
}
