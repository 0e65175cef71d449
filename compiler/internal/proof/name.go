package proof

import (
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/fingerprint"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
)

const (
	// Longer names are not looked for, and only so many that start or end alike.
	mostNameWords, mostAlike = 5, 32
	// A short name is one letter from many others. So it takes fewestLetters to be misspelt at all, fewestToChange
	// for a wrong, a missing or a stray letter to count, and fewestToOpen if any word would have that capital.
	fewestLetters, fewestToChange, fewestToOpen = 4, 6, 7
)

// names finds a book's names by their halves: one typo leaves one half as it was.
type names struct {
	known  map[string]bool
	byHalf map[half][]name
}

type name struct{ written, folded string }

type half struct {
	// length is that of the whole name, in characters.
	length int
	text   string
	isLast bool
}

// halves leaves out the middle character, which a swap could move into the other half.
func halves(folded []rune, length int) [2]half {
	size := (length - 1) / 2
	return [2]half{{length, string(folded[:size]), false}, {length, string(folded[len(folded)-size:]), true}}
}

func namesOf(entries []*outline.Entry) *names {
	all := &names{make(map[string]bool, len(entries)), make(map[half][]name, 2*len(entries))}
	add := func(written string) {
		n := name{written, spelling.Fold(written)}
		if folded := []rune(n.folded); !all.known[n.folded] && len(folded) >= fewestLetters {
			for _, h := range halves(folded, len(folded)) {
				if alike := all.byHalf[h]; len(alike) < mostAlike {
					all.byHalf[h] = append(alike, n)
				}
			}
		}
		all.known[n.folded] = true
	}
	for _, entry := range entries {
		add(entry.Name)
		for _, alias := range entry.Meta.Aliases {
			add(alias)
		}
	}
	return all
}

// A typo is a stretch of some capitalised words, and the name that it misses.
type typo struct {
	dsl.Span
	meant string
}

// A slip is a typo where it stands.
type slip struct {
	entry *outline.Entry
	at    report.Place
	typed string
	meant string
}

// slips finds the misspelt names in the texts of the book's own entries.
func (b *Book) slips() (all []slip) {
	judged := map[outline.Capitals]typo{}
	for _, entry := range b.index.Entries {
		for _, run := range entry.Gist.Capitals {
			anywhere := outline.Capitals{Text: run.Text, OpensSentence: run.OpensSentence}
			t, known := judged[anywhere]
			if !known {
				t = b.typoIn(run)
				judged[anywhere] = t
			}
			if t.meant != "" {
				at := report.Place{Source: entry.At.Source, Span: dsl.Span{Start: run.At + t.Start, End: run.At + t.End}}
				all = append(all, slip{entry, at, run.Text[t.Start:t.End], t.meant})
			}
		}
	}
	return b.foundNowhereElse(all)
}

// typoIn tries the longest stretch first. Nothing within a name that is spelt right is a typo.
func (b *Book) typoIn(run outline.Capitals) typo {
	_, words := fingerprint.Scan(run.Text, nil)
	isCapital := func(i int) bool { return unicode.IsUpper(letters.First(run.Text[words[i].Start:])) }
	for first := 0; first < len(words); first++ {
		for last := min(first+mostNameWords, len(words)) - 1; last >= first && isCapital(first); last-- {
			if !isCapital(last) {
				continue
			}
			span := dsl.Span{Start: words[first].Start, End: words[last].End}
			typed := spelling.Fold(dialect.Plain(run.Text[span.Start:span.End]))
			if b.knows(typed) {
				first = last
				break
			}
			anyWord := run.OpensSentence && last == 0 || first == last && b.index.System.Language.CapitalNouns
			if meant := b.meantBy(typed, anyWord); meant != "" && !b.index.System.HasWord(typed) {
				return typo{span, meant}
			}
		}
	}
	return typo{}
}

func (b *Book) knows(folded string) bool {
	for layer := range b.layers {
		if layer.names().known[folded] {
			return true
		}
	}
	return false
}

