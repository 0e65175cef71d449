package load

import (
	"cmp"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/language"
)

// words reads [words], in which a book gives its own words for ours.
func (s *Chain) words(book *Book, pairs *settings.Block) {
	book.Words = map[string][]string{}
	for _, english := range pairs.Keys() {
		if !slices.Contains(language.Texts(), english) {
			problem := s.Problems.Add(report.UnknownName, pairs.Key(english), "%s is no text of ours, so it replaces nothing", report.Quote(english))
			if spelling.Closest(english, language.Texts()) != "" {
				problem.Suggest(english, language.Texts())
			} else {
				problem.Advise("docs/languages.md says where the texts are listed; a setting belongs above the first line in brackets")
			}
		} else if own := pairs.Strings(english); own != nil {
			if fault := language.Fault(english, own); fault != "" {
				s.Problems.Add(report.BadSetting, pairs.Value(english).At, "this cannot stand for %s", report.Quote(english)).Advise("%s", fault)
			} else {
				book.Words[english] = own
			}
		}
	}
}

// Wording returns the language of the last of some books, and its own words. It has both from its bases, unless it names another language.
func Wording(books []*Book) (tag string, words map[string][]string) {
	for _, book := range books {
		if book.Language != "" && !language.IsSame(book.Language, cmp.Or(tag, "en")) {
			words = nil
		}
		tag = cmp.Or(book.Language, tag)
		for english, own := range book.Words {
			if words == nil {
				words = map[string][]string{}
			}
			words[english] = own
		}
	}
	return cmp.Or(tag, "en"), words
}

// LanguageOf returns what reads the last of some books.
func LanguageOf(books []*Book) *system.Language { return system.NewLanguage(Wording(books)) }
