package link

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
)

// mentions has the names to look for in prose, by their first word, the longest first.
type mentions map[string][]mention

type mention struct {
	words []string
	// id is empty for the name of an entry that is never linked by itself. It is
	// here so that a term within it is not linked either.
	id string
}

// newMentions returns nil if the book has nothing to link.
func (x *Index) newMentions() *mentions {
	all, found := x.All(), mentions{}
	for _, linked := range []bool{true, false} {
		for _, entry := range all {
			if x.System.Kind(entry.Kind.Name).LinkMentions != linked {
				continue
			}
			for _, name := range append([]string{entry.Name}, entry.Meta.Aliases...) {
				m := mention{words: strings.Fields(name)}
				if linked {
					m.id = entry.ID
				}
				if first := firstWord(name); first != "" && (linked || len(m.words) > 1) {
					found[spelling.Fold(first)] = append(found[spelling.Fold(first)], m)
				}
			}
		}
		if len(found) == 0 {
			return nil
		}
	}
	for first, named := range found {
		const enough = 64 // names that start alike, in a book made to be slow
		slices.SortStableFunc(named, func(a, b mention) int { return cmp.Compare(len(b.words), len(a.words)) })
		if len(named) > enough {
			found[first] = slices.DeleteFunc(named, func(m mention) bool { return m.id == "" })
		}
	}
	return &found
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isWordy))]
}

// length measures the mention at the start of a text, plural included, or gives 0.
func (m mention) length(text string) int {
	rest := text
	for i, word := range m.words {
		if spaced := strings.TrimLeftFunc(rest, unicode.IsSpace); i > 0 && spaced == rest {
			return 0
		} else if i > 0 {
			rest = spaced
		}
		if len(rest) < len(word) || rest[:len(word)] != word && (len(m.words) == 1 || !strings.EqualFold(rest[:len(word)], word)) {
			return 0
		}
		rest = rest[len(word):]
	}
	rest = strings.TrimPrefix(rest, "s")
	if next, _ := utf8.DecodeRuneInString(rest); isWordy(next) {
		return 0
	}
	return len(text) - len(rest)
}

// source writes a stretch that has no marks. In its prose it links the first
// mention of each term, and the name in each row that holds an entry.
func (t *text) source(chapter *outline.Chapter, span dsl.Span) {
	at := span.Start
	if names := t.Index.mentions(); !t.plain && (names != nil || len(t.cells) > 0) {
		runs := chapter.Prose
		for _, run := range runs[sort.Search(len(runs), func(i int) bool { return runs[i].End > span.Start }):] {
			if run.Start >= span.End {
				break
			}
			run = dsl.Span{Start: max(run.Start, at), End: min(run.End, span.End)}
			t.write(chapter.Text[at:run.Start])
			if entry := t.cells[run]; entry != nil && entry.ID != "" {
				t.writeLink(brackets.Replace(chapter.Slice(run)), entry.ID)
			} else {
				t.prose(chapter.Slice(run), names)
			}
			at = run.End
		}
	}
	t.write(chapter.Text[at:span.End])
}

func (t *text) prose(rest string, names *mentions) {
	for names != nil {
		start := strings.IndexFunc(rest, isWordy)
		if start < 0 {
			break
		}
		t.write(rest[:start])
		// Within an entity, an address or a compound, a word is no mention.
		joined := start > 0 && strings.IndexByte(`&#/-\@`, rest[start-1]) >= 0
		rest = rest[start:]
		word := firstWord(rest)
		length, id := len(word), ""
		if !joined {
			length, id = names.at(rest, word)
		}
		if id != "" && id != t.self && !t.linked[id] {
			t.writeLink(rest[:length], id)
		} else {
			t.write(rest[:length])
		}
		rest = rest[length:]
	}
	t.write(rest)
}

// at returns the longest name that starts a text, or else its first word and no id.
func (names *mentions) at(text, word string) (length int, id string) {
	folded := spelling.Fold(word)
	for _, first := range [...]string{folded, strings.TrimSuffix(folded, "s")} {
		for _, m := range (*names)[first] {
			if length := m.length(text); length > 0 {
				return length, m.id
			}
		}
	}
	return len(word), ""
}

// brackets escapes those that are not escaped already.
var brackets = strings.NewReplacer(`\[`, `\[`, `\]`, `\]`, "[", `\[`, "]", `\]`)
