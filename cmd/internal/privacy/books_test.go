package privacy

// Random books that hide a word in every way there is.

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// Nobody may read the first word, only the game master the second, and everyone the third.
// None has an ending that the search index would take off.
const private, secret, public = "zorblat", "glimwick", "quindop"

// A keeping is one way to keep a book: some tool's settings, and the notes that those hide.
type keeping struct {
	name string
	// settings has lines of book.toml, and pages is the folder of the notes, with its slash.
	settings, pages string
	files           map[string]string
	hidden          []string
	// mark is front matter that each published note needs.
	mark string
}

var keepings = []keeping{
	{name: "a game", settings: "system = 'heartlands'\n"},
	{name: "opting in", mark: "dg-publish: true\n", hidden: []string{"unmarked.md"}},
	{name: "marked", settings: "publish = 'marked'\n", mark: "share: true\n", hidden: []string{"unmarked.md"}},
	{
		name: "git and Obsidian", hidden: []string{"x/scratch/a.md", "n1.gm.md", "x/own.md", "Forms/b.md"},
		files: map[string]string{".gitignore": "scratch/\n*.gm.md\n", "x/.gitignore": "own.md", ".obsidian/templates.json": `{"folder": "Forms"}`},
	},
	{
		name: "Jekyll", hidden: []string{"old/a.md", "_drafts/b.md", "_notes/c.md", "_foes/d.md", "later/e.md"},
		files: map[string]string{"_config.yml": "exclude: [old]\ncollections: [foes]\ndefaults:\n- scope: {path: later}\n  values: {published: false}\n"},
	},
	{
		name: "MkDocs", pages: "docs/", hidden: []string{"minutes.md", "docs/old/a.md", "docs/next.md"},
		files: map[string]string{"mkdocs.yml": "a:\n- b: !!python/name:c.d\nexclude_docs: |\n  old/\ndraft_docs: next.md\n"},
	},
	{name: "mdBook", settings: "book.src = 'src'\n", pages: "src/", hidden: []string{"src/unlisted.md", "minutes.md"}},
	{
		name: "Docusaurus", pages: "docs/", hidden: []string{"minutes.md", "docs/_part.md", "docs/old/a.md"},
		files: map[string]string{
			"docusaurus.config.js": "export default { title: 'A', presets: [['classic', { docs: { exclude: ['old'] } }]] }",
			"sidebars.js":          "export default { a: [{ type: 'category', label: '" + private + "', link: { id: 'plot' }, items: ['n1'] }] }",
		},
	},
	{name: "a base", settings: "extends = 'base'\n", hidden: []string{"base/gm/a.md"}, files: map[string]string{"base/book.toml": "title = 'B'"}},
	{
		name: "Hugo", pages: "content/", hidden: []string{"archetypes/a.md", "content/later/b.md"},
		files: map[string]string{"hugo.toml": "title = 'A'", "content/later/_index.md": "+++\n[cascade]\ndraft = true\n+++\n"},
	},
}

// In these, @ stands for something that hides the private word.
const (
	blocks = "@¦# Top @¦## Part @¦- a @\n\t- b @¦> [!tip]- T @\n> a @¦!!! note \"T @\"\n    a @¦~~~ad-lore\n@\n~~~¦a @ ^mark¦" +
		":::tip\na @\n:::¦| a @ | b |\n|-|-|\n| c | d @ |¦<details><summary>@</summary>\n\n### In @\n\n@</details>¦a[^1]\n\n[^1]: b @¦" +
		"==a @== `b` \\\\@¦```statblock\nname: Imp @\nhp: 4 @\n```¦{{note\na @\n}}¦![a @](map.svg) [b @](n1.md)¦![[n2]]¦![[n3#^mark]]¦" +
		"![[n4#Part]]¦![[plot]]¦![[plot#Lair]]¦[[plot#^mark]] [a](gm/lair.md)¦![[lair]]¦![[twist]] [[cave|a]]"
	// In these, ¤ stands for the private word, and § for the secret one.
	hiders = "%%¤%%¦<!-- ¤ -->¦{% comment %}¤{% endcomment %}¦{::comment}¤{:/}¦<span hidden>¤</span>¦{# ¤ #}¦" +
		"{% comment why %}a {% comment %}b{% endcomment %} ¤{% endcomment %}¦{% capture a %}¤{% endcapture %}¦{% if site.gm %}¤{% endif %}¦" +
		`<span style="display: none">¤</span>`
	hiddenBlocks = "[//]: # (¤)¦%%\n## ¤\n\n![[plot.svg]] [[n1]]\n%%¦¤\n{: style=\"display:none\"}¦{{display:none ¤}}\n\n\\page¦" +
		"<style>.aside { display: none }</style>\n<div class=\"aside\">¤</div>¦Take 10\\%% of it. %%¤%%¦![](gm/¤.svg) ![[¤.svg]]¦" +
		"![](Private/¤.png)¦![](photo.jpg)¦> [!secret] §\n> § ![](§.svg)¦!!! gm\n    §¦:::dm\n§\n:::¦```ad-secret\n§\n```¦" +
		"<section class=\"secret\">§</section>¦- a\n  > [!GM]-\n  > §¦![](lairs/§.svg)¦" +
		"/// note | §\n    type: gm\n§\n///¦{% hint style=\"secret\" %}§{% endhint %}¦```{secret}\n§\n```¦{{< gm >}}§{{< /gm >}}"
	// Comments that are never closed hide the rest of their note.
	endings = "¦%% ¤¦{% comment %} ¤"
	// Nothing here is a mark, and the word between must not be lost.
	unmarked = "Roll d%% now.\n\nIf HP ==0 " + public + "kept, and Luck==Fate.\n\nRoll d%% again.\n"
)

