package load

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/schema"
)

// An Identity is what book.toml says of who made a book, and of how it presents itself.
type Identity struct {
	// Credits has no title.
	Credits     schema.Credits
	Cover, Icon settings.Text
	// Fonts has the files for each use.
	Fonts               map[string][]settings.Text
	Opening, Appendices []Selection
}

// A Selection is an item of opening or appendices: a chapter's file, a folder or a pattern.
type Selection struct{ *settings.Glob }

// Takes reports whether the selection has a chapter, and whether it names the file itself and not a folder above it.
func (s Selection) Takes(chapter string) (taken, itself bool) {
	taken = s.Covers(chapter) || s.Covers(strings.TrimSuffix(chapter, path.Ext(chapter)))
	return taken, taken && !s.Covers(path.Dir(chapter))
}

func (s *Chain) identity(config *settings.Block) Identity {
	id := Identity{Cover: config.Text("cover"), Icon: config.Text("icon"), Fonts: map[string][]settings.Text{}}
	for _, author := range config.Strings("authors") {
		if author = strings.Join(strings.Fields(author), " "); author != "" {
			id.Credits.Authors = append(id.Credits.Authors, author)
		}
	}
	id.Credits.Version, id.Credits.Rights = version(config), strings.TrimSpace(config.Text("rights").Value)
	id.Credits.URL = s.webAddress(config.Text("url"))
	if fonts := config.Pairs("fonts"); fonts != nil {
		fonts.Fit(settings.Fonts)
		for _, use := range []string{schema.FontText, schema.FontHeadings} {
			id.Fonts[use] = slices.DeleteFunc(fonts.Texts(use), func(file settings.Text) bool { return file.Value == "" })
		}
	}
	for _, g := range config.Globs("opening") {
		id.Opening = append(id.Opening, Selection{g})
	}
	for _, g := range config.Globs("appendices") {
		id.Appendices = append(id.Appendices, Selection{g})
	}
	return id
}

// version takes a number or a date as it is written, so that 1.10 does not become 1.1.
func version(config *settings.Block) string {
	if value := config.Value("version"); value != nil {
		switch value.Data.(type) {
		case string, bool, *settings.Block, []*settings.Value:
		default:
			return value.At.Source.Text[value.At.Span.Start:value.At.Span.End]
		}
	}
	return strings.TrimSpace(config.Text("version").Value)
}

// webAddress returns the address of a site's root, which ends in a slash.
func (s *Chain) webAddress(stated settings.Text) string {
	if stated.Value == "" {
		return ""
	}
	address, err := url.Parse(strings.TrimSpace(stated.Value))
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Host == "" ||
		address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		s.Problems.Add(report.BadSetting, stated.At, "%s is not the address of a site", report.Quote(stated.Value)).
			Advise(`write where the book's first page is published, as in "https://example.org/my-game/"`)
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(address.String(), "/index.html"), "/") + "/"
}
