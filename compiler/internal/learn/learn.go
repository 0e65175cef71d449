// Package learn works out a game from a book's records: its kinds, their fields, and the rules that nearly
// all entries keep. It knows the words of no game and of no language. It goes by what repeats.
package learn

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Book is what there is to learn from.
type Book struct {
	// Chapters have been read with Game, which has no kinds in a book that has no game. What is an entry already is left alone.
	Chapters []*outline.Chapter
	Game     *system.System
	// Build makes the game that a text would add to that one.
	Build func(toml string) (*system.System, report.List)
}

// A Game is what was learned.
type Game struct {
	Kinds []*Kind
	// Doubts has a sentence for each thing that might be wrong.
	Doubts []string

	chapters []*outline.Chapter
}

// A Kind is records of one shape.
type Kind struct {
	Name, Title, Plural string
	// Where says what the records are and where they stand: "notes in spells/".
	Where string
	// Known says that the book's game has the kind already, and that only Fields are new.
	Known bool
	// Entries are those that a book with this game has.
	Entries []*outline.Entry
	Fields  []*Field
	Laws    []*Law

	files, not, sections   []string
	fieldsUnder, asWritten []string
	head, statLine         []string
	separator              string
	forms                  []form
	tables                 []rowTable
	statBlock              [][]string
	columns, filters       []string

	lang    reader
	members []*sample
	// printed has the names that its records' labels would give to fields.
	printed map[string]bool
	// fills has the folders whose notes are nearly all of the kind.
	fills []string
	// faint says that little marks its records, so that they may be those of a plainer kind with some values left out.
	faint bool
	// unnamed says that the book has no word for it.
	unnamed bool
	// blankUnder is the heading over its table, if that has no head. The kind must be called so.
	blankUnder string
	// reprints has the files and folders that only print its entries again.
	reprints map[string]bool
}

// A Field is a value that a kind's records have.
type Field struct {
	Name, Label string
	Type        schema.Type
	// Unnamed says that the book prints no label for it, so that its name is a guess.
	Unnamed bool

	aliases, words, units, takes         []string
	vocabulary, prefix, in, kind         string
	list, signed, required               bool
	fromHeading, headingOptional, inForm bool
	// linked says that its values often hold links.
	linked bool
	// values has what is printed, one for each record that has the field.
	values []string
	lang   reader
}

const maxKinds, maxFields = 40, 100

// Learn gives the same game for the same book.
func Learn(book Book) *Game {
	l := newLearner(book)
	l.findKinds()
	l.describe()
	l.verify()
	for _, kind := range l.Kinds {
		kind.findLaws()
	}
	l.suggestLanguage()
	l.build() // which drops any law that cannot be compiled
	return l.Game
}

type learner struct {
	*Game
	book    Book
	lang    reader
	samples []*sample
	tables  []*table
	// known has the samples that are entries already.
	known []*sample
	prose *neighbours
	// names counts those of the samples.
	names *tally
	// folders has the chapters of each folder, and taken the names that a kind or a vocabulary may not have.
	folders map[string][]string
	taken   map[string]bool
	// within counts the chapters within each folder, however deep.
	within map[string]int
}

func (l *learner) findKinds() {
	rest := l.samples
	find := func(how func([]*sample) [][]*sample, faint bool) {
		claimed := map[*sample]bool{}
		for _, members := range lists.Filter(how(rest), haveOwnNames) {
			maps.Copy(claimed, lists.Set(members...))
			// A paragraph that starts with a label is one of its heading's lines.
			members = lists.Filter(members, func(s *sample) bool { return s.record.Rule != record.Item || !claimed[s.parent] })
			l.Kinds = append(l.Kinds, &Kind{members: members, faint: faint, lang: l.lang})
		}
		rest = slices.DeleteFunc(slices.Clone(rest), func(s *sample) bool { return claimed[s] || s.isWithin(claimed) })
	}
	find(byDots, false)
	find(func(samples []*sample) [][]*sample { return byLabels(samples, func(l label) bool { return !l.isKey }) }, false)
	find(l.byKeys, false)
	find(byParts, false)
	find(byForm, true)
	find(l.byFolder, true)
	find(byAlphabet, true)
	l.regroupByFolder()
	l.Kinds = lists.Filter(l.Kinds, func(kind *Kind) bool { return len(kind.members) >= fewestEntries && !l.isIndex(kind.members) })
	l.Kinds = append(l.Kinds, l.kindsOfTables()...)
	slices.SortStableFunc(l.Kinds, func(a, b *Kind) int { return len(b.members) - len(a.members) })
	l.Kinds = l.Kinds[:min(len(l.Kinds), maxKinds)]
}

func (l *learner) describe() {
	for _, kind := range l.Kinds {
		kind.dropReprints()
		l.name(kind)
		if kind.tables == nil {
			kind.addHead()
			kind.addFirstLine()
		}
		kind.addLabels()
		kind.addGroups()
		kind.addParts()
		kind.dropExplanations()
		l.place(kind)
	}
	l.addToKnownKinds()
	for _, kind := range l.Kinds {
		l.findReferences(kind)
		l.nameFields(kind)
	}
}

// HasLaw reports whether a message's code is that of a law.
func (g *Game) HasLaw(code string) bool {
	return slices.ContainsFunc(g.Kinds, func(kind *Kind) bool {
		return slices.ContainsFunc(kind.Laws, func(law *Law) bool { return law.name == code })
	})
}

// Labels returns what the book calls the kind's fields. One that has no label is shown by its first values.
func (k *Kind) Labels() []string {
	return lists.Map(lists.Filter(k.Fields, func(field *Field) bool { return field.in == "" }), func(field *Field) string {
		if field.fromHeading && field.Unnamed {
			return "the heading above"
		} else if field.Unnamed && len(field.words) > 1 {
			return field.words[0] + "/" + field.words[1] + strings.Repeat("/…", min(len(field.words)-2, 1))
		}
		return field.noun()
	})
}
