package site_test

import (
	"fmt"
	"log"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

func ExampleIndex_Search() {
	book := &schema.Book{
		Kinds: []schema.Kind{{
			Name: "charm", Head: []string{"oil"},
			Fields: []schema.Field{{Name: "oil", Label: "Oil", Type: schema.TypeNumber}},
		}},
		Entries: map[string][]*schema.Entry{"charm": {
			{ID: "charm/moth-call", Name: "Moth Call", Fields: map[string]any{"oil": 3}, Text: "Moths *gather* round you."},
			{ID: "charm/dust-storm", Name: "Dust Storm", Fields: map[string]any{"oil": 6}, Text: "Dust gathers and blinds."},
		}},
	}
	index, err := site.NewIndex(book, "")
	if err != nil {
		log.Fatal(err)
	}
	hits, err := index.Search("gathering oil:<=4", 10)
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range hits {
		fmt.Printf("%s (%s): %s\n", hit.Name, hit.StatLine, hit.Snippet)
	}
	_, err = index.Search("oill:3", 10)
	fmt.Println(err)
	if err := index.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Moth Call (Oil 3): Moths gather round you.
	// there is no field “oill”: did you mean oil?
}
