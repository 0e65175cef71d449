package main

import (
	"testing"

	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/rulewright/rulewright/internal/browsertest"
)

func TestAFormGivesABookItsCoverCreditsAndType(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook("book.toml", "title = 'Fen' # mine\n", "a.md", "# Rules\n", "b.md", "# Foreword\n")
	w.Click("#settings-list a", "Settings")
	w.Click("#as-form", "")
	w.Fill("#detail-authors", "Ann")
	w.Fill("#detail-url", "example.org")
	w.choose("#detail-cover + span input", "front.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="60" height="90"/>`))
	w.choose("#detail-fonts-headings + span input", "caps.ttf", gosmallcaps.TTF)
	w.See("#detail-fonts-headings label", "fonts/caps.ttf")
	w.Click("#detail-opening label", "Foreword")
	w.Click("#details button", "Save")
	w.See("#details .failure", `"example.org" is not the address of a site`)
	w.Audit("#details", "the form")
	w.Fill("#detail-url", "https://example.org/")
	w.Click("#details button", "Save")
	w.expectText(`title = 'Fen' # mine
authors = ["Ann"]
url = "https://example.org/"
cover = "images/front.svg"
fonts = { headings = "fonts/caps.ttf" }
opening = ["b.md"]`)
	w.expectChapters("Foreword", "Rules")
	w.Wait(`$("#preview iframe").contentDocument.fonts.load("1em 'Book headings'").then((found) => found.length)`)
}
