package volume

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Front is what the pages before the text say, besides the title. Any of it may be empty.
type Front struct {
	Description string   `json:"description"`
	By          string   `json:"by"`
	With        string   `json:"with"`
	Version     string   `json:"version"`
	Credits     []Credit `json:"credits"`
}

// A Credit says who made the book or one of its bases, and on what terms. Each of its lines is a paragraph.
type Credit struct {
	Title string   `json:"title"`
	Lines []string `json:"lines"`
	URL   string   `json:"url"`
}

// Front returns the words of the title page and of the credits.
func (v *Volume) Front() Front {
	fill := func(words, value string) string {
		if value == "" {
			return ""
		}
		return Fill(words, value)
	}
	info := v.Book.Info
	front := Front{
		Description: strings.Join(strings.Fields(info.Description), " "), By: v.Words.List(info.Authors),
		With: fill(v.Words.With, v.Words.List(info.Bases)), Version: fill(v.Words.Version, info.Version), Credits: []Credit{},
	}
	for _, credits := range info.Credits() {
		lines := []string{fill(v.Words.By, v.Words.List(credits.Authors)), fill(v.Words.Version, credits.Version)}
		for paragraph := range strings.SplitSeq(credits.Rights, "\n\n") {
			lines = append(lines, strings.TrimSpace(paragraph))
		}
		lines = slices.DeleteFunc(lines, func(s string) bool { return s == "" })
		front.Credits = append(front.Credits, Credit{credits.Title, lines, credits.URL})
	}
	return front
}

// Label returns what stands over a chapter's title, such as "Chapter 3", or "".
func (v *Volume) Label(p *Passage) string {
	switch {
	case p.Number == "":
		return ""
	case p.IsAppendix:
		return Fill(v.Words.Appendix, p.Number)
	}
	return Fill(v.Words.Chapter, p.Number)
}

// Language returns the book's language, as a well-formed tag.
func (v *Volume) Language() language.Tag { return language.Make(v.Book.Info.Language) }

// IsRightToLeft reports whether the book's language is written so.
func (v *Volume) IsRightToLeft() bool { return v.Wording().IsRightToLeft() }
