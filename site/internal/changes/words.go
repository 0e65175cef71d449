package changes

import (
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// A passage is HTML, cut into the words that a reader sees.
type passage struct {
	// words has punctuation too, and gaps the tags and spaces before each word and after the last.
	words, gaps []string
}

// piece finds a tag or a space, or else a word. In scripts without spaces, each character is a word.
var piece = lazy.Regexp(`(<[^>]*>|\s+)|&\w+;|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|` +
	`(?:[^\PL\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\pN\pM]|['’]\pL|[.,]\d)+|.`)

func cut(html markup.Fragment) (p passage) {
	text, end := string(html), 0
	for _, at := range piece.FindAllStringSubmatchIndex(text, -1) {
		if isGap := at[2] >= 0; !isGap {
			p.gaps, p.words, end = append(p.gaps, text[end:at[0]]), append(p.words, text[at[0]:at[1]]), at[1]
		}
	}
	p.gaps = append(p.gaps, text[end:])
	return p
}

// resembles reports whether two passages share so many words that one reads as the other, revised.
func (p passage) resembles(other passage) bool {
	count, shared := map[string]int{}, 0
	for _, word := range p.words {
		count[word]++
	}
	for _, word := range other.words {
		if count[word]--; count[word] >= 0 {
			shared++
		}
	}
	return 5*shared >= len(p.words)+len(other.words)
}

// revise adds the new passage, with its new words in <ins>, and the old one's that are gone in <del>.
func revise(out *markup.Fragment, old, now passage) {
	// Everything up to the gap before the word at has been added.
	at := 0
	out.Raw(now.gaps[0])
	keep := func(end int) {
		for ; at < end; at++ {
			out.Raw(now.words[at], now.gaps[at+1])
		}
	}
	for _, s := range swaps(old.words, now.words) {
		if s.newStart == s.newEnd && s.newStart > at { // what is only gone follows the word before it, in its paragraph
			keep(s.newStart - 1)
			out.Raw(now.words[at], spaceOf(old.gaps[s.oldStart]))
			old.strike(out, s.oldStart, s.oldEnd)
			at++
			out.Raw(now.gaps[at])
			continue
		}
		keep(s.newStart)
		if s.oldStart < s.oldEnd {
			old.strike(out, s.oldStart, s.oldEnd)
			out.Raw(" ")
		}
		if at = s.newEnd; s.newStart < s.newEnd {
			now.mark(out, "ins", s.newStart, s.newEnd)
			out.Raw(now.gaps[at])
		}
	}
	keep(len(now.words))
}

// strike adds words without their tags, which may not fit where they are put.
func (p passage) strike(out *markup.Fragment, start, end int) {
	out.Raw("<del>", p.words[start])
	for i := start + 1; i < end; i++ {
		out.Raw(spaceOf(p.gaps[i]), p.words[i])
	}
	out.Raw("</del>")
}

var styleTags = lazy.Regexp(`^(?:</?(?:a|b|code|em|i|strong|sub|sup)\b[^>]*>)*$`)

// spaceOf returns the space that a gap leaves between two words, if it leaves any.
func spaceOf(gap string) string {
	if styleTags.MatchString(gap) {
		return ""
	}
	return " "
}

// mark adds words and the gaps between them in an element, which it closes around each tag.
func (p passage) mark(out *markup.Fragment, element string, start, end int) {
	out.Raw("<", element, ">", p.words[start])
	for i := start + 1; i < end; i++ {
		if strings.Contains(p.gaps[i], "<") {
			out.Raw("</", element, ">", p.gaps[i], "<", element, ">", p.words[i])
		} else {
			out.Raw(p.gaps[i], p.words[i])
		}
	}
	out.Raw("</", element, ">")
}

// markAll adds the whole passage, with all its words in an element.
func (p passage) markAll(out *markup.Fragment, element string) {
	if out.Raw(p.gaps[0]); len(p.words) > 0 {
		p.mark(out, element, 0, len(p.words))
		out.Raw(p.gaps[len(p.words)])
	}
}
