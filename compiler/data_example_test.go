package compiler_test

import (
	"fmt"
	"log"
	"os"

	"github.com/rulewright/rulewright/compiler"
)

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
