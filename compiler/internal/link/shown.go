package link

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/dsl"
)

// shown is what a chapter's texts took from elsewhere, besides names. It says which edits make the chapter out of date.
// A nil one notes nothing.
type shown struct {
	// files has those whose words or values it has, kinds those that it lists, and pictures their addresses.
	files, kinds, pictures map[string]bool
	// unsettled says that a value of its own was changed after other chapters may have read it.
	unsettled bool
}

func include(set *map[string]bool, item string) {
	if *set == nil {
		*set = map[string]bool{}
	}
	(*set)[item] = true
}

func (s *shown) from(source *dsl.Source) {
	if s != nil {
		include(&s.files, source.File)
	}
}

// headings notes a link such as [[Note#Chapter#Head]], which depends on the whole of each heading that it names.
func (s *shown) headings(written string, r resolution) {
	if strings.Count(written, "#") > 1 {
		for _, found := range r.found {
			s.from(found.note.Source)
		}
	}
}

func (s *shown) list(kind string) {
	if s != nil {
		include(&s.kinds, kind)
	}
}

func (s *shown) picture(address string) {
	if s != nil && address != "" {
		include(&s.pictures, address)
	}
}

func (s *shown) changesValue() {
	if s != nil {
		s.unsettled = true
	}
}

// Showing returns the chapters, of this book and of its bases, that embed, quote, list or name anything of some chapters.
func (x *Index) Showing(chapters []*outline.Chapter) (showing []*outline.Chapter) {
	files, kinds := map[string]bool{}, map[string]bool{}
	for _, chapter := range chapters {
		files[chapter.Source.File] = true
		for _, entry := range chapter.Entries {
			kinds[entry.Kind.Name] = true
		}
	}
	for layer := range x.layers {
		for _, n := range layer.showing {
			if overlap(n.shown.files, files) || overlap(n.shown.kinds, kinds) {
				showing = append(showing, n.Chapter)
			}
		}
	}
	return showing
}

func overlap(a, b map[string]bool) bool {
	for item := range a {
		if b[item] {
			return true
		}
	}
	return false
}

// Unsettled returns the book's chapters that some chapters showed values of, which have changed since a whole build would read them.
func (x *Index) Unsettled(chapters []*outline.Chapter) (unsettled []*outline.Chapter) {
	for _, chapter := range chapters {
		for _, file := range slices.Sorted(maps.Keys(x.notes[chapter.Source].shown.files)) {
			if other := x.Chapter(file); other != nil && x.notes[other.Source].shown.unsettled {
				unsettled = append(unsettled, other)
			}
		}
	}
	return unsettled
}

// ShowsSamePictures reports whether some chapters show just the pictures that they showed in an earlier index.
func (x *Index) ShowsSamePictures(earlier *Index, chapters []*outline.Chapter) bool {
	return !slices.ContainsFunc(chapters, func(chapter *outline.Chapter) bool {
		return !maps.Equal(x.notes[chapter.Source].shown.pictures, earlier.notes[earlier.Chapter(chapter.Path).Source].shown.pictures)
	})
}
