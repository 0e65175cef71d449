package main

import (
	"path/filepath"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
)

const (
	ourGame = "title = \"Ours\"\nsystem = \"heartlands\"\n"
	dot     = `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>`
)

func (w writer) expectWhole(text string) {
	w.t.Helper()
	w.Wait(editorView + `.state.doc.toString() === ` + browsertest.Quote(text))
}

func (w writer) openChapter(title string) {
	w.t.Helper()
	w.Click("#chapter-list a", title)
	w.Expect("#file-title", title)
}

func TestAPictureStandsOnItsOwnLine(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook("a.md", "# Reeds\n\nTall.\n")
	w.choose("#picture-file", "dot.svg", []byte(dot))
	w.expectWhole("# Reeds\n\n![dot](images/dot.svg)\n\nTall.\n")
	w.Press("!")
	w.expectText("dot.svg)!\n")
}

func TestFrontMatterIsNoHeading(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook("a.md", "---\n# mine\ntags: [fen]\n\nauthor: Ysolde\n---\n# Reeds\n\nMud\n---\n")
	w.Wait(`[...document.querySelectorAll(".cm-line span")].filter((e) => getComputedStyle(e).fontWeight > 400)
		.map((e) => e.textContent).join("") === "# ReedsMud---"`)
}

func TestATabFollowsAChapterThatMovesAndStopsAtOneThatGoes(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook("1-reeds.md", "# Reeds\n\nTall.\n", "2-mud.md", "# Mud\n\nDeep.\n")
	w.openChapter("Mud")
	w.putCursor("Deep.")
	w.Expect("#saved", "Saved")
	other := writer{w.Another(), t}
	other.Go(w.URL())
	other.expectChapters("Reeds", "Mud")
	other.Click(".actions button", "Up")
	other.See(".notice p", "Moved Mud up.")
	w.expectChapters("Mud", "Reeds")
	w.Press("Thick.")
	w.expectWhole("# Mud\n\nThick.\n")

	other.expectText("Thick.")
	other.Click(".actions button", "Down")
	other.expectChapters("Reeds", "Mud")
	other.Click(".notice button", "Undo")
	other.expectChapters("Mud", "Reeds")
	other.expectText("Thick.")

	other.Click(".actions button", "Delete")
	other.expectText("Tall.")
	w.See("#gone p", "This chapter is no longer in the book")
	w.Press("Lost")
	w.Audit("#desk > :not(#preview)", "a chapter that has gone")
	w.Click("#gone button", "")
	w.Click("#kept button", "Bring back")
	w.See(".cm-line", "Thick.")
	w.openChapter("Reeds")
	w.expectWhole("# Reeds\n\nTall.\n")
}

func TestUpAndDownWriteContents(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook("a.md", "# Reeds\n", "b.md", "# Mud\n", "more/c.md", "# Eels\n")
	w.openChapter("Eels")
	w.Click(".actions button", "Up")
	w.See(".notice p", "Moved More up.")
	w.expectChapters("Reeds", "Eels", "Mud")
	w.openChapter("Reeds")
	w.Click(".actions button", "Down")
	w.expectChapters("Eels", "Reeds", "Mud")
	w.Click(".actions button", "Delete")
	w.expectChapters("Eels", "Mud")
	w.Click("#settings-list a", "Settings")
	w.expectWhole("contents = [\n  'more',\n  'b.md',\n]\n")
}

func TestRenamingAChapter(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook("book.toml", ourGame, "a.md", "# Reeds\n\nSee [[Glossary]].\n", "b.md", "# Glossary\n\n## Silt\n\nFine.\n")
	w.openChapter("Glossary")
	w.start("Rename", "Words")
	w.See(".choosing div", "The book would lose the entry Silt")
	w.Audit(".choosing", "a question")
	w.Click(".choosing button", "Cancel")
	w.expectChapters("Reeds", "Glossary")
	w.start("Rename", "Words")
	w.Click(".choosing button", "Rename it anyway")
	w.expectChapters("Reeds", "Words")
	w.openChapter("Reeds")
	w.expectText("See [[Words]].")
	w.Click(".notice button", "Undo")
	w.expectChapters("Reeds", "Glossary")
	w.expectText("See [[Glossary]].")
}

func TestBringBackAsksBeforeItReplaces(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook("a.md", "# Reeds\n", "mud.md", "# Mud\n\nOld.\n")
	w.openChapter("Mud")
	w.Click(".actions button", "Delete")
	w.start("Add a chapter", "Mud")
	w.expectWhole("# Mud\n\n")
	w.Press("New.")
	w.Click("#more summary", "")
	w.Click("#show-kept", "")
	w.Click("#kept button", "Bring back")
	w.Click(".choosing button", "Keep both")
	w.expectChapters("Reeds", "Mud", "Mud")
	w.expectText("Old.")
	w.Back()
	w.expectText("New.")
}

func TestASharedEntryJoinsTheOpenBook(t *testing.T) {
	const shared = "## Thaw · Intent · 4\n\nAction\n\nLibrary: Universal\n\n"
	dir := onDisk(t, "thaw.md", shared+"Frost.\n", "thaw (1).md", shared+"Rime.\n")
	w := openStudio(t, browsertest.Chromium)
	w.openBook("book.toml", ourGame, "a.md", "# Reeds\n")
	w.expectPreview("Reeds")
	w.drop(1000, 300, filepath.Join(dir, "thaw.md")) // on the rulebook
	w.expectChapters("Reeds", "Thaw")
	w.Click("#settings-list a", "Settings")
	w.expectWhole(ourGame)
	w.drop(400, 130, filepath.Join(dir, "thaw (1).md")) // on the text
	w.See(".choosing h2", "Replace the entry Thaw?")
	w.Click(".choosing button", "Replace")
	w.expectWhole(shared + "Rime.\n")
	w.expectChapters("Reeds", "Thaw")
	w.Click(".notice button", "Undo")
	w.expectWhole(ourGame)
	w.openChapter("Thaw")
	w.expectText("Frost.")
}
