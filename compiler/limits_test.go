package compiler_test

import (
	"fmt"
	"strings"
	"testing"
)

// expectAdvice holds a book to one diagnostic, by the end of its message and the start of its hint.
func expectAdvice(t *testing.T, fact, hint string, files ...string) {
	t.Helper()
	got := compilePairs(t, append([]string{"a.md", "# A\n"}, files...)...).Diagnostics
	if len(got) != 1 || !strings.HasSuffix(got[0].Message, fact) || !strings.HasPrefix(got[0].Hint, hint) {
		t.Errorf("want %q with the hint %q, got %.600s", fact, hint, fmt.Sprint(got))
	}
}

func TestARefusalNamesOneLimitAndItsRemedy(t *testing.T) {
	huge, many := strings.Repeat("x", 32<<20+1), strings.Repeat
	rule := func(check string) string {
		return "name = 's'\n[[kind]]\nname = 'k'\nsection = ['K']\n[[kind.field]]\nname = 'n'\ntype = 'number'\n" +
			"[[rule]]\nname = 'r'\nkind = 'k'\nmessage = 'm'\ncheck = '" + check + "'\n"
	}
	game := func(system string) []string {
		return []string{"book.toml", "title = 'T'", "system.toml", system, "a.md", "# K\n\n## A\n\nN: 1\n\nText.\n"}
	}
	rolling := func(roll string) []string {
		system := "name = 's'\n[[kind]]\nname = 'k'\nsection = ['K']\n[[kind.field]]\nname = 'n'\ntype = 'roll'\n"
		return []string{"book.toml", "title = 'T'", "system.toml", system, "a.md", "# K\n\n## A\n\n**N:** " + roll + "\n\nText.\n"}
	}
	for _, c := range []struct {
		fact, hint string
		files      []string
	}{
		{"", "it passes the limit of 1000 dice", rolling("2000d6")},
		{"", "it passes the limit of 10000 sides", rolling("2d6 + 1d99999999999999999999")},
		{"limit of 32 MB", "split it", []string{"b.md", huge}},
		{"limit of 32 MB", "use a smaller file of this font", []string{"book.toml", "[fonts]\ntext = 'f.ttf'", "f.ttf", huge}},
		{"limit of 32 MB", "move the pictures and fonts", []string{"theme.css", huge}},
		{"limit of 32 MB", "scale it down", []string{"theme.css", "a { background: url(p.png) }", "p.png", huge}},
		{"limit of 32 MB", "scale it down", []string{"b.md", "![A map](p.png)", "p.png", huge}},
		{"limit of 32 MB", "scale it down", []string{"book.toml", "cover = 'p.png'", "p.png", huge}},
		{"limit of 1 MB", "take out the settings", []string{"book.toml", huge[:1<<20+1]}},
		{"more lines than the limit of 20000", "move long lists", []string{"book.toml", many("\n", 20_001)}},
		{"more keys than the limit of 20000", "move long lists", []string{"book.toml", many("a = 1, ", 20_001)}},
		{"passes the limit of 2000000 lines", "divide it", []string{"b.md", many("\n", 1_000_001), "c.md", many("\n", 1_000_001)}},
		{"passes the limit of 200000 headings", "divide it", []string{"b.md", many("\n# a", 200_001)}},
		{"more footnote marks than the limit of 10000", "split", []string{"b.md", many("[^a]\n\n", 10_001)}},
		{`more \| than the limit of 10000`, "split", []string{"b.md", many("a\\|\n\n", 10_001)}},
		{"longer than the limit of 64 kB", "move its long texts", []string{"b.md", "---\n" + many("a: "+huge[:1000]+"\n", 70) + "---\n"}},
		{"marks than the limit of 5000", "take out the keys", []string{"b.md", "```statblock\na:\n" + many("- a\n", 3000) + "```\n"}},
		{"the limit of 256 kB", "repeat less", []string{"b.md", "---\na: &a " + huge[:30_000] + "\nb: [" + many("*a, ", 20) + "c]\n---\n"}},
		{"marks than the limit of 50000", "take out the keys", []string{"mkdocs.yml", "a:\n" + many("- a\n", 30_000)}},
		{"deeper than the limit of 200", "flatten", []string{"mkdocs.yml", "a: " + many("[", 300)}},
		{"limit of 4,000 bytes", "move parts", game(rule("n" + many(" + 1", 1100) + " > 0"))},
		{"signs than the limit of 2,000", "move parts", game(rule("n" + many("+1", 1100) + " > 0"))},
		{
			"limit of 500 times in a row", "give the formula a case",
			game(rule("f(n) > 0") + "[[formula]]\nname = 'f'\nparameters = ['n']\nexpression = 'f(n)'\n"),
		},
	} {
		expectAdvice(t, c.fact, c.hint, c.files...)
	}
}

func TestASlipInYAMLIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"title: Fen\nnav:\n\t- a.md\n\t- b.md\n", "indented with a tab", "indent with spaces"},
		{"title: Fen\ntags:\u00a0night\nnav: a.md\n", "holds a no-break space", "type an ordinary space"},
	} {
		expectAdvice(t, c[1], c[2], "mkdocs.yml", c[0])
		expectAdvice(t, c[1], c[2], "b.md", "---\n"+c[0]+"---\n")
	}
	expectAdvice(t, "is a Markdown fence", "take out the lines", "mkdocs.yml", "```yaml\nsite_name: Fen\n```\n")
}

func TestAMissingFolderOfPagesIsNamed(t *testing.T) {
	expectAdvice(t, `no folder "page", so MkDocs has no pages here`, "give docs_dir", "mkdocs.yml", "docs_dir: page", "pages/b.md", "# B")
	for _, folder := range []string{"pages", "./pages/", "."} {
		expectMessages(t, compilePairs(t, "mkdocs.yml", "docs_dir: "+folder, "pages/b.md", "# B"))
	}
}
