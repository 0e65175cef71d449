package site_test

import (
	"fmt"
	"log"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

func ExampleRender() {
	folder, name, err := content.Open("", "heartlands")
	if err != nil {
		log.Fatal(err)
	}
	result, err := compiler.Compile(folder, compiler.Options{Name: name, Open: content.Open})
	if err != nil {
		log.Fatal(err)
	}
	index, err := site.NewIndex(result.Book, "")
	if err != nil {
		log.Fatal(err)
	}
	defer index.Close()

	// Render writes from several goroutines at once.
	var files sync.Map
	options := site.Options{Theme: themes.Default(), Assets: result.Assets, Index: index}
	err = site.Render(result.Book, options, func(path string, data []byte) error {
		files.Store(path, string(data))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}

	page, _ := files.Load("site/technique/wildfire.html")
	_, title, _ := strings.Cut(page.(string), "<title>")
	title, _, _ = strings.Cut(title, "</title>")
	fmt.Println(title)
	// Output: Wildfire · The Heartlands
}
