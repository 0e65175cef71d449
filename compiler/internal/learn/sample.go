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
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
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
	isKey, inFence, hasParts bool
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
	l := &learner{Game: &Game{chapters: book.Chapters}, book: book, lang: reader{book.Game.Language}, folders: map[string][]string{}, taken: map[string]bool{}}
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

func (s *sample) read() {
	page, found := s.page, s.record
	if s.name = found.Name.Text; s.name == "" {
		head := page.Split(found.Head)
		s.name, s.head, s.dotted = page.Part(found.Head).Text, textsOf(head.Parts[1:]), head.Dotted
		if s.dotted {
			s.name = head.Parts[0].Text
		}
	}
	if found.Rule == record.Fence {
		s.addKeys(*found.Line.Record, true)
	}
	readTo := 0
	for line := range found.Own {
		opens := s.prose == 0 && s.first == "" && s.statLine == nil && !slices.ContainsFunc(s.labels, func(l label) bool { return !l.isKey })
		readings := page.Readings(line)
		if readings != nil && s.isProse(line, readings[0]) {
			readings = nil
		}
		switch {
		case line.Span.Start < readTo:
		case line.Record != nil:
			s.addKeys(*line.Record, true)
		case readings != nil && (line.Records == nil || line.Records[0].Rule != record.Item || !s.isRunIn(readings[0])):
			reading := likeliest(page, readings)
			if s.addReading(line, reading, opens); reading.Grid {
				readTo = reading.Span.End
			} else if s.isNamedParagraph(line, reading) {
				s.runIns++
			}
		case !line.IsText() || strings.HasPrefix(page.Slice(line.Content), "!["):
		case readings != nil:
			s.runIns++
		case !opens && !(s.first == "" && s.prose == 0 && s.isSetApart(line)) || !s.addFirstLine(line):
			s.last = page.Part(line.Content).Text
			s.prose += 1 + strings.Count(page.Slice(line.Content), " ")
		}
	}
}

// isProse reports whether a line with a few numbers in it is sentences all the same: "This ring has 3 charges, and…".
func (s *sample) isProse(line *record.Line, reading record.Reading) bool {
	const mostWordsEach = 5
	if reading.Grid || reading.Values[0].Mark >= dsl.InBold {
		return false
	}
	text := s.page.Slice(line.Content)
	wordy := slices.ContainsFunc(reading.Values, func(pair record.Pair) bool {
		_, rest, more := strings.Cut(pair.Name, " ")
		return more && unicode.IsLower(letters.First(rest))
	})
	return strings.Count(text, " ") >= mostWordsEach*len(reading.Values) && reading.Rule == record.Commas || wordy && strings.ContainsRune(".:", letters.Last(text))
}

// isSetApart reports whether a whole line has emphasis.
func (s *sample) isSetApart(line *record.Line) bool {
	return s.page.Part(line.Content).Span != line.Content
}

// isRunIn reports whether a bold label is the name of a paragraph, as a creature's trait has: "**Keen Nose.** It finds…".
func (s *sample) isRunIn(reading record.Reading) bool {
	first := reading.Values[0]
	stopped := strings.Contains(s.page.Text[first.Label.End:first.Value.Start], ".")
	return first.Mark == dsl.InBold && stopped && isSentence(s.page.Part(dsl.Span{Start: first.Value.Start, End: reading.Values[len(reading.Values)-1].Whole.End}).Text)
}

// isNamedParagraph reports whether a label in bold has a whole sentence after its colon, which may be a field or a trait.
func (s *sample) isNamedParagraph(line *record.Line, reading record.Reading) bool {
	first := reading.Values[0]
	return line.Records != nil && line.Records[0].Rule == record.Item && first.Items == nil &&
		isSentence(s.page.Part(dsl.Span{Start: first.Value.Start, End: line.Content.End}).Text)
}

func (s *sample) addFirstLine(line *record.Line) bool {
	const longest = 120
	part, split := s.page.Part(line.Content), s.page.Split(line.Content)
	_, bold := s.page.Bold(line.Content)
	switch {
	case bold && line.Boxed: // the title of a box
	case len(split.Parts) > 1 && (split.Dotted || !isSentence(part.Text) && !line.Nested && !strings.HasPrefix(part.Text, "(")):
		s.statLine, s.dotted = textsOf(split.Parts), s.dotted || split.Dotted
	case len(part.Text) <= longest && part.Text != "" && !line.Item && (part.Span != line.Content || !strings.ContainsRune(".:!?", letters.Last(part.Text))):
		s.first, s.setApart = strings.TrimSuffix(strings.ReplaceAll(part.Text, "*", ""), "."), part.Span != line.Content
	default:
		return false
	}
	return true
}

