package search_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/site/internal/search"
	"github.com/rulewright/rulewright/site/internal/search/searchtest"
	"github.com/rulewright/rulewright/themes"
)

// built renders a book into a new folder, and returns that and the book's index.
func built(t testing.TB, book *schema.Book) (string, *site.Index) {
	t.Helper()
	index, err := site.NewIndex(book, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = index.Close() })
	dir := t.TempDir()
	if err := site.Render(book, site.Options{Theme: themes.Default(), Index: index}, browsertest.Writer(dir)); err != nil {
		t.Fatal(err)
	}
	return dir, index
}

func openPage(t testing.TB, dir, page string) *browsertest.Tab {
	t.Helper()
	tab := browsertest.Open(t, browsertest.FileURL(dir)+"/")
	tab.Go(page)
	return tab
}

// inBrowser calls a JavaScript function with each input.
func inBrowser[T any](t testing.TB, tab *browsertest.Tab, function string, inputs []string) []T {
	t.Helper()
	list, err := json.Marshal(inputs)
	if err != nil {
		t.Fatal(err)
	}
	return browsertest.Eval[[]T](tab, fmt.Sprintf(`(async () => {
		const results = [];
		for (const input of %s) results.push(await (%s)(input));
		return results;
	})()`, list, function))
}

// compare holds the browser to Go: the same hits in the same order with the same
// first row and snippet, or the same message.
func compare(t *testing.T, tab *browsertest.Tab, index *site.Index, queries []string) {
	t.Helper()
	const mostForWords = 10
	answers := inBrowser[[]string](t, tab, fmt.Sprintf(`(query) => RulewrightSearch.search(query).then(async (result) => {
		const docs = query.includes(":") ? result.docs : result.docs.slice(0, %d);
		const records = await Promise.all(docs.map(RulewrightSearch.record));
		const first = records.slice(0, 1).flatMap((r) =>
			[r.name, r.url, r.statLine, ...Object.values(RulewrightSearch.excerpt(r, result.inText)), String(result.partial)]);
		return [...first, ...records.map((r) => r.id)];
	}, (error) => [error.message])`, mostForWords), queries)
	for i, query := range queries {
		limit := mostForWords
		if strings.Contains(query, ":") {
			limit = 0
		}
		hits, err := index.Search(query, limit)
		var want []string
		if err != nil {
			want = []string{err.Error()}
		}
		for n, hit := range hits {
			if n == 0 {
				want = []string{hit.Name, hit.URL, hit.StatLine, hit.Row, hit.Snippet, fmt.Sprint(hit.Partial)}
			}
			want = append(want, hit.ID)
		}
		if !slices.Equal(answers[i], want) {
			t.Errorf("%q:\nbrowser %q\n     Go %q", query, answers[i], want)
		}
	}
}

// queriesFor makes up what a reader of the book might type, from about that many of its entries.
func queriesFor(book *schema.Book, entries int) []string {
	random := rand.New(rand.NewPCG(3, 4))
	all := slices.Collect(book.All())
	queries := append(slices.Sorted(maps.Keys(book.Info.Synonyms)), "nosuchfield:1")
	for _, table := range book.Tables {
		if len(table.Rows) > 0 {
			row := table.Rows[random.IntN(len(table.Rows))]
			queries = append(queries, "kind:table "+row[random.IntN(len(row))])
		}
	}
	for _, n := range random.Perm(len(all))[:min(entries, len(all))] {
		entry := all[n]
		name := []rune(entry.Name)
		at := random.IntN(len(name))
		words := append(strings.Fields(entry.Text), entry.Name)
		from := random.IntN(len(words))
		queries = append(queries, entry.Name, string(name[:at+1]), string(name[:at])+string(name[at+1:]),
			words[from], words[from]+"ing", strings.Join(words[from:min(from+3, len(words))], " "))
		var begun []string
		for _, word := range strings.Fields(entry.Name) {
			begun = append(begun, string([]rune(word)[:1+random.IntN(len([]rune(word)))]))
		}
		queries = append(queries, strings.Join(begun, " "), string(name[:at/2])+string(name[at/2+1:max(at, at/2+1)]),
			"how do i "+words[from], words[from]+" "+all[n/2].Name, entry.Name+" -"+words[from])
		fields := slices.Sorted(maps.Keys(entry.Fields))
		if len(fields) == 0 {
			continue
		}
		field := fields[random.IntN(len(fields))]
		value := entry.Fields[field]
		if phrase, ok := value.(schema.Phrase); ok {
			value = phrase.Text
		}
		queries = append(queries, fmt.Sprintf(`%s:"%v"`, field, value), fmt.Sprintf("%s:<=%v", field, value),
			fmt.Sprintf(`kind:%s -%s:"%v" %s`, entry.Kind(), field, value, words[from]))
	}
	return queries
}

