// Package searchtest has the books and queries on which search is tested, both
// in Go and in a browser.
package searchtest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/rulewright/rulewright/schema"
)

// Empty returns a book with a system and nothing in it.
func Empty() *schema.Book {
	words := func(names ...string) (all []schema.Word) {
		for _, name := range names {
			all = append(all, schema.Word{Name: name})
		}
		return all
	}
	return &schema.Book{
		Format: schema.Format,
		Info: schema.Info{Title: "Lantern", System: "lantern", Language: "en", Synonyms: map[string][]string{
			"mana": {"oil"}, "put out": {"snuffed"}, "camp": {"resting", "long watch"}, "tolling": {"wickfire"},
		}},
		Vocabularies: []schema.Vocabulary{
			{Name: "circle", Words: words("First", "Second", "Third")},
			{Name: "hurt", Words: words("Scald", "Frost")},
			{Name: "reach", Words: append(words("Touch", "Room"), schema.Word{Name: "Far Sight", Aliases: []string{"horizon"}})},
		},
		Kinds: []schema.Kind{{
			Name: "charm", Title: "Charm", Plural: "Charms", URL: "charm.html",
			Head: []string{"circle", "oil", "secret"}, StatLine: []string{"reach", "lasts"},
			Filters: []string{"circle", "oil", "reach", "lasts"},
			Fields: []schema.Field{
				{Name: "circle", Label: "Circle", Type: schema.TypeWord, Vocabulary: "circle"},
				{Name: "oil", Label: "Oil", Type: schema.TypeNumber, Unit: "LM", Units: []string{"LM", "Lamp Measures"}},
				{Name: "secret", Label: "Secret", Type: schema.TypeFlag},
				{Name: "reach", Label: "Reach", Type: schema.TypePhrase, Vocabulary: "reach"},
				{Name: "lasts", Label: "Burning Time", Type: schema.TypePhrase},
			},
		}, {
			Name: "beast", Title: "Beast", Plural: "Beasts", URL: "beast.html", Columns: []string{"danger", "oil"}, Filters: []string{"danger"},
			Fields: []schema.Field{
				{Name: "oil", Label: "Oil", Type: schema.TypeText},
				{Name: "danger", Label: "Danger", Aliases: []string{"DR", "Peril Class"}, Type: schema.TypeDecimal},
				{Name: "knows", Label: "Knows", Type: schema.TypeReference, Kind: "charm", List: true},
				{Name: "habits", Label: "Habits", Type: schema.TypeProse},
				{Name: "vigour", Label: "Wick Worth", Type: schema.TypeRoll},
				{Name: "tricks", Label: "Tricks", Type: schema.TypeParts, Fields: []schema.Field{
					{Name: "harm", Label: "Harm", Type: schema.TypeRoll},
					{Name: "hurt", Label: "Hurt", Type: schema.TypeWord, Vocabulary: "hurt", In: "harm"},
					{Name: "reach", Label: "Reach", Type: schema.TypeWord, Vocabulary: "reach"},
				}},
			},
		}, {Name: "term", Title: "Term", Plural: "Glossary", URL: "term.html", LinkMentions: true}},
		Entries: map[string][]*schema.Entry{},
	}
}

var inSlug = strings.NewReplacer(" ", "-", "'", "", ":", "", "<", "", ">", "", "/", "")

func add(book *schema.Book, kind, name, text string, fields map[string]any, aliases ...string) {
	slug := inSlug.Replace(strings.ToLower(name))
	book.Entries[kind] = append(book.Entries[kind], &schema.Entry{
		ID: kind + "/" + slug, URL: kind + "/" + slug + ".html", Name: name, Text: text, Fields: fields,
		Meta: schema.Meta{Book: book.Info.Title, Aliases: aliases},
	})
}

func charm(circle string, oil int, reach, lasts string) map[string]any {
	return map[string]any{
		"circle": circle, "oil": oil, "secret": oil == 6,
		"reach": schema.Phrase{Text: reach, Value: reach}, "lasts": schema.Phrase{Text: lasts},
	}
}