// likeliest picks, of a table's readings, the one in which most values have a figure.
func likeliest(page *record.Page, readings []record.Reading) record.Reading {
	figures := func(reading record.Reading) int {
		return 100 * countIf(reading.Values, func(pair record.Pair) bool { return hasDigit(page.Slice(pair.Value)) }) / len(reading.Values)
	}
	best := readings[0]
	for _, other := range readings[1:] {
		if other.Grid && figures(other) == 100 && figures(best) < 100 {
			best = other
		}
	}
	return best
}

func (s *sample) addReading(line *record.Line, reading record.Reading, opens bool) {
	values := reading.Values
	if reading.Rule == record.Commas && opens {
		s.unlabelled = []string{}
	}
	// "Tier 2 Bruiser" is a line of set form, and no label with a value.
	if words := strings.Fields(s.page.Slice(values[0].Value)); opens && len(values) == 1 && values[0].Mark == dsl.NextNumber &&
		!line.Item && (len(words) > 1 && unicode.IsUpper(letters.First(words[1])) || values[0].Label.Start > values[0].Value.Start) &&
		s.addFirstLine(line) {
		return
	}
	for i := 0; i < len(values); i++ {
		pair, span := values[i], values[i].Value
		for i+1 < len(values) && s.runsOnInto(pair, values[i+1]) {
			i++
			span.End = values[i].Whole.End
		}
		number, _ := s.page.Source.Line(pair.Whole.Start)
		l := label{name: pair.Name, value: s.page.Part(span).Text, line: number, rule: reading.Rule, numberFirst: pair.Label.Start > pair.Value.Start}
		l.mark, l.inList, l.inGrid = pair.Mark, line.ListDepth > 1, reading.Grid
		if pair.Items != nil {
			l.heads = !reading.Grid && s.page.Readings(line.Next) != nil
			l.value = strings.Join(lists.Map(pair.Items, func(item dsl.Span) string { return s.page.Part(item).Text }), itemBreak)
		}
		switch {
		case pair.Name == "" && s.unlabelled != nil && opens:
			s.unlabelled = append(s.unlabelled, l.value)
		case isLabel(pair.Name):
			s.labels = append(s.labels, l)
		}
	}
}

// itemBreak stands between the items of a list that is a label's value.
const itemBreak = "\n"

// runsOnInto reports whether a piece of a line is only more of the value before it.
func (s *sample) runsOnInto(before, piece record.Pair) bool {
	const longestValue = 48
	return piece.RunsOn && (piece.Mark != before.Mark || piece.Whole.Start-before.Value.Start > longestValue) ||
		piece.Mark < dsl.NextNumber && before.Mark >= dsl.InBold && !hasDigit(s.page.Slice(before.Value))
}

// addKeys takes all the keys of a fence, since what no field takes of one is not shown.
func (s *sample) addKeys(mapping dialect.Value, inFence bool) {
	for _, pair := range mapping.Pairs {
		l := label{name: spelling.Title(strings.ReplaceAll(pair.Key.Text, "-", "_")), isKey: !inFence, inFence: inFence}
		l.value = record.AsPart(pair.Value).Text
		if pair.Value.Items != nil {
			l.value = strings.Join(lists.Map(pair.Value.Items, func(item dialect.Value) string { return record.AsPart(item).Text }), itemBreak)
		}
		l.hasParts = slices.ContainsFunc(pair.Value.Items, func(item dialect.Value) bool { return item.Get("name").Text != "" })
		nested := pair.Value.Pairs != nil || slices.ContainsFunc(pair.Value.Items, func(item dialect.Value) bool { return item.Pairs != nil })
		if name := pair.Key.Text; isLabel(name) && (inFence || !nested) && !isToolsKey(name) && !looksTechnical.MatchString(l.value) {
			s.labels = append(s.labels, l)
		}
	}
}

// toolsKeys has the first words of the keys of front matter that are for a site's generator or an editor.
var toolsKeys = lists.Set(strings.Fields(`title name kind layout parent grand nav has tags tag aliases alias date slug order weight
	permalink sidebar publish published share dg draft cssclass cssclasses license licence author authors created updated modified lastmod
	id uid image banner icon toc template search hide redirect obsidianuimode statblock editor lang language categories keywords columns page`)...)

func isToolsKey(key string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(spelling.Fold(key), "-", "_"), "_")
	return toolsKeys[first]
}

func isLabel(name string) bool {
	const longest, mostWords = 40, 4
	return unicode.IsLetter(letters.First(name)) && len(name) <= longest && strings.Count(name, " ") < mostWords &&
		system.CommonLabel(name) == "" && !strings.EqualFold(name, "Alias") && !strings.ContainsAny(name, "{}[]<>`|")
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func isSentence(text string) bool {
	words := strings.Count(text, " ")
	return words > 14 || words > 2 && strings.ContainsRune(".!?。", letters.Last(strings.TrimRight(text, `"”)*_`))) && (words > 8 || !hasDigit(text))
}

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
