package build

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/browsertest"
)

// Neither word has an ending that the search index would take off.
const secret, public = "zorblat", "quindop"

// secretiveBook returns notes that have the secret only where it is private, and that link to and embed each other.
func secretiveBook(random *rand.Rand, settings string) fstest.MapFS {
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	const blocks = "@¦# Top @¦## Part @¦- a @\n\t- b @¦> [!tip]- T @\n> a @¦!!! note \"T @\"\n    a @¦~~~ad-lore\n@\n~~~¦a @ ^mark¦" +
		"| a @ | b |\n|-|-|\n| c | d @ |¦<details><summary>@</summary>\n\n### In @\n\n@</details>¦a[^1]\n\n[^1]: b @¦==a @== `b` \\\\@¦" +
		"```statblock\nname: Imp @\nhp: 4 @\n```¦{{note\na @\n}}¦![a @](map.svg) [b @](n1.md)¦![[n2]]¦![[n3#^mark]]¦![[n4#Part]]¦" +
		"![[plot]]¦![[plot#Lair]]¦[[plot#^mark]] [a](gm/lair.md)¦![[lair]]¦![[lair.svg]]¦[//]: # (" + secret + ")¦" +
		"%%\n## " + secret + "\n\n![[plot.svg]] [[n1]]\n%%"
	hidden := "# " + secret + "\n\n## Lair\n\n" + secret + " [[n1]] ![[plot.svg]] ^mark\n"
	picture := func(word string) string {
		return `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><text y="15">` + word + "</text></svg>"
	}
	files := map[string]string{
		"book.toml":        "title = '" + public + "'\n" + settings + "exclude = ['gm']\n[severity]\nbroken-link = 'warning'\nbad-image = 'warning'\n",
		"_config.yml":      "",
		"index.md":         "# " + public + " %%" + secret + "%%\n",
		"_drafts/later.md": hidden,
		"gm/lair.md":       hidden,
		"plot.md":          "---\naliases: [" + secret + "]\n" + pick("publish: false", "published: no", "draft: true") + "\n---\n" + hidden,
		"map.svg":          picture("map"),
		"plot.svg":         picture(secret),
		"gm/lair.svg":      picture(secret),
	}
	for n := range 30 {
		text := pick("", "---\ntitle: A %%"+secret+"%%\ngm: "+secret+"\n---\n") + public + "\n\n"
		if settings != "" {
			text += fmt.Sprintf("# Universal\n\n## Spark %d · Intent · 4\n\nAction · Near · 1 minute @\n\n%s @\n\n", n, public)
		}
		for range 8 {
			text += pick(strings.Split(blocks, "¦")...) + "\n\n"
		}
		for strings.Contains(text, "@") {
			comment := pick("%%@%%", "<!-- @ -->", "{% comment %}@{% endcomment %}", "{::comment}@{:/}", "<span hidden>@</span>")
			text = strings.Replace(text, "@", strings.Replace(comment, "@", secret, 1), 1)
		}
		files[fmt.Sprintf("n%d.md", n)] = text
	}
	book := fstest.MapFS{}
	for name, text := range files {
		book[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return book
}

// earlierEdition returns the rules.json of a book as it was before its writer hid the notes and the %%comments%%.
func earlierEdition(t *testing.T, book fstest.MapFS) []byte {
	reveal := strings.NewReplacer("%%", "", "exclude = ['gm']", "", "publish: false", "", "published: no", "", "draft: true", "")
	earlier := fstest.MapFS{}
	for name, file := range book {
		earlier[name] = &fstest.MapFile{Data: []byte(reveal.Replace(string(file.Data)))}
	}
	outputs := files{}
	if err := compiler.WriteData(compileFiles(t, earlier).Book, compiler.DataOptions{}, outputs.writer()); err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(outputs["data/rules.json"], []byte(secret)) {
		t.Fatal("the earlier edition has nothing to give away")
	}
	return outputs["data/rules.json"]
}

// expectOnlyPublic looks for the secret in every output. The witnesses must have the public word, which shows that they can be read.
func expectOnlyPublic(t *testing.T, outputs files, witnesses ...string) {
	for name, data := range outputs {
		all := bytes.ToLower(append([]byte(name), data...))
		if at := bytes.Index(all, []byte(secret)); at >= 0 {
			t.Errorf("%s has what is private, after %q", name, all[max(at-80, 0):at])
		}
	}
	for _, name := range witnesses {
		if !bytes.Contains(bytes.ToLower(outputs[name]), []byte(public)) {
			t.Errorf("%s lacks what is public, so it proves nothing", name)
		}
	}
}

func TestNothingPrivateIsInAnyOutput(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, settings := range []string{"", "system = 'heartlands'\n"} {
		book := secretiveBook(random, settings)
		book["first.json"] = &fstest.MapFile{Data: earlierEdition(t, book)}
		book["book.toml"].Data = append([]byte("previous = 'first.json'\n"), book["book.toml"].Data...)
		result := compileFiles(t, book)
		if result.Previous == nil {
			t.Fatal("the earlier edition was not read")
		}
		t.Run("build", func(t *testing.T) {
			expectOnlyPublic(t, built(t, result), "site/book/print.html", "rulebook.html", "data/rules.json", "hits")
		})
		t.Run("studio", func(t *testing.T) {
			expectOnlyPublic(t, downloads(t, book), "site/book/print.html", "rulebook.html", "data/rules.json", "EPUB/text-1.xhtml")
		})
		t.Run("Typst", func(t *testing.T) {
			expectOnlyPublic(t, typstSource(t, result, nil), "book.typ")
		})
		t.Run("PDF", func(t *testing.T) {
			if deck := everyID(result); deck != nil {
				browsertest.Slow(t)
				expectOnlyPublic(t, printed(t, typstSource(t, result, deck)), "text", "metadata")
			}
			expectOnlyPublic(t, printed(t, typstSource(t, result, nil)), "text", "outline", "metadata", "objects")
		})
	}
}
