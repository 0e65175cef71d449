package learn

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

// free numbers a name until it is not taken.
func free(name, joint string, taken func(string) bool) string {
	numbered := name
	for n := 2; taken(numbered); n++ {
		numbered = fmt.Sprint(name, joint, n)
	}
	return numbered
}

// plainTitle makes "spells" of "3. The List of spells".
func (r reader) plainTitle(title string) string {
	words := wordsIn(title)
	of := slices.IndexFunc(words, func(word string) bool { return slices.Contains(r.Of, spelling.Fold(word)) })
	if of > 0 && of+1 < len(words) {
		if last := words[len(words)-1]; singular(last) != last {
			words = words[of+1:]
		}
	}
	if len(words) > 1 && slices.Contains(r.Articles, spelling.Fold(words[0])) {
		words = words[1:]
	}
	if title = strings.Join(words, " "); len(title) > 4 && title == strings.ToUpper(title) {
		return strings.ToLower(title)
	}
	return title
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '\'' && r != '’' })
}

// name calls a kind what the book does: by its folder, the heading over it, a word that its chapters' titles share, or its column.
func (l *learner) name(kind *Kind) {
	const longest, mostWords = 30, 3
	candidates := lists.Filter(lists.Map(slices.Concat(l.titles(kind), l.spokenOf(kind)), l.lang.plainTitle), func(title string) bool {
		name := spelling.Slug(singular(title))
		return len([]rune(title)) > 2 && len(title) <= longest && strings.Count(title, " ") < mostWords && system.IsKindName(name) &&
			!l.taken[name] && l.book.Game.Kind(name) == nil
	})
	// A plural says what the things are, where a word such as "Bestiary" says only where they stand.
	plural := lists.Find(candidates[:min(len(candidates), 3)], func(title string) bool { return singular(title) != title })
	kind.unnamed = len(candidates) == 0
	title := cmp.Or(slices.Concat([]string{plural}, candidates, []string{"Entries"})...)
	kind.Plural, kind.Title = spelling.Title(title), spelling.Title(singular(title))
	if kind.blankUnder != "" {
		kind.Plural = kind.blankUnder
	} else if kind.tables != nil && title == kind.tables[0].name && l.neighbours().all[spelling.Fold(system.Plural(kind.Title))] > 0 {
		kind.Plural = system.Plural(kind.Title)
	}
	kind.Name = free(spelling.Slug(kind.Title), "-", func(name string) bool { return l.taken[name] || l.book.Game.Kind(name) != nil })
	l.taken[kind.Name] = true
}

// singular takes off a plural's s. Other endings stay, which does no harm.
func singular(title string) string {
	switch stem := strings.TrimSuffix(title, "s"); {
	case len(stem) < 3 || stem == title || strings.ContainsRune("siu", letters.Last(stem)):
		return title
	case strings.HasSuffix(stem, "ie"):
		return strings.TrimSuffix(stem, "ie") + "y"
	case strings.HasSuffix(stem, "sse"), strings.HasSuffix(stem, "che"), strings.HasSuffix(stem, "xe"):
		return strings.TrimSuffix(stem, "e")
	default:
		return stem
	}
}

// titles lists what the kind might be called, the likeliest first.
func (l *learner) titles(k *Kind) (titles []string) {
	share := func(percent int, of func(*sample) []string) {
		all := &tally{}
		for _, member := range k.members {
			for _, text := range tallyOf(of(member)).texts {
				all.add(text)
			}
		}
		titles = append(titles, lists.Filter(all.texts, func(text string) bool { return atLeast(percent, all.count(text), len(k.members)) })...)
	}
	above := func(s *sample) (names []string) {
		for ; s.parent != nil; s = s.parent {
			names = append(names, s.parent.name)
		}
		return names
	}
	own := countByFolder(k.paths())
	folder := func(s *sample) []string {
		var names []string // only of those that are mostly the kind's
		for dir := s.folder(); dir != "."; dir = path.Dir(dir) {
			if atLeast(40, own[dir], l.within[dir]) {
				names = append(names, path.Base(dir))
			}
		}
		return names
	}
	if k.blankUnder != "" {
		titles = append(titles, k.blankUnder)
	}
	if mostly(60, k.members, func(s *sample) bool { return s.isFile }) {
		share(60, folder)
		share(80, func(s *sample) []string { // "class-fighter.md"
			words := wordsIn(s.page.Stem())
			slices.Reverse(words)
			return words
		})
		return append(titles, k.fullestHome())
	}
	if stem := l.lang.plainTitle(k.members[0].page.Stem()); singular(stem) != stem && mostly(80, k.members, k.members[0].sharesFile) {
		spelt := lists.Find(above(k.members[0]), func(title string) bool { return spelling.Slug(title) == spelling.Slug(stem) })
		titles = append(titles, cmp.Or(spelt, stem))
	}
	if len(k.tables) == 1 && len(groupBy(k.members, func(s *sample) string { return fmt.Sprintf("%p", s.record.Line) })) == 1 {
		titles = append(titles, k.tables[0].name)
	}
	share(80, above)
	share(60, func(s *sample) []string {
		return lists.Filter(wordsIn(strings.Join(append(above(s), s.page.Stem()), " ")), func(word string) bool { return len([]rune(word)) > 3 })
	})
	if k.tables != nil {
		titles = append(titles, k.tables[0].name)
	}
	share(80, folder)
	titles = append(titles, k.fullestHome())
	return slices.DeleteFunc(titles, func(title string) bool { return strings.EqualFold(title, "Name") })
}