const notes = 6

// secretiveBook returns notes that link to and embed each other. Every sort of hidden block is in one of them.
func secretiveBook(random *rand.Rand, k keeping) files {
	pick := func(list string) string {
		choices := strings.Split(list, "¦")
		return choices[random.IntN(len(choices))]
	}
	note := func(matter, word string) string {
		return "---\n" + matter + "aliases: [" + word + "]\n---\n# " + word + "\n\n## Lair\n\n" + word + " [[n1]] ^mark\n"
	}
	pages := map[string]string{
		"index.md":     "---\n" + k.mark + "---\n# " + public + " %%¤%%\n\n" + unmarked,
		"GM/lair.md":   note(k.mark, "¤"),
		"plot.md":      note(pick("publish: false¦published: no¦draft: true¦private: true¦share: false")+"\n", "¤") + "\n![[plot.svg]]\n",
		"Private/a.md": note(k.mark, "¤"), "Private/¤.png": "",
		"twist.md": note(k.mark+"secret: true\n", "§"), "lairs/cave.md": note(k.mark, "§"),
		"map.svg":  drawing("map", "<!-- ¤ --><g style='display:none'><text>¤</text></g>"),
		"plot.svg": drawing("¤", ""), "GM/¤.svg": drawing("¤", ""), "§.svg": drawing("§", ""), "lairs/§.svg": drawing("§", ""),
	}
	hidden := strings.Split(hiddenBlocks, "¦")
	random.Shuffle(len(hidden), func(i, j int) { hidden[i], hidden[j] = hidden[j], hidden[i] })
	for n := range notes {
		text := "---\n" + k.mark + pick("a: b\n¦title: A %%¤%%\ngm: ¤\n") + "---\n" + public + "\n\n"
		if strings.Contains(k.settings, "system") {
			text += fmt.Sprintf("# Universal\n\n## Spark %d · Intent · 4\n\nAction · Near · 1 minute @\n\n%s @\n\n", n, public)
		}
		for i := n; i < len(hidden); i += notes {
			text += pick(blocks) + "\n\n" + hidden[i] + "\n\n" + pick(blocks) + "\n\n"
		}
		for strings.Contains(text, "@") {
			text = strings.Replace(text, "@", pick(hiders), 1)
		}
		pages[fmt.Sprintf("n%d.md", n)] = text + pick(endings)
	}
	if k.name == "mdBook" {
		for _, name := range slices.Sorted(maps.Keys(pages)) {
			pages["SUMMARY.md"] += "- [A](" + name + ")\n"
		}
		pages["SUMMARY.md"] = "- [§](twist.md)\n  - [A](n1.md)\n" + pages["SUMMARY.md"]
	}
	spell, book := strings.NewReplacer("¤", private, "§", secret).Replace, files{k.pages + "photo.jpg": photograph()}
	for name, text := range pages {
		book[spell(k.pages+name)] = []byte(spell(text))
	}
	for name, text := range k.files {
		book[name] = []byte(text)
	}
	for _, name := range k.hidden {
		book[name] = []byte(note("", private))
	}
	folder := strings.ReplaceAll(k.pages, "/", `\`)
	book["book.toml"] = []byte("title = '" + public + "'\n" + k.settings + "exclude = ['" + folder + "gm']\n" +
		"[secrets]\nfiles = ['**/lairs']\n[severity]\nbroken-link = 'warning'\nbad-image = 'warning'\n")
	return book
}

func drawing(word, more string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><text y="15">` + word + "</text>" + more + "</svg>"
}

// photograph returns a JPEG that has the private word where a camera keeps its position.
func photograph() []byte {
	var plain bytes.Buffer
	_ = jpeg.Encode(&plain, image.NewGray(image.Rect(0, 0, 8, 8)), nil) // a buffer takes any write
	exif := "Exif\x00\x00II*\x00\x08\x00\x00\x00\x00\x00\x00\x00\x00\x00" + private
	return slices.Concat(plain.Bytes()[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, []byte(exif), plain.Bytes()[2:])
}

// beforeHiding returns a book as it was before its writer hid the notes and the %%comments%%, and reworded them.
func beforeHiding(book files, k keeping) files {
	reveal := strings.NewReplacer("%%", "", "publish: false", "", "published: no", "", "draft: true", "", "secret: true", "", "^mark", "and more")
	earlier := files{"book.toml": []byte("title = 'A'\npublish = 'all'\n[severity]\nbroken-link = 'warning'\nbad-image = 'warning'\n")}
	if strings.Contains(k.settings, "system") {
		earlier["book.toml"] = append([]byte(k.settings), earlier["book.toml"]...)
	}
	for name, data := range book {
		if strings.HasSuffix(name, ".md") && !strings.HasSuffix(name, "SUMMARY.md") {
			earlier[name] = []byte(reveal.Replace(string(data)))
		}
	}
	return earlier
}
