package search_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/rulewright/rulewright/site/internal/search"
	"github.com/rulewright/rulewright/site/internal/search/searchtest"
)

func BenchmarkBuild(b *testing.B) {
	for _, entries := range []int{2_000, 20_000} {
		book := searchtest.Generated(entries)
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				index, err := search.New(book, filepath.Join(b.TempDir(), "index"))
				if err != nil {
					b.Fatal(err)
				}
				scripts, err := index.Scripts()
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