func TestBrowserAnswersAsGoDoes(t *testing.T) {
	book := searchtest.Lantern()
	dir, index := built(t, book)
	queries := slices.Concat(queriesFor(book, 100), slices.Collect(maps.Keys(searchtest.First)),
		slices.Collect(maps.Keys(searchtest.All)), slices.Collect(maps.Keys(searchtest.Refused)))
	random := rand.New(rand.NewPCG(5, 6))
	pieces := []string{
		"oil", "circle", "lasts", "moth", "first", "lm", "3", ":", ": ", "<", "=", "-", ",", `"`, " ", " ", "1", "/", "\u00a0", "ʼ",
	}
	for range 1000 {
		query := ""
		for range 1 + random.IntN(7) {
			query += pieces[random.IntN(len(pieces))]
		}
		queries = append(queries, query)
	}
	tab := openPage(t, dir, "site/charm/moth-call.html")
	compare(t, tab, index, queries)
	tab.Go("rulebook.html")
	compare(t, tab, index, queries)
}

func TestBrowserAnswersAsGoDoesAcrossShards(t *testing.T) {
	browsertest.Slow(t)
	book := searchtest.Generated(2600) // more than one batch
	dir, index := built(t, book)
	compare(t, openPage(t, dir, "site/index.html"), index, queriesFor(book, 25))
}

func TestBrowserReadsWordsAsGoDoes(t *testing.T) {
	dir, _ := built(t, searchtest.Empty())
	tab := openPage(t, dir, "site/index.html")
	random := rand.New(rand.NewPCG(7, 8))
	pick := func(from []string) string { return from[random.IntN(len(from))] }

	roots := strings.Fields("a y sk t d ag hop fit yay say cr ow gener commun arsen inn proc lux sens rel condit geol ear fall ox bl")
	endings := strings.Fields(`s es ss us ies ied ed eed ing ly y e l li at iz bl tional enci anci abli entli izer ization ational ation
		ator alism aliti alli ful ness ousli ous ive iviti biliti ogi lessli alize icate iciti ical ative al ance ence er ic able ible
		ant ement ment ent ism ate iti ize ion`)
	var words []string
	for range 20_000 {
		word := pick(roots)
		for range random.IntN(4) {
			word += pick(endings)
		}
		words = append(words, word)
	}
	for i, stem := range inBrowser[string](t, tab, "RulewrightSearch.english", words) {
		if want := search.StemOf(words[i], "en"); stem != want {
			t.Fatalf("%s: the browser's stem is %s, bleve's %s", words[i], stem, want)
		}
	}

	letters := strings.Split("aZ9 -'’ʼ`éÉßẞİıøÆΣςάйЙёи½²ﬁＡ™氷のガｶﾞーก้한ᄒिकَشׁ𝐀😀\u0301\u0306\u00ad\u200d\ufe0f", "")
	var texts []string
	for range 5_000 {
		text := ""
		for range 1 + random.IntN(6) {
			text += pick(letters)
		}
		texts = append(texts, text)
	}
	for i, folded := range inBrowser[[]string](t, tab, "RulewrightSearch.folded", texts) {
		if want := search.FoldedWords(texts[i]); !slices.Equal(folded, want) {
			t.Fatalf("%+q: the browser reads %+q, Go %+q", texts[i], folded, want)
		}
	}
}
