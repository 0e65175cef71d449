package imported

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/markdown"
)

// A version is a chapter as the last import gave it, as the book has it, or as the draft has it.
type version struct {
	name, sum string
	// keys is nil if they are not known.
	keys []string
	// The last import's version has neither of these.
	data       []byte
	paragraphs []paragraph
	// unreadable is why the book's version is no text.
	unreadable error
}

func newVersion(name string, data []byte) *version {
	text, err := dsl.Decode(data)
	v := &version{name: name, sum: checksum(data), data: data, unreadable: err}
	v.set(split(text))
	return v
}

func (v *version) set(paragraphs []paragraph) { v.paragraphs, v.keys = paragraphs, keysOf(paragraphs) }

// text returns none for a version that does not exist.
func (v *version) text() []paragraph {
	if v == nil {
		return nil
	}
	return v.paragraphs
}

// A chapter is up to three versions of one text. One with only the book's is the writer's own.
type chapter struct {
	last, book, draft *version
	// moved has the keys of the paragraphs that the draft has put elsewhere.
	moved map[string]bool
	// name and data are what the book will have. With no data, it will lack the chapter.
	name string
	data []byte
}

func (c *chapter) isOwn() bool { return c.last == nil && c.draft == nil }

// readTexts returns a book's chapters, and its other files that may name one.
func readTexts(folder fs.FS) (map[string][]byte, error) {
	const largest = 64 << 20
	texts := map[string][]byte{}
	has := func(dir, name string) bool { _, err := fs.Stat(folder, path.Join(dir, name)); return err == nil }
	return texts, fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case file.IsDir():
			isHidden := file.Name()[0] == '.' || file.Name() == "node_modules"
			if err != nil || isHidden || has(name, "book.toml") || has(name, compiler.OutputMarker) {
				return fs.SkipDir
			}
		case markdown.IsFile(name) && file.Name()[0] != '.', isSettings(name):
			if info, statErr := fs.Stat(folder, name); statErr == nil && info.Mode().IsRegular() && info.Size() <= largest {
				texts[name], err = fs.ReadFile(folder, name)
			}
		}
		return err
	})
}

func isSettings(name string) bool {
	return slices.Contains([]string{".toml", ".yml", ".yaml", ".gitignore"}, path.Ext(name))
}

// gather finds the versions of each chapter, whatever they are now called. The draft's chapters come first, in its order.
func gather(earlier []recorded, texts, files map[string][]byte) (chapters []*chapter) {
	versions := func(from map[string][]byte) (all []*version) {
		for _, name := range lists.Filter(slices.Sorted(maps.Keys(from)), markdown.IsFile) {
			all = append(all, newVersion(name, from[name]))
		}
		return all
	}
	inBook, inDraft := versions(texts), versions(files)
	unclaimed := map[string]*version{}
	for _, v := range inBook {
		unclaimed[v.name] = v
	}
	var lasts, missing []*version
	books := map[*version]*version{}
	for _, r := range lists.Filter(earlier, func(r recorded) bool { return markdown.IsFile(r.Draft) }) {
		last, name := &version{name: r.Draft, sum: r.Sum}, cmp.Or(r.File, r.Draft)
		if lasts = append(lasts, last); r.Paragraphs != "" {
			last.keys = strings.Fields(r.Paragraphs)
		}
		if books[last] = unclaimed[name]; books[last] == nil {
			missing = append(missing, last)
		}
		delete(unclaimed, name)
	}
	isUnclaimed := func(v *version) bool { return unclaimed[v.name] != nil }
	for book, last := range match(lists.Filter(inBook, isUnclaimed), missing) {
		books[last] = book
		delete(unclaimed, book.name)
	}
	// To tell chapters apart, the book's paragraphs will do for those that a record lacks.
	standIns := map[*version]*version{}
	lastOf := match(inDraft, lists.Map(lasts, func(last *version) *version {
		standIn := *last
		if standIns[&standIn] = last; last.keys == nil && books[last] != nil {
			standIn.keys = books[last].keys
		}
		return &standIn
	}))
	// A file of the writer's with a new chapter's name would have its address too.
	namesakes := map[string]*version{}
	for _, v := range lists.Filter(inBook, func(v *version) bool { return isUnclaimed(v) && numbered.MatchString(v.name) }) {
		namesakes[slugOf(v.name)] = v
	}
	inUse := map[*version]bool{}
	for _, draft := range inDraft {
		c := &chapter{last: standIns[lastOf[draft]], draft: draft}
		if c.book = books[c.last]; c.last == nil {
			c.book = namesakes[slugOf(draft.name)]
		}
		chapters, inUse[c.last], inUse[c.book] = append(chapters, c), true, true
	}
	for _, last := range lists.Filter(lasts, func(v *version) bool { return !inUse[v] }) {
		chapters = append(chapters, &chapter{last: last, book: books[last]})
	}
	for _, own := range lists.Filter(inBook, func(v *version) bool { return isUnclaimed(v) && !inUse[v] }) {
		chapters = append(chapters, &chapter{book: own})
	}
	return chapters
}

// match finds for each version the other that is the same chapter, if there is one:
// it has the same name but for its number, or half of the same paragraphs.
func match(versions, others []*version) map[*version]*version {
	const mostSharers = 8 // a paragraph that more chapters have tells none apart
	clues := func(v *version) map[string]float64 {
		weights := map[string]float64{"name " + slugOf(v.name): 0.5, "sum " + v.sum: 1}
		for _, key := range v.keys {
			weights[key] = 0
		}
		return weights
	}
	sharers := map[string][]int{}
	for i, other := range others {
		for clue := range clues(other) {
			sharers[clue] = append(sharers[clue], i)
		}
	}
	type candidate struct {
		version, other int
		score          float64
	}
	var candidates []candidate
	for i, v := range versions {
		weights, shared := map[int]float64{}, map[int]int{}
		for clue, weight := range clues(v) {
			for _, j := range sharers[clue][:min(len(sharers[clue]), mostSharers)] {
				if weights[j] += weight; weight == 0 {
					shared[j]++
				}
			}
		}
		for j, weight := range weights {
			if score := weight + 2*float64(shared[j])/float64(max(len(v.keys)+len(others[j].keys), 1)); score >= 0.5 {
				candidates = append(candidates, candidate{i, j, score})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.version-b.version, a.other-b.other)
	})
	found, taken := map[*version]*version{}, map[int]bool{}
	for _, c := range candidates {
		if found[versions[c.version]] == nil && !taken[c.other] {
			found[versions[c.version]], taken[c.other] = others[c.other], true
		}
	}
	return found
}

// prepare learns the last import's paragraphs where the record lacks them. It fails if the book's version is no text.
func (c *chapter) prepare() error {
	switch {
	case c.isOwn():
	case c.book != nil && c.book.unreadable != nil:
		return fmt.Errorf("%s: %w: save it again as UTF-8", c.book.name, c.book.unreadable)
	case c.last == nil || c.last.keys != nil:
	case c.book != nil && c.book.sum == c.last.sum:
		c.last.keys = c.book.keys
	case c.draft != nil && c.draft.sum == c.last.sum:
		c.last.keys = c.draft.keys
	case c.book != nil && c.draft != nil:
		c.last.keys = recoverBase(c.last.sum, c.book.paragraphs, c.draft.paragraphs)
	}
	return nil
}
