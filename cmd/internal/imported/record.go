package imported

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/markdown"
)

// RecordFile says what the last import gave. It holds checksums and no text, so what a writer cuts from the book is not kept there.
const RecordFile = ".rulewright-import"

// A recorded file is one that the last import gave. The record is a list of them, in that draft's order.
type recorded struct {
	// Draft is the name that the importer gave it, and File the one that it got in the book, if that differs.
	Draft string `json:"draft"`
	File  string `json:"file,omitempty"`
	Sum   string `json:"sum"`
	// Paragraphs has a chapter's keys, with spaces between.
	Paragraphs string `json:"paragraphs,omitempty"`
}

// Record returns the content of [RecordFile] for the files of a first import.
func Record(files map[string][]byte) []byte { return record(files, nil) }

// record takes the book's names for the draft's files, where they differ.
func record(files map[string][]byte, names map[string]string) []byte {
	all := []recorded{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		r := recorded{Draft: name, File: names[name], Sum: checksum(files[name])}
		if markdown.IsFile(name) {
			r.Paragraphs = strings.Join(keysOf(split(string(files[name]))), " ")
		}
		all = append(all, r)
	}
	data, _ := json.MarshalIndent(all, "", "  ") // strings always encode
	return append(data, '\n')
}

// readRecord returns a folder's record, and the bytes that it was read from. Its errors call the folder dir.
func readRecord(folder fs.FS, dir string) (all []recorded, data []byte, err error) {
	if data, err = fs.ReadFile(folder, RecordFile); errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	} else if err != nil || len(data) == 0 {
		return nil, []byte{}, err
	}
	text := bytes.TrimPrefix(data, []byte("\ufeff"))
	if json.Unmarshal(text, &all) != nil {
		all = fromFormat1(text)
	}
	if all == nil {
		return nil, nil, fmt.Errorf("%s is damaged, so nothing was written: delete it, and import again", filepath.Join(dir, RecordFile))
	}
	// An import writes nothing else, so nothing else is removed on a record's word.
	return slices.DeleteFunc(all, func(r recorded) bool {
		return !fs.ValidPath(r.Draft) || path.Dir(r.Draft) != "images" && (path.Dir(r.Draft) != "." || path.Ext(r.Draft) != ".md")
	}), data, nil
}

// checksum overlooks line ends, which git changes on Windows.
func checksum(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}
