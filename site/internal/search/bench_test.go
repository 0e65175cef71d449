package search_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unicode"

	"github.com/rulewright/rulewright/site/internal/search"
	"github.com/rulewright/rulewright/site/internal/search/searchtest"
)

func BenchmarkBuild(b *testing.B) {
	for _, entries := range []int{2_000, 20_000} {
		book := searchtest.Generated(entries)
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				index := search.Start(book, filepath.Join(b.TempDir(), "index"), nil)
				if err := index.Wait(); err != nil {
					b.Fatal(err)
				}
				scripts, err := index.Scripts(book)
				if err != nil {
					b.Fatal(err)
				}
				if err := index.Close(); err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(scripts)), "files")
			}
		})
	}
}

func BenchmarkSearch(b *testing.B) {
	book := searchtest.Generated(20_000)
	index := newIndex(b, book)
	name := book.Entries["charm"][7].Name
	for _, query := range []string{name, name[:1], name[:3], "x" + name[1:], "circle:first oil:<4"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if hits, err := index.Search(query, 10); err != nil || len(hits) == 0 {
					b.Fatal(hits, err)
				}
			}
		})
	}
}

// BenchmarkBrowser reports, over queries of every sort on a book of 20,000
// entries, the most index that a new page fetches before it shows hits, and the
// time from a keystroke to its hits, fetching included.
func BenchmarkBrowser(b *testing.B) {
	book := searchtest.Generated(20_000)
	dir, _ := built(b, book)
	tab := openPage(b, dir, "site/index.html")
	queries := append(queriesFor(book, 8), "s", "st", "sta", "stan", "minute room first", "circle:second oil:<=4 reach:room lasts:until")
	const answer = `async (query) => {
		const input = document.querySelector("#_search input");
		const start = performance.now();
		input.value = query;
		input.dispatchEvent(new Event("input"));
		await new Promise((resolve) => new MutationObserver((_, observer) => resolve(observer.disconnect()))
			.observe(document.querySelector("#_search [role=listbox]"), { attributeFilter: ["aria-busy"] }));
		document.querySelector(".search-panel").offsetHeight;
		return performance.now() - start;
	}`
	var fetched, times []float64
	for b.Loop() {
		for _, query := range queries {
			tab.Go("site/index.html")
			before := len(tab.Requests())
			inBrowser[float64](b, tab, answer, []string{query})
			fetched = append(fetched, kilobytes(b, dir, tab.Requests()[before:]))

			keystrokes := []string{} // a query may have no letter
			for i, r := range query {
				if unicode.IsLetter(r) || unicode.IsDigit(r) {
					keystrokes = append(keystrokes, query[:i+1])
				}
			}
			tab.Go("site/index.html")
			tab.Press("/")
			tab.Wait(`document.querySelector("#_search button")`)
			times = append(times, inBrowser[float64](b, tab, answer, keystrokes)...)
		}
	}
	slices.Sort(fetched)
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(fetched[len(fetched)/2], "kB-median")
	b.ReportMetric(fetched[len(fetched)-1], "kB-most")
	b.ReportMetric(times[len(times)/2], "ms/key-median")
	b.ReportMetric(times[len(times)*95/100], "ms/key-p95")
	b.ReportMetric(times[len(times)*99/100], "ms/key-p99")
	b.ReportMetric(times[len(times)-1], "ms/key-most")
}

func kilobytes(b *testing.B, dir string, paths []string) (total float64) {
	b.Helper()
	for _, path := range paths {
		info, err := os.Stat(filepath.Join(dir, path))
		if err != nil {
			b.Fatal(err)
		}
		total += float64(info.Size()) / 1000
	}
	return total
}
