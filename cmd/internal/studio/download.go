package studio

import (
	"fmt"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/memfs"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

// siteOptions are those of the preview, which waits for no picture to be scaled.
func siteOptions(result *compiler.Result, index *site.Index) site.Options {
	return site.Options{Theme: themes.Default(), Assets: result.Assets, Index: index, Previous: result.Previous, Unscaled: true}
}

type writer = func(path string, data []byte) error

func collect(output func(writer) error) (Files, error) {
	var mutex sync.Mutex
	files := Files{}
	return files, output(func(path string, data []byte) error {
		mutex.Lock()
		defer mutex.Unlock()
		files[path] = data
		return nil
	})
}

// download gives one file: the "rulebook" or the "EPUB", or the "site", the "data" or the "sources" as a zip.
func (s *Session) download(r Request) (Reply, error) {
	files, err := s.output(r.Text, r.Secrets)
	if err != nil {
		return Reply{}, err
	}
	name := r.Text
	if r.Secrets {
		name += "-secrets"
	}
	if r.Text == "rulebook" {
		return Reply{Files: Files{name + ".html": files["rulebook.html"]}}, nil
	}
	if r.Text == "EPUB" {
		return Reply{Files: Files{strings.Replace(name, "EPUB", "rulebook", 1) + ".epub": files["EPUB"]}}, nil
	}
	if r.Text == "site" {
		delete(files, "rulebook.html")
	}
	archive, err := pack(files)
	return Reply{Files: Files{strings.TrimLeft(s.folder, ".") + "-" + name + ".zip": archive}}, err
}

// output compiles nothing for the sources, which must come out of any book.
func (s *Session) output(what string, secrets bool) (Files, error) {
	if what == "sources" {
		files := Files{}
		for name, file := range s.files {
			files[s.folder+"/"+name] = file.Data
		}
		return files, nil
	}
	sources := memfs.New(s.files)
	options := s.options(sources)
	options.Secrets = secrets
	result, err := compiler.Compile(sources, options)
	if err != nil {
		return nil, err
	}
	if result.Failed() {
		return nil, fmt.Errorf("the book has %s, so nothing was made: mend the errors first", diagnostics.Tally(result.Diagnostics))
	}
	if what == "EPUB" {
		book, err := site.EPUB(result.Book, site.EPUBOptions{Theme: themes.EPUB(), Assets: result.Assets, Previous: result.Previous})
		return Files{what: book}, err
	}
	return collect(func(write writer) error {
		if what == "data" {
			return compiler.WriteData(result.Book, compiler.DataOptions{}, write)
		}
		options := siteOptions(result, site.LazyIndex(result.Book, ""))
		options.Unscaled = false
		return site.Render(result.Book, options, write)
	})
}
