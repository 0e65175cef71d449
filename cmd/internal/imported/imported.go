// Package imported puts the files of an import into a book's folder. It keeps a record of
// them there, so that the next draft can be merged with what the writer has changed since.
package imported

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// Create writes a first import and the book's other files, all or none. It
// overwrites nothing.
func Create(dir string, files, others map[string][]byte) error {
	all := map[string][]byte{RecordFile: Record(files)}
	maps.Copy(all, files)
	maps.Copy(all, others)
	return safefile.Create(dir, all)
}

// HasGame reports whether a book has a game, or may have one that cannot be read.
func HasGame(book *compiler.Result) bool {
	return len(book.Book.Kinds) > 0 || slices.ContainsFunc(book.Diagnostics, func(d dsl.Diagnostic) bool {
		return d.Severity == dsl.Error && strings.HasSuffix(d.File, ".toml")
	})
}

// EmptyKinds has a sentence for each kind of which an imported book has no entry, with what would give one.
func EmptyKinds(draft *compiler.Imported, book *schema.Book) (sentences []string) {
	filled := map[string]bool{}
	for entry := range book.All() {
		filled[entry.Kind()] = true
	}
	for _, kind := range book.Kinds {
		if way := draft.Ways[kind.Name]; way != "" && !filled[kind.Name] {
			sentences = append(sentences, fmt.Sprintf("No %s: that takes %s.", kind.Plural, way))
		}
	}
	return sentences
}
