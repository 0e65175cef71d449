package main

import (
	"strings"
	"testing"

	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/browsertest"
)

func TestTheNextDraftIsMergedWithTheWritersEdits(t *testing.T) {
	const first = "Chapter 1: The Coast\n\nSalt gets into everything here.\n\nChapter 2: Techniques\n\nThe Sources\n\n" +
		"Water · tide and memory\n\nGlass Tide · Intnet · 4 Action · Near · instant A sheet of water hardens.\n"
	w := openStudio(t, browsertest.Chromium)
	w.Choose("#game", content.Default)
	w.choose("#open-file", "coast.txt", []byte(first))
	w.Click("#chapter-list a", "Chapter 2")
	w.Click("#problems button", "Write")
	w.Expect("#tally", "No mistakes")

	second := strings.NewReplacer("Chapter 2", "Chapter 2: Tides\n\nThey turn twice a day.\n\nChapter 3", "hardens", "freezes").Replace(first)
	w.choose("#draft-file", "coast-2.txt", []byte(second))
	w.See(".notice p", "Took in coast-2.txt")
	w.expectChapters("Chapter 1: The Coast", "Chapter 2: Tides", "Chapter 3: Techniques")
	w.expectText("Glass Tide · Intent · 4\n\nAction · Near · instant\n\nA sheet of water freezes.")

	w.putCursor("freezes")
	w.Press("shines")
	w.expectPreview("shines")
	third := []byte(strings.NewReplacer("freezes", "shatters", "Intnet · 4", "Mastery · 7").Replace(second))
	w.choose("#draft-file", "coast-3.txt", third)
	w.Click(".draft button", "Cancel")
	w.See(".notice p", "Nothing was taken")
	w.choose("#draft-file", "coast-3.txt", third)
	w.See(".draft h2", "You and the draft both changed this (1 of 2)")
	w.Click(".draft button", "Take the draft’s")
	w.Expect(".draft mark", "shines.", "shatters.")
	w.Audit(".draft", "a conflict")
	w.Click(".draft button", "Keep mine")
	w.expectText("Glass Tide · Mastery · 7\n\nAction · Near · instant\n\nA sheet of water shines.")

	w.choose("#draft-file", "shopping.txt", []byte("Buy eggs, flour and a new kettle."))
	w.See(".draft h2", "Is this the next draft?")
	w.Press(browsertest.Escape)
	w.See(".notice p", "Nothing was taken")
	w.expectChapters("Chapter 1: The Coast", "Chapter 2: Tides", "Chapter 3: Techniques")
}
