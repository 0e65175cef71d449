package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/da"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fi"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/it"
	"github.com/blevesearch/bleve/v2/analysis/lang/nl"
	"github.com/blevesearch/bleve/v2/analysis/lang/no"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
	"github.com/blevesearch/bleve/v2/analysis/lang/sv"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/single"
)

// latinStemmers has a stemmer for each language that is written in Latin letters.
var latinStemmers = map[string]analysis.TokenFilter{
	"da": da.NewDanishStemmerFilter(),
	"de": de.NewGermanStemmerFilter(),
	"en": en.NewEnglishStemmerFilter(),
	"es": es.NewSpanishStemmerFilter(),
	"fi": fi.NewFinnishStemmerFilter(),
	"fr": fr.NewFrenchStemmerFilter(),
	"it": it.NewItalianStemmerFilter(),
	"nb": no.NewNorwegianStemmerFilter(),
	"nl": nl.NewDutchStemmerFilter(),
	"no": no.NewNorwegianStemmerFilter(),
	"pt": pt.NewPortugueseLightStemmerFilter(),
	"sv": sv.NewSwedishStemmerFilter(),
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
		stemmer = ru.NewRussianStemmerFilter()
	} else if !isLatin(word) {
		return word
	}
	if stemmer == nil {
		return word
	}
	analyzer := analysis.DefaultAnalyzer{Tokenizer: single.NewSingleTokenTokenizer(), TokenFilters: []analysis.TokenFilter{stemmer}}
	if tokens := analyzer.Analyze([]byte(word)); len(tokens) == 1 && len(tokens[0].Term) > 0 {
		return string(tokens[0].Term)
	}
	return word
}

func isLatin(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}
