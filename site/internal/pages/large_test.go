package pages_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

// largeBook has a hundred entries to a chapter, each of 55 words. Every entry
// links to the first, as it might to a glossary term, and to one other.
func largeBook(count int) *schema.Book {
	random := rand.New(rand.NewPCG(1, 2))
	circles := []string{"First", "Second", "Third"}
	book := &schema.Book{
		Info:    schema.Info{Title: "Large", Language: "en"},
		Entries: map[string][]*schema.Entry{},
		Kinds: []schema.Kind{{
			Name: "charm", Title: "Charm", Plural: "Charms", URL: "charm.html", Head: []string{"circle", "oil"}, StatLine: []string{"lasts"},
			Fields: []schema.Field{
				{Name: "circle", Label: "Circle", Type: schema.TypeWord, Vocabulary: "circle"},
				{Name: "oil", Label: "Oil", Type: schema.TypeNumber},
				{Name: "lasts", Label: "Lasts", Type: schema.TypePhrase},
			},
		}},
		Vocabularies: []schema.Vocabulary{{Name: "circle", Words: []schema.Word{{Name: circles[0]}, {Name: circles[1]}, {Name: circles[2]}}}},
	}
	word := func() string {
		letters := make([]byte, 3+random.IntN(6))
		for i := range letters {
			letters[i] = 'a' + byte(random.IntN(26))
		}
		return string(letters)
	}
	for n := range count {
		if n%100 == 0 {
			id, title := fmt.Sprint("chapter/", n/100), fmt.Sprint("The Book of Charms, Part ", n/100)
			book.Chapters = append(book.Chapters, schema.Chapter{
				ID: id, Title: title, URL: id + ".html", Sections: []schema.Section{{ID: id, Title: title, Level: 1, URL: id + ".html"}},
			})
		}
		words := make([]string, 55)
		for i := range words {
			words[i] = word()
		}
		id, other := fmt.Sprint("charm/c", n), fmt.Sprint("charm/c", random.IntN(count))
		words[3], words[20], words[33], words[40] = "*"+words[3]+"*", "**"+words[20]+"**.", "[this](rule:"+other+")", "[that](rule:charm/c0)"
		book.Entries["charm"] = append(book.Entries["charm"], &schema.Entry{
			ID: id, Name: word() + " " + word(), URL: id + ".html", Text: strings.Join(words, " "), Links: []string{other, "charm/c0"},
			Fields: map[string]any{"circle": circles[n%3], "oil": n % 12, "lasts": schema.Phrase{Text: "until dawn"}},
		})
		chapter := &book.Chapters[n/100]
		chapter.Sections = append(chapter.Sections, schema.Section{Entry: id, Level: 2})
	}
	return book
}

func BenchmarkRender(b *testing.B) {
	for _, count := range []int{2000, 20000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			book := largeBook(count)
			var size atomic.Int64
			b.ReportAllocs()
			for b.Loop() {
				size.Store(0)
				err := site.Render(book, site.Options{Theme: themes.Default()}, func(_ string, data []byte) error {
					size.Add(int64(len(data)))
					return nil
				})
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(size.Load())/1e6, "MB-written")
		})
	}
}
