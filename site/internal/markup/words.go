package markup

import (
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lists"
)

// Say adds a text of ours in the book's language, with some HTML in each of its gaps.
func (f *Fragment) Say(book Resolver, english string, gaps ...Fragment) {
	var text Fragment
	text.Text(book.Say(english))
	f.Raw(language.Fill(english, string(text), lists.Map(gaps, func(gap Fragment) string { return string(gap) })))
}

// Wrapped returns a text between two tags.
func Wrapped(open, text, end string) (f Fragment) {
	f.Element(open, text, end)
	return f
}
