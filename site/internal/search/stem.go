package search

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"

	"github.com/rulewright/rulewright/internal/fold"
)

// latinStemmers has bleve's stemmer for each language that is written in Latin
// letters. The filters that bleve wraps them in import bbolt.
var latinStemmers = map[string]func(*snowballstem.Env) bool{
	"da": danish.Stem,
	"de": german.Stem,
	"en": english.Stem,
	"es": spanish.Stem,
	"fi": finnish.Stem,
	"fr": french.Stem,
	"it": italian.Stem,
	"nb": norwegian.Stem,
	"nl": dutch.Stem,
	"no": norwegian.Stem,
	"pt": portuguese.Stem,
	"sv": swedish.Stem,
}

// languageOf reduces a BCP 47 tag to its language.
func languageOf(tag string) string {
	if tag == "" {
		return "en"
	}
	language, _, _ := strings.Cut(strings.ToLower(tag), "-")
	return language
}

// stemOf takes the ending off a folded word: by the book's language if it is in
// Latin letters, and as Russian if it is in Cyrillic.
func stemOf(word, language string) string {
	stemmer := latinStemmers[language]
	if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Cyrillic, first) {
		stemmer = russian.Stem
	} else if !fold.IsLatin(word) {
		return word
	}
	if stemmer == nil {
		return word
	}
	env := snowballstem.NewEnv(word)
	stemmer(env)
	return cmp.Or(env.Current(), word)
}
