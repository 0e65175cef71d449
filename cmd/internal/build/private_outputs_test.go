package build

// Each output of a book, unpacked so that its words can be looked for.

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/studio"
	"github.com/rulewright/rulewright/cmd/internal/typeset"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

type files map[string][]byte

func (f files) writer() func(string, []byte) error {
	var mutex sync.Mutex
	return func(name string, data []byte) error {
		mutex.Lock()
		defer mutex.Unlock()
		f[name] = data
		return nil
	}
}

func (f files) add(t *testing.T, folder fs.FS) {
	err := fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			f[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func compileFiles(t *testing.T, book fs.FS) *compiler.Result {
	result, err := source.InMemory(book).Compile()
	if err != nil {
		t.Fatal(err)
	} else if result.Failed() {
		t.Fatal(result.Diagnostics)
	}
	return result
}

// built returns the files of a build. Its index is compressed, so "hits" has the words that it finds.
func built(t *testing.T, result *compiler.Result) files {
	out, outputs := t.TempDir(), files{}
	if _, err := Write(result.Book, out, Options{Site: site.Options{Assets: result.Assets, Previous: result.Previous}, GoPackage: "rules", Waiting: func() {}, Wrote: func(string, int) {}}); err != nil {
		t.Fatal(err)
	}
	outputs.add(t, os.DirFS(out))
	index, err := site.OpenIndex(filepath.Join(out, IndexDir))
	if err != nil {
		t.Fatal(err)
	}
	defer index.Close()
	for _, word := range []string{secret, public} {
		if hits, err := index.Search(word, 1); err != nil {
			t.Fatal(err)
		} else if len(hits) > 0 {
			outputs["hits"] = append(outputs["hits"], word...)
		}
	}
	return outputs
}

// downloads returns what the studio gives, other than the sources.
func downloads(t *testing.T, book fstest.MapFS) files {
	var session studio.Session
	sources, outputs := files{}, files{}
	sources.add(t, book)
	for _, what := range []string{"rulebook", "EPUB", "site", "data"} {
		reply, err := session.Answer(studio.Request{Question: "download", Book: "id", Folder: "notes", Text: what, Changes: sources})
		if err != nil {
			t.Fatal(err)
		}
		sources = nil
		for name, data := range reply.Files {
			if outputs[name] = data; strings.HasSuffix(name, ".zip") || strings.HasSuffix(name, ".epub") {
				archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
				if err != nil {
					t.Fatal(err)
				}
				outputs.add(t, archive)
			}
		}
	}
	return outputs
}

func everyID(result *compiler.Result) (ids []string) {
	for entry := range result.Book.All() {
		ids = append(ids, entry.ID)
	}
	return ids
}

func typstSource(t *testing.T, result *compiler.Result, deck []string) files {
	options := site.TypstOptions{Template: themes.Typst(), Assets: result.Assets, Previous: result.Previous, Cards: deck}
	outputs, err := site.Typst(result.Book, options)
	if err != nil {
		t.Fatal(err)
	}
	return outputs
}

var wordBreak = regexp.MustCompile(`[\s\x{AD}\x{2060}-]+`)

// printed sets a PDF, and returns its parts.
func printed(t *testing.T, typst files) files {
	for _, program := range []string{"typst", "pdftotext", "pdftohtml", "pdfinfo"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("this test needs %s on the PATH", program)
		}
	}
	pdf, _, err := typeset.PDF(t.Context(), typst)
	if err != nil {
		t.Fatal(err)
	}
	read := func(program string, args ...string) []byte {
		reader := exec.Command(program, args...)
		reader.Stdin = bytes.NewReader(pdf)
		out, err := reader.Output()
		if err != nil {
			t.Fatal(program, err)
		}
		return out
	}
	_, outline, _ := bytes.Cut(read("pdftohtml", "-xml", "-i", "-l", "1", "-stdout", "-", "book"), []byte("<outline>"))
	return files{
		"text":     wordBreak.ReplaceAll(read("pdftotext", "-raw", "-", "-"), nil),
		"outline":  outline,
		"metadata": append(read("pdfinfo", "-"), read("pdfinfo", "-meta", "-")...),
		"objects":  objects(pdf),
	}
}

var hexString = regexp.MustCompile(`<(?:[0-9A-Fa-f]{2})+>`)

// objects returns a PDF with its streams and strings unpacked, for what no viewer lists: pictures' descriptions and links' addresses.
func objects(pdf []byte) []byte {
	all := bytes.Clone(pdf)
	for _, stream := range bytes.Split(pdf, []byte("\nstream\n"))[1:] {
		if inflater, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			data, _ := io.ReadAll(inflater)
			all = append(all, data...)
		}
	}
	return hexString.ReplaceAllFunc(all, func(digits []byte) []byte {
		utf16, _ := hex.DecodeString(string(digits[1 : len(digits)-1]))
		return bytes.ReplaceAll(utf16, []byte{0}, nil)
	})
}
