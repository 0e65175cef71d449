package compiler_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

func ExampleCompile() {
	folder := fstest.MapFS{ // or os.DirFS("my-book")
		"book.toml": {Data: []byte("title = 'Our Rites'\nsystem = 'heartlands'\n")},
		"rites.md":  {Data: []byte("# Universal\n\n## Glass Tide · Intent · 5\n\nAction · Near · instant\n\nWater hardens.\n")},
	}
	result, err := compiler.Compile(folder, compiler.Options{Open: content.Open})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range result.Diagnostics {
		fmt.Printf("%s:%d: %s: %s\n", d.File, d.Line, d.Severity, d.Message)
	}
	for entry := range result.Book.All() {
		fmt.Println(entry.ID, entry.Fields["band"], entry.Fields["cost"])
	}
	// Output:
	// rites.md:3: warning: Intent techniques cost 4, not 5
	// technique/glass-tide Intent 5
}

func ExampleWriteData() {
	result, err := compiler.Compile(os.DirFS("testdata/format1/book"), compiler.Options{})
	if err != nil || result.Failed() {
		log.Fatal("the book does not compile: ", err)
	}
	err = compiler.WriteData(result.Book, compiler.DataOptions{GoPackage: "lantern"}, func(path string, _ []byte) error {
		fmt.Println(path)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// data/rules.json
	// data/rules.schema.json
	// data/rules.d.ts
	// data/formulas.mjs
	// data/formulas.d.mts
	// data/charm.csv
	// data/keeper.csv
	// go/rules.go
}
