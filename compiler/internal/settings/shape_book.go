package settings

// The blocks of book.toml.
var (
	Book = &Shape{"book.toml", []key{
		{"title", aText, "The book's name."},
		{"description", aText, "A sentence for its first page."},
		{"authors", texts, "Who made it."},
		{"version", aText, `Such as "1.2" or "Second printing".`},
		{"rights", aText, "Its copyright and licence, for the foot of every page."},
		{"url", aText, "Where its site is published, so that a link in a chat can show a picture."},
		{"cover", aText, "The path of a picture for its front."},
		{"icon", aText, "The path of a square picture for a browser's tab and a phone's home screen."},
		{"fonts", holding{block: Fonts}, "Its own type."},
		{"opening", texts, "The chapters that come before Chapter 1, such as a foreword."},
		{"appendices", texts, "The chapters that come last, and are lettered."},
		{"accent", aText, `Its colour, such as "#2f6b4f".`},
		{"language", aText, `A code such as "en", "de" or "pt-BR".`},
		{"extends", aText, "A bundled book, or the path to another book, whose game and chapters come first."},
		{"system", aText, "In place of extends: that book's game, with none of its chapters."},
		{"include", texts, "Patterns for the only files that are chapters. One can bring back what another tool leaves out."},
		{"exclude", texts, "Patterns for the files and folders that are left out."},
		{"contents", listOf(holding{block: ContentsItem, orText: true}), "Files and folders in reading order. The rest follow."},
		{"publish", oneOf("all", "marked"), "Whether a note needs publish: true in its front matter to be in the book."},
		{"secrets", holding{block: Secrets}, "What only the game master's copy has."},
		{"previous", aText, `The path to an earlier edition's rules.json, for the page "What changed".`},
		{"severity", pairsOf(severity), "For a message's code, whether it stops the build."},
		{"synonyms", pairsOf(texts), "For a word that readers search for, what the book says instead."},
		{"words", pairsOf(texts), "For an English word that we add to pages or look for in the text, the book's own."},
		{"waive", blocksOf(Waiver), "Rules that are broken on purpose."},
	}}
	ContentsItem = &Shape{"a contents item", []key{
		{"path", aText, "The path of a file or a folder."},
		{"file", aText, "Another word for path."},
		{"folder", aText, "Another word for path."},
		{"title", aText, "What readers see, in place of its own title."},
	}}
	Secrets = &Shape{"secrets", []key{
		{"boxes", texts, "The sorts of box that are secret, in place of secret, gm and dm."},
		{"files", texts, "Patterns for the files and folders that are secret."},
	}}
	Fonts = &Shape{"fonts", []key{
		{"text", texts, "The path of a font for the text, or those of its regular, italic and bold files."},
		{"headings", texts, "The same, for headings."},
	}}
	Waiver = &Shape{"a waiver", []key{
		{"entry", aText, "The id or the name of the entry, table or chapter."},
		{"rule", aText, "The code of the rule that it breaks."},
		{"reason", aText, "Why. Readers are shown it."},
	}}
)

var severity = oneOf("warning", "error")