// Lantern returns a small book with a name or a text for each rule of search.
func Lantern() *schema.Book {
	book := Empty()
	first := charm("First", 1, "Touch", "1 minute")
	add(book, "charm", "Moth Call", "Every moth in the room comes to you, even during a long watch.",
		charm("Second", 3, "Room", "until dawn"), "Dusty Summons")
	add(book, "charm", "Moth Caller's Due", "Moth call, moth call, moth call: a moth answers.", charm("Third", 6, "Far Sight", "30 minutes"))
	add(book, "charm", "Wickfire", "A **wick** is petrified and deals 2d6. See [Moth Call](rule:charm/moth-call).",
		charm("Second", 4, "Room", "300 minutes"))
	add(book, "charm", "So It Is", "Nothing changes, and so it is said.", first)
	add(book, "charm", "Café Éclair", "A flash of sweetness, guttering out. You are Snuffed, then Snuffed again.", first)
	add(book, "charm", "Tallow Ball", "A ball of fat rolls on.", first)
	add(book, "charm", "Tolling", "A bell of tallow rings.", first)
	add(book, "charm", "Circle: Closed", "The ring shuts. A constructor is barred.", first)
	add(book, "charm", "Ледяная стрела", "Стрела замораживает врагов.", first)
	add(book, "charm", "氷の矢", "敵を凍らせる。", first)
	add(book, "charm", "Ἥλιος", "Φῶς.", first)
	add(book, "charm", "अग्नि बाण", "आग।", first)
	add(book, "charm", "سَهْم النار", "نار.", first)
	add(book, "charm", "얼음 화살", "적을 얼린다.", first)
	add(book, "charm", "Große Straße", "Ein Weg.", first)
	add(book, "charm", "<b>Bold</b>", `Shows \<img src=x onerror=alert(1)> and \</script> as markup.`, first)
	add(book, "beast", "Soot Hound", "It hunts by smell.", map[string]any{
		"oil": "9 drops a day", "danger": 0.5, "knows": []string{"charm/wickfire"}, "habits": "Sleeps in *chimneys*.",
	})
	add(book, "beast", "Ash Newt", "It basks.", map[string]any{
		"vigour": schema.Roll{Text: "3d8 + 1", Mean: 14.5},
		"tricks": []schema.Part{
			{Name: "Lick", Text: "Its *tongue* scalds.", Fields: map[string]any{"harm": schema.Roll{Text: "1d4", Mean: 2.5}, "reach": "Touch"}},
			{Name: "Cinder Spit", Text: "Sparks fly.", Fields: map[string]any{"harm": schema.Roll{Text: "2d10", Mean: 11}, "hurt": "Scald"}},
		},
	})
	add(book, "term", "Talbag", "A tall tal sack.", nil)
	add(book, "beast", "Oil 6", "A slick.", nil)
	add(book, "term", "Cache", "A hidden store.", nil)
	add(book, "charm", "Catch", "You hold what falls.", first)
	add(book, "term", "Dousing", "To douse is to wet.", nil)
	add(book, "charm", "Douse", "A splash.", first)
	add(book, "term", "Snuffed", "Your flame is out until someone lights it.", nil)

	section := func(anchor, title string, level int, text string) schema.Section {
		return schema.Section{ID: "chapter/night" + anchor, URL: "chapter/night.html" + anchor, Title: title, Level: level, Text: text}
	}
	wares := [][]string{{"Beeswax", "4"}}
	for n := range 60 {
		wares = append(wares, []string{fmt.Sprint("Jar ", n), "7"})
	}
	wares = append(wares, []string{"Flint and steel", "9"}, []string{"Flint", "2"})
	printed := "| Ware | Pence |\n|---|---|\n"
	for _, row := range wares {
		printed += "| " + strings.Join(row, " | ") + " |\n"
	}
	book.Chapters = []schema.Chapter{{
		ID: "chapter/night", Title: "The Night", URL: "chapter/night.html", Book: book.Info.Title,
		Sections: []schema.Section{
			section("", "The Night", 1, "It is long, and takes oil 3 times."),
			section("#resting", "Resting", 2, "Sleep whenever you can, all of you, for there is little of it to be had on the road.\n\n"+
				"Long watch — eight hours. Regain all your oil.\n\n- **Nap.** Regain one drop."),
			section("#prices", "Prices", 3, printed),
			section("#tolling", "Tolling", 2, "Tolling is tolling."),
			section("#wickfires-range", "Wickfire's range", 2, "Wickfire, wickfire: how far does wickfire go?"),
			{Entry: "charm/tolling", Level: 3},
		},
	}}
	book.Tables = []schema.Table{{
		ID: "wares", Title: "Wares", Columns: []string{"Ware", "Pence"}, Rows: wares,
		In: "chapter/night#prices", URL: "chapter/night.html#prices",
	}}
	return book
}

// Generated returns a book of entries with about 55 words each, drawn by Zipf's
// law from 8,000 made-up ones.
func Generated(entries int) *schema.Book {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	onsets := strings.Fields("b c d f g h k l m n p r s t v w st br th sh")
	syllable := func() string { return pick(onsets...) + pick("a", "e", "i", "o", "u") }
	words := make([]string, 8000)
	for i := range words {
		words[i] = syllable() + syllable() + pick("n", "r", "l", "t", "d", "k", "m") + pick("", "", "", "s", "ing", "ed")
	}
	zipf := rand.NewZipf(random, 1.0001, 1, uint64(len(words)-1))
	book := Empty()
	for range entries {
		text := make([]string, 45+random.IntN(21))
		for i := range text {
			text[i] = words[zipf.Uint64()]
		}
		text[3], text[33] = "*"+text[3]+"*", fmt.Sprintf("[%s](rule:charm/%[1]s)", pick(words...))
		add(book, "charm", pick(words...)+" "+pick(words...), strings.Join(text, " ")+".", charm(
			pick("First", "Second", "Third"), 1+random.IntN(6), pick("Touch", "Room", "Far Sight"),
			pick("instant", "1 minute", "10 minutes", "until the end of your next turn")))
	}
	return book
}
