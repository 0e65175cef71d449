package compiler_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

func ExampleCompile() {
	folder := fstest.MapFS{
		"book.toml": {Data: []byte("title = 'Our Rites'\nsystem = 'heartlands'\n")},
		"rites.md":  {Data: []byte("## Ember Veil · Intent · 5\n\nAction · Self · instant\n\nRite: Intent\n")},
	}
	result, err := compiler.Compile(folder, compiler.Options{Open: content.Open})
	if err != nil {
		log.Fatal(err)
	}
	for entry := range result.Book.All() {
		fmt.Println(entry.ID, entry.Fields["band"])
	}
	for _, diagnostic := range result.Diagnostics {
		fmt.Println(diagnostic)
	}
	// Output:
	// technique/ember-veil Intent
	// rites.md:1:26: warning: Intent techniques cost 4, not 5 [band-cost]
}
