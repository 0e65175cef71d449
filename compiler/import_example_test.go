package compiler_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

func ExampleImport() {
	manuscript := strings.NewReader(`Universal

Glass Tide · Intent · 4 Action · Near · instant A sheet of water hardens.`)

	book, err := compiler.Import(manuscript, compiler.ImportOptions{Name: "draft.txt", System: "heartlands", Open: content.Open})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", book.Files["01-universal.md"])
	// Output:
	// # Universal
	//
	// ## Glass Tide · Intent · 4
	//
	// Action · Near · instant
	//
	// A sheet of water hardens.
}
