package search_test

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

// TestWrittenBooks goes from a writer's files to the hits, in Go and in a browser.
func TestWrittenBooks(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		hits  map[string][]string
	}{
		"German": {
			map[string]string{
				"book.toml": "title = 'Buch'\nlanguage = 'de-AT'\n",
				"a.md":      "# Stadt\n\nIn allen Häusern glüht ein Höllenfeuer. Die Geheimtür knarrt.\n",
				"b.md":      "# Proben\n\nZwei Angriffswürfe im Magierduell, und ein Zauberstabhalter.\n",
			},
			map[string][]string{
				"haus": {"Stadt"}, "hauses": {"Stadt"}, "haeuser glueht": {"Stadt"}, "feuer": {"Stadt"}, "tuer": {"Stadt"},
				"wurf": {"Proben"}, "wuerfe": {"Proben"}, "duell angriff": {"Proben"}, "stab": {"Proben"}, "duelle": {"Proben"}, "rif": nil,
			},
		},
		"Italian": {
			map[string]string{
				"book.toml": "title = 'Libro'\nlanguage = 'it'\n",
				"a.md":      "# Armi\n\nIl tiro dell'arco supera un’ascia, dice Kel'Arin.\n",
				"b.md":      "# Viaggi\n\nL'oste vende archi.\n",
			},
			map[string][]string{
				"arco tiro": {"Armi"}, "nell'ascia": {"Armi"}, "dell’arco supera": {"Armi"}, "oste": {"Viaggi"}, "kelarin": {"Armi"},
			},
		},
		"Arabic and Hebrew": {
			map[string]string{
				"book.toml": "title = 'Book'\nlanguage = 'ar'\n",
				"a.md":      "# A\n\nيضرب بالسيف. החרב חדה.\n",
				"b.md":      "# B\n\nطريق طويل. מגן ושריון.\n",
			},
			map[string][]string{"سيف": {"A"}, "السيف": {"A"}, "الطريق": {"B"}, "חרב": {"A"}, "השריון": {"B"}, "גן": nil},
		},
		"Korean": {
			map[string]string{
				"book.toml": "title = '책'\nlanguage = 'ko'\n",
				"a.md":      "# 무기\n\n기사가 검을 들고 공격한다.\n",
				"b.md":      "# 시장\n\n상인에게 사과 하나를 산다.\n",
				"c.md":      "# 숲\n\n사람은 없다.\n",
			},
			map[string][]string{"검 기사": {"무기"}, "기사는 검으로": {"무기"}, "공격하면": {"무기"}, "상인이": {"시장"}, "사과": {"시장"}},
		},
		"notes": {
			map[string]string{
				"book.toml": "title = 'Notes'\nsystem = 'srd5'\n",
				"Spells/Glow.md": "---\nlevel: 1\nschool: Evocation\ncasting_time: 1 action\nrange: Touch\ncomponents: V\nduration: 1 hour\n---\n\n" +
					"A pebble shines.\n\n| d4 | Hue |\n|---|---|\n| 1 | Teal |\n",
				"Lore/Caves.md": "<details><summary>Bats</summary>\n\nThey <mark>roost</mark> here. %%ambush%%\n\n</details>\n",
			},
			map[string][]string{"glow": {"Glow"}, "level:1 pebble": {"Glow"}, "bats roost": {"Caves"}, "summary": nil, "mark": nil, "ambush": nil},
		},
		"synonyms of a base": {
			map[string]string{
				"book.toml": "title = 'Ours'\nsystem = 'heartlands'\n[synonyms]\nbooze = ['ale', 'plum wine']\n",
				"a.md":      "# Inns\n\nAle restores no hit points.\n",
				"b.md":      "# Orchards\n\nWine is made of plums.\n",
			},
			map[string][]string{"hp": {"Inns"}, "booze": {"Inns", "Orchards"}, "booze health": {"Inns"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := fstest.MapFS{}
			for path, text := range c.files {
				folder[path] = &fstest.MapFile{Data: []byte(text)}
			}
			result, err := compiler.Compile(folder, compiler.Options{Name: "ours", Open: content.Open})
			if err != nil || result.Failed() {
				t.Fatalf("the book does not build: %v, %v", err, result)
			}
			index := newIndex(t, result.Book)
			for query, want := range c.hits {
				hits, err := index.Search(query, 0)
				if got := slices.Sorted(slices.Values(names(hits))); err != nil || !slices.Equal(got, want) || want != nil && hits[0].Partial {
					t.Errorf("%q: got %+v, %v; want %q", query, hits, err, want)
				}
			}
			dir, public := built(t, result.Book)
			compare(t, openPage(t, dir, "site/index.html"), public, slices.Collect(maps.Keys(c.hits)))
		})
	}
}
