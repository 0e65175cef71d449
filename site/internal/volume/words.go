package volume

import (
	"strings"

	"github.com/rulewright/rulewright/site/internal/catalog"
)

// Words are all that the PDF and the EPUB add to a book's own. Each "{}" stands for a value: see [Fill].
type Words struct {
	Cover     string `json:"cover"`
	TitlePage string `json:"title-page"`
	Credits   string `json:"credits"`
	Contents  string `json:"contents"`
	Index     string `json:"index"`
	Chapter   string `json:"chapter"`
	Appendix  string `json:"appendix"`
	Version   string `json:"version"`
	By        string `json:"by"`
	// With names the books that this one extends.
	With string `json:"with"`
	// And joins the last two of several names, and Comma the others.
	And   string `json:"and"`
	Comma string `json:"comma"`
	// SeeEntry leads from an alias in the index to its entry.
	SeeEntry string `json:"see-entry"`
	// See and SeeTable lead to a table that stands elsewhere, by its caption or by its section's title.
	See      string `json:"see"`
	SeeTable string `json:"see-table"`
	// Continued is over a table's later pages.
	Continued string `json:"continued"`
	// Page is the short word before a page's number.
	Page string `json:"page"`
	// Picture stands for one that cannot be shown, and has no description.
	Picture string `json:"picture"`
}

func wordsOf(book *catalog.Catalog) Words {
	return Words{
		Cover: book.Say("Cover"), TitlePage: book.Say("Title page"), Credits: book.Say("Credits"), Contents: book.Say("Contents"),
		Index: book.Say("Index"), Chapter: book.Say("Chapter {number}", "{}"), Appendix: book.Say("Appendix {letter}", "{}"),
		Version: book.Say("Version {number}", "{}"), By: book.Say("By {authors}", "{}"), With: book.Say("With {books}", "{}"),
		And: " " + book.Say("and") + " ", Comma: ", ", SeeEntry: book.Say("see {name}", "{}"), See: book.Say("See {name}", "{}"),
		SeeTable: book.Say("See the table {name}", "{}"), Continued: book.Say("{table}, continued", "{}"), Page: book.Say("p."),
		Picture: book.Say("picture"),
	}
}

// Fill puts a value in its place among some words.
func Fill(words, value string) string { return strings.Replace(words, "{}", value, 1) }

// List joins names as a sentence does.
func (w Words) List(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], w.Comma) + w.And + names[last]
}
