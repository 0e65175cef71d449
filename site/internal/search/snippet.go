package search

import "github.com/rulewright/rulewright/internal/fold"

// A snippet has snippetWords words, of which snippetLead come before the first match.
const (
	snippetWords = 24
	snippetLead  = 4
)

// snippet returns the first part of a text that has the most of the stems.
func (x *Index) snippet(text string, stems map[string]bool) string {
	type word struct {
		start, end int
		match      string
	}
	var words []word
	for start, end := range fold.Spans(text) {
		w := word{start: start, end: end}
		if len(stems) > 0 {
			if stem, _ := x.Words.stem(fold.Word(text[start:end]), x.Language); stems[stem] {
				w.match = stem
			}
		}
		words = append(words, w)
	}
	from, most := 0, 0
	for i, w := range words {
		if w.match == "" {
			continue
		}
		matches := map[string]bool{}
		for _, next := range words[i:min(len(words), i+snippetWords-snippetLead)] {
			if next.match != "" {
				matches[next.match] = true
			}
		}
		if len(matches) > most {
			from, most = i-snippetLead, len(matches)
		}
	}
	if from = min(from, len(words)-snippetWords); from <= snippetLead {
		from = 0
	}
	if to := from + snippetWords; to < len(words) {
		text = text[:words[to-1].end] + "…"
	}
	if from > 0 {
		text = "…" + text[words[from].start:]
	}
	return text
}
