package previous

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/markdown"
)

// These bound the search for notes that are left out. Past them, anything may be hidden.
const (
	maxFiles       = 200_000
	maxHiddenBytes = 128 << 20
)

// hiddenText is what a book's sources hold and its readers do not get.
type hiddenText struct {
	// texts has the comments, secrets, front matter and notes that are left out.
	texts []string
	// files has the paths of the files that those are in.
	files map[string]bool
	// unknown says that some could not be read.
	unknown bool
}

// hiddenIn finds what the books of some layers hide.
func hiddenIn(layers []*layer.Layer) hiddenText {
	hidden := hiddenText{files: map[string]bool{}}
	for _, l := range layers {
		published := map[string]bool{}
		for _, chapter := range l.Chapters {
			published[chapter.Path] = true
			for _, span := range append([]dsl.Span{chapter.FrontMatter.Span}, chapter.Source.Comments()...) {
				hidden.add(chapter.Path, chapter.Source.Text[span.Start:span.End])
			}
		}
		if l.Book.Only == "" && !l.Book.SystemOnly {
			hidden.addNotes(l.Book.Folder, published)
		}
	}
	return hidden
}

// exists reports whether anything is hidden.
func (h hiddenText) exists() bool { return h.unknown || len(h.files) > 0 }

func (h *hiddenText) add(file, text string) {
	if text != "" {
		h.texts, h.files[file] = append(h.texts, text), true
	}
}

// addNotes adds every note of a folder that is not published, whatever the reason, even in folders that no build looks into.
func (h *hiddenText) addNotes(folder fs.FS, published map[string]bool) {
	files, size := 0, int64(0)
	err := fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		switch files++; {
		case err != nil:
			return err
		case file.IsDir() && (path.Base(name) == ".git" || path.Base(name) == "node_modules"):
			return fs.SkipDir
		case files > maxFiles:
			return fs.ErrInvalid
		case file.IsDir() || published[name] || !markdown.IsFile(name):
			return nil
		}
		info, err := file.Info()
		if err != nil {
			return err
		}
		if size += info.Size(); size > maxHiddenBytes || !info.Mode().IsRegular() {
			return fs.ErrInvalid
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		text, err := dsl.Decode(data)
		h.add(name, name+"\n"+text)
		return err
	})
	h.unknown = h.unknown || err != nil
}

// mayHold returns a test of whether an entry that is gone from a file may now be hidden, and not deleted.
func (h hiddenText) mayHold() func(name, file string) bool {
	if h.unknown {
		return func(string, string) bool { return true }
	}
	hiddenWords := map[string]bool{}
	for _, text := range h.texts {
		for _, word := range words(text) {
			hiddenWords[word] = true
		}
	}
	return func(name, file string) bool {
		for _, word := range words(name) {
			if !hiddenWords[word] && !h.holdsUnspaced(word) {
				return h.files[file]
			}
		}
		return true
	}
}

// holdsUnspaced looks within words, since Chinese and Japanese put no spaces between them.
func (h hiddenText) holdsUnspaced(word string) bool {
	return strings.ContainsFunc(word, letters.IsUnspaced) && slices.ContainsFunc(h.texts, func(text string) bool {
		return strings.Contains(strings.ToLower(text), word)
	})
}
