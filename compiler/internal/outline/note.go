package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A note is a file that is one entry from top to bottom, though no heading in it shows one.
type note struct {
	match
	name dialect.Part
	// index is the block of its title, which is an empty one if the file has none.
	index int
}

// noteKind returns the kind that a file's "kind" key names, or else the nearest of its folders, or nil.
func noteKind(doc *dialect.Document, file string, kinds []*system.Kind) (kind *system.Kind, stated bool) {
	if kind = kindCalled(doc.FrontMatter.Get("kind").Text, kinds); kind != nil {
		return kind, true
	}
	for dir := path.Dir(file); kind == nil && dir != "." && dir != "/"; dir = path.Dir(dir) {
		kind = kindCalled(strings.TrimLeft(path.Base(dir), "0123456789"), kinds)
	}
	return kind, false
}

func kindCalled(text string, kinds []*system.Kind) *system.Kind {
	slug := spelling.Slug(text)
	return lists.Find(kinds, func(kind *system.Kind) bool {
		names := append([]string{kind.Name, kind.Name + "s", kind.Title, kind.Plural}, kind.Sections...)
		return slug != "" && slices.ContainsFunc(names, func(name string) bool { return spelling.Slug(name) == slug })
	})
}

// addFrontMatter gives a file's front matter to its one entry of the file's kind.
func (r *reader) addFrontMatter() {
	if r.FrontMatter.Pairs == nil {
		return
	}
	kind, _ := noteKind(r.Document, r.chapter.Path, r.kinds)
	own := slices.DeleteFunc(slices.Clone(r.records), func(entry *record) bool { return entry.kind != kind || entry.table != nil })
	if r.note != nil && len(r.records) > 0 && r.records[0].name == r.note.name {
		own = r.records[:1]
	}
	if len(own) == 1 {
		own[0].addPairs(r.Document, r.FrontMatter)
	}
}

// asNote returns the lines of a chapter that has been read, ready to be read again as a note, or nil if it is none.
func (l *lines) asNote(read *Chapter) *lines {
	kind, stated := noteKind(l.Document, read.Path, l.kinds)
	var fences []dialect.Value
	for _, block := range l.blocks {
		if block.Record != nil {
			fences = append(fences, *block.Record)
		}
	}
	// An entry that only a fence made gives way to the note around it.
	made := func(e *Entry) bool {
		return (kind == nil || e.Kind == kind) && (len(fences) != 1 || e.At.Span != fences[0].Get("name").Span)
	}
	if len(l.kinds) == 0 || len(l.refused) > 0 && len(fences) != 1 || slices.ContainsFunc(read.Entries, made) {
		return nil
	}
	var fence dialect.Value
	if len(fences) == 1 {
		fence = fences[0]
	}
	noted := l.titled(read.Path, fence)
	head := noted.candidate(noted.note.index, noted.blocks[noted.note.index].Content, 1, nil).loosely()
	if kind == nil {
		if kind = head.kindAlone(read.Path, fence); kind == nil {
			return nil
		}
		stated = true
	}
	if noted.note.match = head.match(kind); !stated && !noted.isEntryOfFolder(read.Path, fence) {
		return nil
	}
	return noted
}

// titled returns the lines with a note's name and title. Its front matter names
// it, or else its fence, its one heading of the first level, or its file.
func (l *lines) titled(file string, fence dialect.Value) *lines {
	noted := *l
	noted.refused, noted.note = map[int]bool{}, &note{}
	n := noted.note
	for n.index < len(l.blocks) && l.blocks[n.index].Kind == dialect.BlockDefinition {
		n.index++
	}
	var title dialect.Part
	rest, stem := l.blocks[n.index:], dialect.Plain(fileStem(file))
	if len(rest) > 0 && rest[0].Kind == dialect.BlockHeading {
		title = l.Part(rest[0].Content)
	}
	isTop := func(block dialect.Block) bool { return block.Kind == dialect.BlockHeading && block.Level == 1 }
	_, first := l.Source.Line(0)
	names := []dialect.Part{asPart(l.FrontMatter.Get("name")), asPart(l.FrontMatter.Get("title")), asPart(fence.Get("name"))}
	if title.Text != "" && (isTop(rest[0]) && !slices.ContainsFunc(rest[1:], isTop) || spelling.Slug(title.Text) == spelling.Slug(stem)) {
		names = append(names, title)
	}
	names = append(names, dialect.Part{Span: first, Text: stem})
	n.name = names[max(0, slices.IndexFunc(names, func(name dialect.Part) bool { return name.Text != "" }))]
	if title.Text == "" || spelling.Slug(title.Text) != spelling.Slug(n.name.Text) {
		var at dsl.Span
		if n.index > 0 {
			at = dsl.Span{Start: l.blocks[n.index-1].Span.End, End: l.blocks[n.index-1].Span.End}
		}
		noted.blocks = slices.Insert(slices.Clone(l.blocks), n.index, dialect.Block{Kind: dialect.BlockHeading, Level: 1, Span: at, Content: at})
	}
	return &noted
}

// kindAlone returns the kind of a note that is in no kind's folder: that of a fence
// which has the file's name, or of the fields that the file starts with. It may be nil.
func (c *candidate) kindAlone(file string, fence dialect.Value) *system.Kind {
	titled := c.content.End > c.content.Start
	if fence.Pairs != nil && (titled || isOf(fence, fileStem(file))) {
		return c.fenceKind(fence)
	}
	if titled {
		return nil
	}
	if matches := c.matches(); len(matches) > 0 && matches[0].certain && matches[0].missing == 0 {
		return matches[0].kind
	}
	return nil
}

// isEntryOfFolder tells the entries of a kind's folder from its index, and from notes about them.
func (l *lines) isEntryOfFolder(file string, fence dialect.Value) bool {
	const enough = 2
	kind, stem := l.note.kind, spelling.Slug(fileStem(file))
	indexes := []string{"index", "readme", spelling.Slug(path.Base(path.Dir(file)))}
	if slices.Contains(indexes, stem) || kindCalled(l.note.name.Text, l.kinds) != nil {
		return false
	}
	evidence := l.note.labelled + l.note.fitting
	for _, pair := range slices.Concat(fieldPairs(kind, l.FrontMatter), fieldPairs(kind, fence)) {
		// Any text counts for one, and a word or a number for two.
		if text := asPart(pair.Value).Text; text != "" {
			evidence += int(min(kind.Label(pair.Key.Text).Read(text).Fit, system.FitNear))
		}
	}
	return evidence >= enough || kind.Sections != nil && !slices.ContainsFunc(kind.All, func(f *system.Field) bool { return f.Required })
}

func fileStem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
