package previous

import (
	"cmp"
	"iter"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// omitted stands for words that are withheld.
const omitted = "…"

// quotable returns each of the old pieces of text that the present ones still say, or say with
// other numbers. Each of the rest becomes "…".
func quotable(old, now []string) []string {
	present, former := map[string]string{}, map[string]bool{}
	for _, piece := range old {
		former[key(piece)] = true
	}
	// Only a piece that is new can be an old one with other numbers, and only one such.
	renumbered := map[string]int{}
	for _, piece := range now {
		if present[key(piece)] = piece; !former[key(piece)] {
			renumbered[withoutNumbers(piece)]++
		}
	}
	shown := make([]string, len(old))
	for i, piece := range old {
		same, stays := present[key(piece)]
		switch {
		case stays:
			shown[i] = same // since the old one may link to something that is now hidden
		case renumbered[withoutNumbers(piece)] > 0:
			renumbered[withoutNumbers(piece)]--
			shown[i] = piece
		case piece != "":
			shown[i] = omitted
		}
	}
	return shown
}

func quotableLine(old, now string) string { return quotable([]string{old}, []string{now})[0] }

// quotableText is [quotable] for the sentences of Markdown.
func quotableText(old, now string) string {
	if old == now {
		return old
	}
	var around, oldSentences, nowSentences []string
	for lead, sentence := range sentences(old) {
		around, oldSentences = append(around, lead), append(oldSentences, sentence)
	}
	for _, sentence := range sentences(now) {
		nowSentences = append(nowSentences, sentence)
	}
	var out strings.Builder
	for i, shown := range quotable(oldSentences, nowSentences) {
		if shown == omitted && strings.HasPrefix(oldSentences[i], "|") {
			shown = "| " + omitted + " |"
		}
		out.WriteString(around[i] + shown)
	}
	return out.String()
}

var (
	sentenceLead = lazy.Regexp(`^(?:\s|>|[-+*#]+ )*`)
	sentenceEnd  = lazy.Regexp(`[.!?:;][*_"'”’)]*(\s)|[。！？]()|(\n)[ \t]*[\n#>+*|-]`)
	// unspoken is what a reader does not see of a sentence: the addresses of links, and tags.
	unspoken = lazy.Regexp(`\]\([^()\n]*\)|</?[a-zA-Z][^<>\n]*>`)
	number   = lazy.Regexp(`[-+−]?\d+(?:[.,/]\d+)*`)
)

// sentences yields each sentence, label or table row of a text, with the space and the marks of blocks that stand before it.
func sentences(text string) iter.Seq2[string, string] {
	return func(yield func(lead, sentence string) bool) {
		for text != "" {
			lead := sentenceLead.FindString(text)
			text = text[len(lead):]
			end := len(text)
			if strings.HasPrefix(text, "|") {
				row, _, _ := strings.Cut(text, "\n")
				end = len(row)
			} else if match := sentenceEnd.FindStringSubmatchIndex(text); match != nil {
				end = max(match[2], match[4], match[6])
			}
			if !yield(lead, text[:end]) {
				return
			}
			text = text[end:]
		}
	}
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !letters.InWord(r) })
}

var emphasis = strings.NewReplacer("*", "", "_", "", "[", "", `\`, "")

// key is the same for the same words, whatever their emphasis, links and line ends.
func key(text string) string {
	return cmp.Or(letters.OneLine(emphasis.Replace(unspoken.ReplaceAllString(text, ""))), text)
}

func withoutNumbers(text string) string { return letters.OneLine(number.ReplaceAllString(text, "0")) }
