package learn

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/parallel"
)

// A sample is a record as plain texts.
type sample struct {
	lang   reader
	page   *record.Page
	record *record.Record
	parent *sample
	// entry is what the book's game has made of it, or nil.
	entry *outline.Entry
	name  string
	// isFile says that it is all that its file holds. headings counts those right under it.
	isFile   bool
	headings int

	// head has the parts after the name, and statLine those of the first line. dotted says that dots divide either.
	head, statLine []string
	dotted         bool
	// first is a short first line that is no sentence and has no label, and setApart says that it has emphasis.
	first    string
	setApart bool
	// last is its last line of prose.
	last string
	// unlabelled has the rest of a first line of numbers between commas, and is nil if there is no such line.
	unlabelled []string

	labels []label
	// prose counts the words of its other lines, and runIns the paragraphs that open with a name in bold.
	prose, runIns int
	// overLabels says that it is a section which only stands over its record's own labels.
	overLabels bool
	// sections has the headings within it that many records have, such as "Actions".
	sections []*sample
}

type label struct {
	// name is the commonest spelling of the one that is spelt.
	name, spelt, value string
	// line is where it stands, and rule how it was found: nil for a key or a column.
	line int
	rule *record.Rule
	mark dsl.LabelMark
	// amongUsual says that a label which most of its kind have follows it, or shares its line.
	amongUsual bool
	// numberFirst says that it follows its number, and heads that it only heads a list of further labels.
	numberFirst, heads, inList, inGrid bool
	// isKey says that it is a key of front matter, and inFence one of a fence. hasParts says that it lists names with texts.
	isKey, inFence, hasParts, hasLink bool
}

func (s *sample) folder() string { return path.Dir(s.page.Path) }

// home is the folder of a file that is one record, and else the file.
func (s *sample) home() string {
	if s.isFile {
		return s.folder() + "/"
	}
	return s.page.Path
}

// place is the same for records that stand side by side.
func (s *sample) place() string {
	if s.isFile || s.record.Parent == nil {
		return s.home()
	}
	return fmt.Sprint(s.page.Path, s.record.Parent.Head, s.record.Rule.Name)
}

// isIndex reports whether a note only tells of its folder.
func (s *sample) isIndex() bool {
	stem := spelling.Slug(s.page.Stem())
	return slices.Contains(s.lang.Indexes, stem) || stem == spelling.Slug(path.Base(s.folder()))
}

func (s *sample) line() int {
	line, _ := s.page.Source.Line(max(s.record.Head.Start, s.record.Name.Span.Start))
	return line
}

func (s *sample) isWithin(others map[*sample]bool) bool {
	return s.parent != nil && (others[s.parent] || s.parent.isWithin(others))
}

func newLearner(book Book) *learner {
	l := &learner{Game: &Game{chapters: book.Chapters}, book: book, lang: reader{book.Game.Language}}
	l.folders, l.taken = map[string][]string{}, map[string]bool{}
	samples, tables := make([][]*sample, len(book.Chapters)), make([][]*table, len(book.Chapters))
	parallel.Each(len(book.Chapters), func(i int) { samples[i], tables[i] = l.samplesOf(book.Chapters[i]) })
	for _, chapter := range book.Chapters {
		l.folders[path.Dir(chapter.Path)] = append(l.folders[path.Dir(chapter.Path)], chapter.Path)
	}
	l.within = countByFolder(lists.Map(book.Chapters, func(chapter *outline.Chapter) string { return chapter.Path }))
	all := foldSections(slices.Concat(samples...))
	mergeSpellings(all)
	l.names = tallyOf(lists.Map(all, func(s *sample) string { return s.name }))
	l.known = lists.Filter(all, func(s *sample) bool { return s.entry != nil })
	entries := lists.Set(l.known...)
	l.samples, l.tables = lists.Filter(all, func(s *sample) bool { return s.entry == nil && !s.isWithin(entries) }), slices.Concat(tables...)
	return l
}

