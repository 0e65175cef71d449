package search

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// catalogFile lies beside bleve's own files. Its first line is a [header], and
// each of the others a page.
const catalogFile = "catalog.jsonl"

type header struct {
	*catalog
	*bridge
	// Files has the size of each of bleve's files, since bleve panics on one that
	// was only partly copied.
	Files map[string]int64 `json:"files"`
	// Bytes is the size of the pages.
	Bytes int `json:"bytes"`
}

// Open reads the index that [Start] wrote to dir.
func Open(dir string) (*Index, error) {
	data, err := os.ReadFile(filepath.Join(dir, catalogFile))
	if err != nil {
		return nil, fmt.Errorf("no search index in %s: %w", dir, err)
	}
	x := new(Index)
	if err := x.load(dir, data); err != nil {
		return nil, fmt.Errorf("cannot read the search index in %s: build the book again (%w)", dir, err)
	}
	return x, nil
}

func (x *Index) load(dir string, data []byte) error {
	lines := bytes.Split(data, []byte("\n"))
	h := header{catalog: &x.catalog, bridge: &x.bridge}
	if err := json.Unmarshal(lines[0], &h); err != nil {
		return err
	}
	if x.Format != format {
		return errors.New("another version wrote it")
	}
	if x.pages = lines[1:]; x.pageBytes() != h.Bytes || len(x.IDs) != x.count() {
		return fmt.Errorf("%s is damaged", catalogFile)
	}
	sizes, err := fileSizes(dir)
	if err != nil {
		return err
	}
	for name, size := range h.Files {
		if sizes[name] < size {
			return fmt.Errorf("%s is missing or cut short", name)
		}
	}
	if x.store, err = openOnDisk(dir); err != nil {
		return err
	}
	if err := x.seal(x.IDs); err != nil {
		return errors.Join(err, x.Close())
	}
	return nil
}

func (x *Index) save(dir string) error {
	sizes, err := fileSizes(dir)
	if err != nil {
		return err
	}
	first, err := json.Marshal(header{&x.catalog, &x.bridge, sizes, x.pageBytes()})
	if err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, catalogFile))
	if err != nil {
		return err
	}
	// The writer keeps its first error for Flush.
	out := bufio.NewWriterSize(file, 1<<18)
	_, _ = out.Write(first)
	for _, page := range x.pages {
		_ = out.WriteByte('\n')
		_, _ = out.Write(page)
	}
	return errors.Join(out.Flush(), file.Close())
}

func (x *Index) pageBytes() (total int) {
	for _, page := range x.pages {
		total += len(page)
	}
	return total
}

func fileSizes(dir string) (map[string]int64, error) {
	folder := os.DirFS(dir)
	names, err := fs.Glob(folder, "store/*")
	if err != nil {
		return nil, err
	}
	sizes := map[string]int64{}
	for _, name := range names {
		info, err := fs.Stat(folder, name)
		if err != nil {
			return nil, err
		}
		sizes[name] = info.Size()
	}
	return sizes, nil
}
