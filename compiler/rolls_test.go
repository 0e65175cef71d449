package compiler_test

import (
	"bytes"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/schema"
)

func TestABasesFormsGiveWayAndSurviveJSON(t *testing.T) {
	result, err := compiler.Compile(fstest.MapFS{
		"book.toml":   {Data: []byte("title = 'Mine'\nextends = 't13-annexes'\n")},
		"system.toml": {Data: []byte("[[formula]]\nname = 'annex'\nexpression = '1'\n")},
		"mine.md":     {Data: []byte("# Mine\n\n{{calculator annex}}\n")},
	}, compiler.Options{Open: content.Open})
	if err != nil || len(result.Diagnostics) > 0 {
		t.Fatal(err, result.Diagnostics)
	}
	kept := result.Book.Calculators
	if len(kept) != 1 || kept[0].Name != "super_annex" {
		t.Fatalf("the calculators are %+v", kept)
	}
	var data bytes.Buffer
	if err := result.Book.WriteJSON(&data); err != nil {
		t.Fatal(err)
	}
	if read, err := schema.Read(&data); err != nil || !reflect.DeepEqual(read.Calculators, kept) {
		t.Errorf("they are read back otherwise: %v", err)
	}
}
