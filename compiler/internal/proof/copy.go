package proof

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/fingerprint"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/schema"
)

const (
	// fewestWords make a text that could be a copy, and leastShared is the part of two texts' words that one has.
	fewestWords, leastShared = 14, 0.85
	// Attacks and traits are written to a formula, so it takes more words to tell a copy of those.
	fewestWordsOfParts = 100
	// These bound the work for one entry, however many others are like it: the holders of a hash
	// that are looked at, the hashes that two texts must share to be compared, and how many are.
	mostHolders, fewestHashes, mostCompared = 8, 2, 2
	// A family of so many texts is a pattern, for those of its entries that are named alike.
	patternSize = 3
)

// copies finds the entries of one book by the hashes of their samples.
type copies struct {
	// last leads to the latest holding of each hash. Holdings are counted from 1.
	last     map[uint32]int32
	holdings []holding
	// founders has, for an entry that is like an earlier one, the first of its family; and followers the reverse.
	founders  map[*outline.Entry]*outline.Entry
	followers map[*outline.Entry][]*outline.Entry
}

type holding struct{ entry, previous int32 }

type likeness struct{ later, earlier *outline.Entry }

func (b *Book) reportCopies() {
	hashes := 0
	for _, entry := range b.index.Entries {
		hashes += len(entry.Gist.Sample)
	}
	c := &b.copies
	c.last, c.holdings = make(map[uint32]int32, hashes), make([]holding, 1, hashes+1)
	c.founders, c.followers = map[*outline.Entry]*outline.Entry{}, map[*outline.Entry][]*outline.Entry{}
	var alike []likeness
	var holders []*outline.Entry
	for i, entry := range b.index.Entries {
		if !isLongEnough(entry) {
			continue
		}
		holders = holders[:0]
		for _, hash := range entry.Gist.Sample {
			previous := c.last[hash]
			holders = b.holders(previous, holders)
			for base := range b.base.layers {
				holders = base.holders(base.copies.last[hash], holders)
			}
			c.last[hash], c.holdings = int32(len(c.holdings)), append(c.holdings, holding{int32(i), previous})
		}
		if earlier := b.nearest(entry, holders); earlier != nil {
			founder := b.founderOf(earlier)
			c.founders[entry], c.followers[founder] = founder, append(c.followers[founder], entry)
			alike = append(alike, likeness{entry, earlier})
		}
	}
	b.reportUnlessPatterns(alike)
}

func isLongEnough(entry *outline.Entry) bool {
	const lettersInWord = 2 // of a script that has no spaces
	count := len(entry.Gist.Words)
	if letters.IsUnspaced(letters.First(entry.Name)) {
		count /= lettersInWord
	}
	return count >= fewestWordsOfParts || count >= fewestWords && !entry.Kind.HasParts()
}

// holders appends the entries that hold a hash, from one holding of it back.
func (b *Book) holders(at int32, all []*outline.Entry) []*outline.Entry {
	for n := 0; at != 0 && n < mostHolders; n, at = n+1, b.copies.holdings[at].previous {
		all = append(all, b.index.Entries[b.copies.holdings[at].entry])
	}
	return all
}

func (b *Book) founderOf(entry *outline.Entry) *outline.Entry {
	for layer := range b.layers {
		if founder := layer.copies.founders[entry]; founder != nil {
			return founder
		}
	}
	return entry
}

// nearest returns the holder whose text is most like an entry's, if any is nearly the same. Holders has one for each hash that it shares.
func (b *Book) nearest(entry *outline.Entry, holders []*outline.Entry) (nearest *outline.Entry) {
	if len(holders) < fewestHashes {
		return nil
	}
	type candidate struct {
		*outline.Entry
		hashes int
	}
	candidates := make([]candidate, 0, mostHolders*fingerprint.SampleSize)
	for _, holder := range holders {
		if i := slices.IndexFunc(candidates, func(c candidate) bool { return c.Entry == holder }); i >= 0 {
			candidates[i].hashes++
		} else {
			candidates = append(candidates, candidate{holder, 1})
		}
	}
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.hashes < fewestHashes })
	slices.Reverse(candidates) // of equals, the earliest
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.hashes, a.hashes) })
	most, compared := leastShared, 0
	for _, c := range candidates {
		if b.index.Entry(c.ID) != c.Entry { // it has been replaced
			continue
		}
		if shared := sharedPart(c.Gist.Words, entry.Gist.Words); shared > most {
			nearest, most = c.Entry, shared
		}
		if compared++; compared == mostCompared || most == 1 {
			break
		}
	}
	return nearest
}

