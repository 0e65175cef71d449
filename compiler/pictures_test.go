package compiler_test

import (
	"encoding/base64"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
)

func TestNoPictureIsPublishedWithItsMetadata(t *testing.T) {
	const bare = "GIF89a\x01\x00\x01\x00\x00\x00\x00"
	const commented = bare + "\x21\xfe\x07zorblat\x00;"
	inline := func(file string) string {
		return "data:image/gif;base64," + base64.StdEncoding.EncodeToString([]byte(file))
	}
	result, err := compiler.Compile(fstest.MapFS{
		"art.md":   {Data: []byte("# Art\n\n![](a.gif) ![](scan.jpg) ![](" + inline(commented) + `) <img src="` + inline(commented) + `">`)},
		"a.gif":    {Data: []byte(commented)},
		"scan.jpg": {Data: []byte("II*\x00zorblat")},
	}, compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if text := result.Book.Chapters[0].Sections[0].Text; strings.Count(text, inline(bare+";")) != 2 {
		t.Errorf("the text is %s", text)
	}
	if len(result.Assets) != 1 || len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, `"scan.jpg" is left out`) {
		t.Errorf("got %d assets and %v", len(result.Assets), result.Diagnostics)
	}
	for _, read := range result.Assets {
		if data, _ := read(); string(data) != bare+";" {
			t.Errorf("published %q", data)
		}
	}
}