func (l *learner) samplesOf(chapter *outline.Chapter) (samples []*sample, tables []*table) {
	page := record.Find(chapter.Document, chapter.Path)
	note, byRecord, entries := page.Records[0], map[*record.Record]*sample{}, map[int]*outline.Entry{}
	for _, entry := range chapter.Entries {
		entries[entry.Location.Line] = entry
	}
	var whole *sample
	for _, found := range page.Records {
		s := &sample{lang: l.lang, page: page, record: found, parent: byRecord[found.Parent]}
		switch {
		case found.Rule == record.Row:
			if found == found.Line.Records[0] && !slices.ContainsFunc(found.Line.Records, func(row *record.Record) bool {
				return entries[(&sample{page: page, record: row}).line()] != nil
			}) {
				tables = append(tables, l.lang.newTable(page, found.Line, s.parent))
			}
			continue
		case found == note && note.Line != nil, !isOwnRecord(page, found):
			continue
		case s.parent == nil && note.Line == nil && found != note:
			s.parent = whole
		}
		if found.Rule == record.Heading && s.parent != nil {
			s.parent.headings++
		}
		if s.read(); found == note || found.Line == note.Line {
			s.isFile, whole = true, s
			s.addKeys(page.FrontMatter, false)
		}
		s.entry, byRecord[found], samples = entries[s.line()], s, append(samples, s)
	}
	return samples, tables
}

// isOwnRecord leaves out the records whose lines are sooner those of the heading above.
func isOwnRecord(page *record.Page, found *record.Record) bool {
	switch line := found.Line; found.Rule {
	case record.Heading:
		return !page.MayBeRuledLine(line) || line.Prev.Kind != dialect.BlockHeading && page.Readings(line) == nil
	case record.BoldLine:
		underHeading := line.Prev == nil || line.Prev.Kind == dialect.BlockHeading || line.Prev.Kind == dialect.BlockDefinition
		return page.Readings(line) == nil && (!underHeading || page.Split(found.Head).Dotted)
	case record.Item:
		return page.IsListed(found)
	case record.Fence:
		return page.OnlyFence().Pairs == nil
	}
	return true
}

func textsOf(parts []dialect.Part) []string {
	return lists.Map(parts, func(part dialect.Part) string { return strings.TrimSuffix(part.Text, ".") })
}

// itemBreak stands between the items of a list that is a label's value.
const itemBreak = "\n"

// toolsKeys has the first words of the keys of front matter that are for a site's generator or an editor.
var toolsKeys = lists.Set(strings.Fields(`title name kind layout parent grand nav has tags tag aliases alias date slug order weight
	permalink sidebar publish published share dg draft cssclass cssclasses license licence author authors created updated modified lastmod
	id uid image banner icon toc template search hide redirect obsidianuimode statblock editor
	lang language categories keywords columns page`)...)

func isToolsKey(key string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(spelling.Fold(key), "-", "_"), "_")
	return toolsKeys[first]
}

func holdsLink(text string) bool { return strings.Contains(text, "](") || strings.Contains(text, "[[") }

// isItems reports whether a value was written as a list.
func isItems(value string) bool { return strings.Contains(value, itemBreak) }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// foldSections gives each heading that many records have within them, such as "Actions" or "Statistics", to the record around it.
// A spell that three classes list is none, since most of the headings beside it stand only once.
func foldSections(samples []*sample) []*sample {
	const many = 3
	mayFold := func(s *sample) bool { return s.parent != nil && !s.isFile && s.record.Rule != record.Item }
	names := tallyOf(lists.Map(lists.Filter(samples, mayFold), func(s *sample) string { return s.name }))
	rare := map[*sample]int{}
	for _, s := range lists.Filter(samples, mayFold) {
		if names.count(s.name) < many && len(s.labels) > 1 {
			rare[s.parent]++
		}
	}
	return slices.DeleteFunc(samples, func(s *sample) bool {
		if names.count(s.name) < many || !mayFold(s) || s.dotted || s.entry != nil || len(s.labels) > 1 && rare[s.parent] > 1 {
			return false
		}
		s.parent.sections = append(s.parent.sections, s)
		figures := countIf(s.labels, func(l label) bool { return !isSentence(l.value) })
		if s.overLabels = figures > 1 && atLeast(60, figures, len(s.labels)); s.overLabels {
			s.parent.labels = append(s.parent.labels, s.labels...)
		}
		return true
	})
}
