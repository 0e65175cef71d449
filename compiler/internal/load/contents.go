package load

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A contentsItem is a file or a folder that book.toml's contents list.
type contentsItem struct {
	Path, Title string
	At          report.Place
}

func readContents(config *settings.Block, problems *report.List) (items []contentsItem) {
	for _, value := range config.List("contents") {
		item := contentsItem{At: value.At}
		switch data := value.Data.(type) {
		case string:
			item.Path = data
		case *settings.Block:
			data.Fit(settings.ContentsItem)
			stated := data.Need("an item of contents", cmp.Or(data.First("path", "file", "folder"), "path"))
			if item.Path, item.Title, item.At = stated.Value, strings.TrimSpace(data.Text("title").Value), stated.At; !stated.Given() {
				continue
			}
		default:
			problems.Add(report.BadSetting, value.At, "contents takes the paths of files and folders").
				Advise(`write it as ["start.md", { path = "rules", title = "The Rules" }]`)
			continue
		}
		item.Path = path.Join(".", strings.ReplaceAll(strings.TrimSpace(item.Path), `\`, "/"))
		items = append(items, item)
	}
	return items
}

// Places has the items of book.toml's contents, by the paths of the files and folders that they name.
type Places map[string]Place

// A Place is where contents put a file or a folder.
type Place struct {
	// Rank is the index of the item.
	Rank  int
	Title string
	// OnlyTitles says that the next item is within this folder, whose unlisted notes then follow the listed.
	OnlyTitles bool
}

var numbersAndEnding = lazy.Regexp(`(^|/)\d+[-_. ]+|\.(?:md|mdx|markdown)$`)

// Arrange finds what each item of contents names. An item needs no ending, and no sorting number, which an import may change.
func (b *Book) Arrange(listing *Listing, problems *report.List) {
	if b.contents == nil || b.SystemOnly {
		return
	}
	bare := func(name string) string { return numbersAndEnding.ReplaceAllString(tool.Fold(name), "$1") }
	exact, loose := map[string]string{}, map[string]string{}
	for _, file := range slices.Backward(listing.Files) {
		for name := file.Path; file.Note && name != "." && exact[name] == ""; name = path.Dir(name) {
			exact[name], loose[tool.Fold(name)], loose[bare(name)] = name, name, name
		}
	}
	places, last := Places{}, ""
	for i, item := range b.contents {
		name := cmp.Or(exact[item.Path], exact[item.Path+".md"], loose[tool.Fold(item.Path)], loose[bare(item.Path)])
		if _, listed := places[name]; name == "" {
			problems.Add(report.UnusedGlob, item.At, "%s is no note or folder of this book", report.Quote(item.Path)).
				Advise("give its path from the book's folder, or take it out of contents").Severity = dsl.Warning
		} else if !listed {
			if folder := places[last]; strings.HasPrefix(name, last+"/") {
				places[last] = Place{folder.Rank, folder.Title, true}
			}
			places[name], last = Place{Rank: i, Title: item.Title}, name
		}
	}
	listing.Places = places
}

// SiteTools returns the tools that keep the whole book: those of its own folder, and of a folder docs, from which GitHub publishes.
func (l Listing) SiteTools() []*tool.Tool {
	return append(append([]*tool.Tool{}, l.Tools["."]...), l.Tools["docs"]...)
}

// IsOutline reports whether another tool takes the list of a book's pages from a note.
func (l Listing) IsOutline(note string) bool {
	return slices.ContainsFunc(l.SiteTools(), func(t *tool.Tool) bool { return t.OutlineNote == note })
}

// TakeNames gives a book the title, description and language of its other tool, where book.toml has none.
func (b *Book) TakeNames(listing Listing) {
	for _, t := range listing.SiteTools() {
		b.Title, b.Description = cmp.Or(b.Title, dialect.Plain(t.Title)), cmp.Or(b.Description, dialect.Plain(t.Description))
		if tag, err := language.Parse(t.Language); err == nil {
			b.Language = cmp.Or(b.Language, tag.String())
		}
	}
}