// sharedPart gives the part of two texts' words that they have in the same order, or 0 if that is surely too little.
func sharedPart(a, b []fingerprint.Word) float64 {
	if slices.Equal(a, b) {
		return 1
	}
	part := func(shared int) float64 { return 2 * float64(shared) / float64(len(a)+len(b)) }
	// Most texts that share a stock phrase share too few words in any order, which is far quicker to tell.
	var has [1024]int32
	shared := 0
	for _, word := range a {
		has[uint32(word)%uint32(len(has))]++
	}
	for _, word := range b {
		if count := &has[uint32(word)%uint32(len(has))]; *count > 0 {
			*count, shared = *count-1, shared+1
		}
	}
	if part(shared) < leastShared {
		return 0
	}
	shared = len(a)
	for _, change := range lcs.DiffRunes(a, b) {
		shared -= change.End - change.Start
	}
	return part(shared)
}

// reportUnlessPatterns leaves out the entries that a book makes from one pattern on purpose.
func (b *Book) reportUnlessPatterns(alike []likeness) {
	type family struct {
		size int
		// named counts the entries whose names have each word.
		named map[fingerprint.Word]int
	}
	families := map[*outline.Entry]*family{}
	for _, pair := range alike {
		founder := b.founderOf(pair.later)
		f := families[founder]
		if f == nil {
			members := []*outline.Entry{founder}
			for layer := range b.layers {
				members = append(members, layer.copies.followers[founder]...)
			}
			f = &family{len(members), map[fingerprint.Word]int{}}
			for _, member := range members {
				for _, word := range nameWords(member) {
					f.named[word]++
				}
			}
			families[founder] = f
		}
		namedAlike := slices.ContainsFunc(nameWords(pair.later), func(word fingerprint.Word) bool { return f.named[word] > 1 })
		if namedAlike && (f.size >= patternSize || isGraded(pair)) || isParallel(pair) || isRestatted(pair) {
			continue
		}
		// A book's order does not say which of two was written first. The writer's waiver does.
		if waives(pair.earlier, report.NearCopy) && !waives(pair.later, report.NearCopy) && b.isOwnFounder(pair.earlier) {
			pair.later, pair.earlier = pair.earlier, pair.later
		}
		b.reportCopy(pair.later, pair.earlier)
	}
}

func (b *Book) isOwnFounder(entry *outline.Entry) bool {
	return b.founderOf(entry) == entry && (b.base == nil || b.base.index.Entry(entry.ID) != entry)
}

// nameWords leaves out such words as "of" and "the", by their length.
func nameWords(entry *outline.Entry) (kept []fingerprint.Word) {
	const fewestLetters = 4
	name := spelling.Fold(entry.Name)
	words, spans := fingerprint.Scan(name, nil)
	for i, word := range words {
		typed := name[spans[i].Start:spans[i].End]
		counts := i == len(words)-1 || utf8.RuneCountInString(typed) >= fewestLetters || letters.IsUnspaced(letters.First(typed))
		if counts && !slices.Contains(kept, word) {
			kept = append(kept, word)
		}
	}
	return kept
}

// isGraded reports whether two entries are one thing at two ranks, as a lesser and a greater form are: their figures differ too.
func isGraded(pair likeness) bool {
	kind := pair.later.Kind
	ranksDiffer := slices.ContainsFunc(kind.All, func(field *system.Field) bool {
		later, hasLater := field.Place(pair.later.Fields[field.Name])
		earlier, hasEarlier := field.Place(pair.earlier.Fields[field.Name])
		isRank := field.Required && field.Type != schema.TypePhrase && !field.Takes(schema.PlaceHeading)
		return isRank && hasLater && hasEarlier && later != earlier
	})
	return ranksDiffer && !slices.Equal(figuresOf(pair.later), figuresOf(pair.earlier))
}

func figuresOf(entry *outline.Entry) []string {
	words := strings.FieldsFunc(textOf(entry), func(r rune) bool { return !letters.InWord(r) })
	return slices.DeleteFunc(words, func(word string) bool {
		return !strings.ContainsAny(word, "0123456789") && entry.Kind.Language.Word(word) == 0
	})
}

// isRestatted reports whether so many numbers differ that they are what an entry is about, as with two creatures of like traits.
func isRestatted(pair likeness) bool {
	const fewest = 5
	differing := 0
	for _, field := range pair.later.Kind.All {
		later, earlier := pair.later.Fields[field.Name], pair.earlier.Fields[field.Name]
		if field.IsNumber() && later != nil && earlier != nil && !expression.Equal(later, earlier) {
			differing++
		}
	}
	return differing >= fewest
}

// isParallel reports whether two entries only explain a word each, in like ways, as a glossary does on purpose.
func isParallel(pair likeness) bool {
	return len(pair.later.Kind.All) == 0 && !slices.Equal(pair.later.Gist.Words, pair.earlier.Gist.Words)
}
