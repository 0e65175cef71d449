package schema_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/rulewright/rulewright/schema"
)

const rulesJSON = `{
  "format": 1,
  "book": {"title": "Lantern", "system": "lantern"},
  "kinds": [{"name": "charm", "title": "Charm", "fields": [
    {"name": "oil", "label": "Oil", "type": "number"},
    {"name": "lasts", "label": "Lasts", "type": "phrase"}
  ]}],
  "entries": {"charm": [
    {"id": "charm/spark", "name": "Spark", "oil": 1, "lasts": {"text": "ten minutes", "amount": 10, "unit": "minute"}}
  ]}
}`

func ExampleRead() {
	book, err := schema.Read(strings.NewReader(rulesJSON))
	if err != nil {
		log.Fatal(err)
	}
	for entry := range book.All() {
		lasts := entry.Fields["lasts"].(schema.Phrase)
		fmt.Println(entry.ID, entry.Fields["oil"].(int), *lasts.Amount, lasts.Unit)
	}

	_, err = schema.Read(strings.NewReader(`{"format": 2}`))
	fmt.Println(err)
	// Output:
	// charm/spark 1 10 minute
	// a newer Rulewright wrote this file: it has format 2, and this version reads up to format 1
}

func ExampleCompare() {
	first, _ := schema.Read(strings.NewReader(rulesJSON))
	reprint, _ := schema.Read(strings.NewReader(strings.Replace(rulesJSON, `"oil": 1`, `"oil": 2`, 1)))
	fmt.Print(schema.Compare(first, reprint).Markdown())
	// Output:
	// # Changes to Lantern
	//
	// ## Changed
	//
	// ### Spark (Charm)
	//
	// - Oil: 1 → **2**
}
