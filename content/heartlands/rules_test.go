package heartlands_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

var update = flag.Bool("update", false, "write rules.go from the bundled book")

func TestTableIsCurrent(t *testing.T) {
	folder, name, err := content.Open("", "heartlands")
	if err != nil {
		t.Fatal(err)
	}
	result, err := compiler.Compile(folder, compiler.Options{Name: name, Open: content.Open})
	if err != nil {
		t.Fatal(err)
	}
	if result.Failed() {
		t.Fatal("the book has errors: run rulewright check heartlands")
	}
	var want []byte
	err = compiler.WriteData(result.Book, compiler.DataOptions{GoPackage: "heartlands"}, func(path string, data []byte) error {
		if path == "go/rules.go" {
			want = data
		}
		return nil
	})
	if err == nil && *update {
		err = os.WriteFile("rules.go", want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("rules.go"); err != nil || !bytes.Equal(got, want) {
		t.Error("content/heartlands/rules.go is stale: run go generate ./content/...")
	}
}
