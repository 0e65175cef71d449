package workshop

import (
	"cmp"
	"slices"

	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/schema"
)

// A ranking sets one value of a draft among those of its peers.
type ranking struct {
	Label string `json:"label"`
	// Among has what the peers have in common with the draft, such as "Rank Third".
	Among []string `json:"among"`
	Own   rung     `json:"own"`
	// Peers has those that have the value, the least first.
	Peers []rung `json:"peers"`
}

type rung struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	Text string `json:"text"`
	// Size is a number, or the mean of a roll that has dice.
	Size    float64 `json:"size"`
	HasDice bool    `json:"has_dice"`
}

// rankingsOf makes each of the kind's comparisons for which the draft has the values.
func rankingsOf(book *schema.Book, draft *schema.Entry) []ranking {
	kind, rankings := book.Kind(draft.Kind()), []ranking{}
	for _, comparison := range kind.Compare {
		field := kind.Field(comparison.Field)
		own, ok := rungOf(book, field, draft)
		isNoted := func(entry *schema.Entry) bool { return entry.Fields[comparison.Note] != nil }
		if !ok || isNoted(draft) || slices.ContainsFunc(comparison.Among, func(name string) bool { return draft.Fields[name] == nil }) {
			continue
		}
		r := ranking{Label: field.Label, Among: []string{}, Own: own, Peers: []rung{}}
		peers := slices.DeleteFunc(slices.Clone(book.Entries[kind.Name]), func(peer *schema.Entry) bool { return peer.ID == draft.ID })
		peers = slices.DeleteFunc(peers, isNoted)
		for _, name := range comparison.Among {
			shared := classOf(book, kind.Field(name), draft)
			r.Among = append(r.Among, kind.Field(name).Label+" "+cmp.Or(shared, "no"))
			peers = slices.DeleteFunc(peers, func(peer *schema.Entry) bool { return classOf(book, kind.Field(name), peer) != shared })
		}
		for _, peer := range peers {
			if theirs, ok := rungOf(book, field, peer); ok {
				r.Peers = append(r.Peers, theirs)
			}
		}
		slices.SortStableFunc(r.Peers, func(a, b rung) int { return cmp.Compare(a.Size, b.Size) })
		rankings = append(rankings, r)
	}
	return rankings
}

// classOf is the same for values that mean the same, however they are worded.
func classOf(book *schema.Book, field *schema.Field, entry *schema.Entry) string {
	if phrase, ok := entry.Fields[field.Name].(schema.Phrase); ok && phrase.Value != "" {
		return phrase.Value
	}
	return show.Value(book, *field, entry.Fields[field.Name])
}

func rungOf(book *schema.Book, field *schema.Field, entry *schema.Entry) (r rung, ok bool) {
	switch value := entry.Fields[field.Name].(type) {
	case int:
		r.Size = float64(value)
	case float64:
		r.Size = value
	case schema.Roll:
		r.Size, r.HasDice = value.Mean, len(value.Dice) > 0
	default:
		return r, false
	}
	r.Name, r.URL, r.Text = entry.Name, entry.URL, classOf(book, field, entry)
	return r, true
}