// fullestHome returns the name of the folder or the file that has the most of a kind, if that is a plural.
func (k *Kind) fullestHome() string {
	home, _ := tallyOf(lists.Map(k.members, (*sample).home)).top()
	if name := strings.TrimSuffix(path.Base(home), path.Ext(home)); singular(name) != name {
		return name
	}
	return ""
}

// spokenOf returns what the book's prose calls a kind's entries after the first word of their heads: the "charms" of "Third circle charms".
func (l *learner) spokenOf(kind *Kind) []string {
	const mostWords = 12
	headed := lists.Filter(kind.members, func(s *sample) bool { return len(s.head) > 0 })
	words := tallyOf(lists.Map(headed, func(s *sample) string { return s.head[0] }))
	if len(words.texts) < 2 || len(words.texts) > mostWords {
		return nil
	}
	prose, followers := l.neighbours(), &tally{}
	for _, word := range words.texts {
		for _, next := range prose.next[spelling.Fold(word)] {
			if plural := singular(next) + "s"; len(plural) > 5 && prose.all[plural] > 1 && prose.all[singular(next)] > 1 {
				followers.add(plural)
			}
		}
	}
	if plural, count := followers.top(); count >= fewestEntries {
		return []string{plural}
	}
	return nil
}

// nameFields looks in the book for what it calls the words that have no label, and gives each list of words its name.
func (l *learner) nameFields(kind *Kind) {
	for _, field := range kind.Fields {
		if field.words == nil {
			continue
		}
		if called := l.calling(field); field.Unnamed && called != "" && kind.field(system.VariableName(called)) == nil && !kind.hasLabel(called) {
			kind.rename(field, system.VariableName(called))
		}
		field.vocabulary = field.Name
		if l.taken[field.Name] || l.book.Game.Vocabulary(field.Name) != nil || len(kind.Name+field.Name) > 60 {
			field.vocabulary = strings.ReplaceAll(kind.Name, "-", "_") + "_" + field.Name
		}
		field.vocabulary = free(field.vocabulary, "_", func(name string) bool { return l.taken[name] || l.book.Game.Vocabulary(name) != nil })
		l.taken[field.vocabulary] = true
	}
}

// calling returns the head of a column that lists a field's words,
// or else the word that the book's prose sets after them: the "circle" of "Third circle".
func (l *learner) calling(field *Field) string {
	if !field.Unnamed || len(field.words) < 2 {
		return ""
	}
	words := tallyOf(field.words)
	isName := func(text string) bool {
		return isLabel(text) && system.IsFieldName(system.VariableName(text)) && words.count(text) == 0
	}
	for _, t := range l.tables {
		for i, cells := range t.cells {
			listed := countIf(tallyOf(cells).texts, func(cell string) bool { return words.count(cell) > 0 })
			if listed > 1 && atLeast(60, listed, len(field.words)) && isName(t.columns[i]) && !t.blank {
				return t.columns[i]
			}
		}
	}
	return lists.Find(l.neighbours().after(field.words), isName)
}

// neighbours counts which word follows which in the first part of a book's prose.
type neighbours struct {
	all  map[string]int
	next map[string][]string
}

func (l *learner) neighbours() *neighbours {
	const mostBytes = 400_000
	if l.prose != nil {
		return l.prose
	}
	l.prose = &neighbours{map[string]int{}, map[string][]string{}}
	read := 0
	for _, chapter := range l.book.Chapters {
		for _, run := range chapter.Prose {
			if read += run.End - run.Start; read > mostBytes {
				return l.prose
			}
			before := ""
			for word := range strings.FieldsSeq(spelling.Fold(chapter.Slice(run))) {
				bare := strings.TrimRightFunc(word, unicode.IsPunct)
				l.prose.all[bare]++
				l.prose.next[before], before = append(l.prose.next[before], bare), word
			}
		}
	}
	return l.prose
}

// after returns the words that follow several of some words, and do so far more often than they follow others.
func (n *neighbours) after(words []string) []string {
	const fewest = 4
	followers, followed := &tally{}, &tally{}
	for _, word := range words {
		next := tallyOf(n.next[spelling.Fold(word)])
		for _, follower := range next.texts {
			followed.add(follower)
			for range next.count(follower) {
				followers.add(follower)
			}
		}
	}
	return lists.Filter(followers.ranked(), func(word string) bool {
		count := followers.count(word)
		return len([]rune(word)) > 3 && count >= fewest && followed.count(word) > 1 && atLeast(50, followed.count(word), len(words)) &&
			atLeast(10, count, n.all[word]) && singular(word) == word
	})
}

func (k *Kind) rename(field *Field, to string) {
	for _, names := range [][]string{k.head, k.statLine} {
		if i := slices.Index(names, field.Name); i >= 0 {
			names[i] = to
		}
	}
	for i := range k.forms {
		k.forms[i].wording = strings.ReplaceAll(k.forms[i].wording, "{"+field.Name+"}", "{"+to+"}")
	}
	field.Name = to
}

// whatTheyAre names the sort of record, in the plural.
func (k *Kind) whatTheyAre() string {
	switch first := k.members[0]; {
	case first.record.Rule == record.Row:
		return "rows"
	case first.record.Rule == record.Item:
		return "items"
	case first.isFile:
		return "notes"
	}
	return "headings"
}
