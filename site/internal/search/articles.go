package search

import (
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/lazy"
)

// Arabic and Hebrew write "the", "and", "in" and "to" as the first letters of the next word.
var attaching = []struct {
	script lazy.Pattern
	// article matches one that a reader has typed, with as much of a word after it as shows that it is one.
	article  lazy.Pattern
	prefixes []string
}{
	{lazy.Regexp(`^\p{Arabic}{2}`), lazy.Regexp(`^(?:[وبكف]?ال|و?لل)(.{2,})$`), strings.Fields("ال وال بال كال فال لل ولل وبال و")},
	{lazy.Regexp(`^\p{Hebrew}{2}`), lazy.Regexp(`^ו?ה(.{3,})$`), strings.Fields("ה וה מה שה כשה ו ב ל כ וב ול")},
}

// attached returns the stems of the book's words that are a word with an article, with another, or without its own.
func (l lexicon) attached(word string) (stems []string) {
	for _, a := range attaching {
		if !a.script.MatchString(word) {
			continue
		}
		bare := a.article.ReplaceAllString(word, "$1")
		for _, prefix := range append([]string{""}, a.prefixes...) {
			// A word of two letters starts too many others.
			isWanted := func(f form) bool { return fold.Length(bare) >= shortestPrefix || f.word() == prefix+bare }
			stems = append(stems, l.starting(prefix+bare).filter(isWanted).stems()...)
		}
	}
	return stems
}