func (b *Book) meantBy(typed string, anyWord bool) string {
	runes := []rune(typed)
	for length := max(len(runes)-1, fewestLetters); length <= len(runes)+1; length++ {
		for _, h := range halves(runes, length) {
			for layer := range b.layers {
				for _, n := range layer.names().byHalf[h] {
					if spelling.OneApart(typed, n.folded) && isSlip(runes, []rune(n.folded), anyWord) {
						return n.written
					}
				}
			}
		}
	}
	return ""
}

// isSlip tells a typo from another word, or another form of the same word. The two are one edit apart.
// anyWord says that the capital is no sign of a name, as at a sentence's start.
func isSlip(typed, meant []rune, anyWord bool) bool {
	at := 0
	for at < min(len(typed), len(meant)) && typed[at] == meant[at] {
		at++
	}
	longer := typed
	if len(meant) > len(typed) {
		longer = meant
	}
	changed := len(typed) == len(meant)
	swapped := changed && at+1 < len(typed) && typed[at+1] != meant[at+1]
	doubled := !changed && at > 0 && longer[at] == longer[at-1]
	endsWord := at+1 == len(longer) || !unicode.IsLetter(longer[at+1])
	switch {
	case !unicode.IsLetter(longer[at]): // "Rank 2" is no typo for "Rank 3", and a hyphen is a matter of taste
		return false
	case swapped || doubled:
		return !anyWord || len(meant) >= fewestToOpen
	case len(meant) < fewestToChange || at == 0 || !unicode.IsLetter(longer[at-1]): // another first letter makes another word
		return false
	case anyWord:
		return len(meant) >= fewestToOpen && !endsWord && !changed
	}
	return !endsWord || !isEnding(longer[at]) && (!changed || !isEnding(meant[at]))
}

// isEnding reports whether a letter at the end of a word makes another form of it: a plural, a past tense, one who does it.
func isEnding(r rune) bool { return strings.ContainsRune("sdrn", r) }

// foundNowhereElse keeps the slips whose words the book and its bases have only in that entry's text.
func (b *Book) foundNowhereElse(slips []slip) (kept []slip) {
	if slips == nil {
		return nil
	}
	// A phrase is its words, with zeros after them.
	type phrase [mostNameWords]fingerprint.Word
	phraseOf := func(words []fingerprint.Word) (p phrase) {
		copy(p[:], words)
		return p
	}
	counts := map[phrase]int{}
	var mayStart [1 << 16]bool
	for _, s := range slips {
		p := phraseOf(fingerprint.Words(s.typed))
		counts[p], mayStart[uint16(p[0])] = 0, true
	}
	each := func(words []fingerprint.Word, do func(p phrase)) {
		for i, word := range words {
			for end := i + 1; mayStart[uint16(word)] && end <= min(i+mostNameWords, len(words)); end++ {
				if _, sought := counts[phraseOf(words[i:end])]; sought {
					do(phraseOf(words[i:end]))
				}
			}
		}
	}
	for layer := range b.layers {
		for _, chapter := range layer.index.Chapters {
			each(chapter.Words, func(p phrase) { counts[p]++ })
		}
	}
	var own map[phrase]int
	for i, s := range slips {
		if i == 0 || s.entry != slips[i-1].entry {
			own = map[phrase]int{}
			each(s.entry.Gist.Words, func(p phrase) { own[p]++ })
		}
		if p := phraseOf(fingerprint.Words(s.typed)); counts[p] <= own[p] {
			kept = append(kept, s)
		}
	}
	return kept
}

func (b *Book) reportSlip(s slip) {
	b.report(s.entry, report.MisspeltName, s.at, "%s is one typo from %s, and is found nowhere else in the book",
		report.Quote(dialect.Plain(s.typed)), s.meant).
		Advise(`write %s, or add "Waive: %s, <reason>"`, report.Quote(s.meant), report.MisspeltName.Name).Replacement = s.meant
}
