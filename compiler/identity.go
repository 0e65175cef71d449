package compiler

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/asset"
	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/schema"
)

// identify gives a book its credits, cover, icon and fonts. It takes the last two from a base if it has none of its own.
func identify(info *schema.Info, layers []*layer.Layer, problems *report.List) {
	top := layers[len(layers)-1]
	own := top.Book.Identity
	info.Authors, info.Version, info.Rights, info.URL = own.Credits.Authors, own.Credits.Version, own.Credits.Rights, own.Credits.URL
	info.Cover = top.Images.Stated(own.Cover, problems)
	for _, l := range layers[:len(layers)-1] {
		if credits := l.Book.Identity.Credits; credits.Stated() {
			credits.Title = l.Book.Title
			info.BaseCredits = append(info.BaseCredits, credits)
		}
	}
	for _, l := range slices.Backward(layers) {
		if info.Icon == "" && !l.Book.SystemOnly {
			info.Icon = l.Images.Stated(l.Book.Identity.Icon, problems)
		}
	}
	for _, use := range []string{schema.FontText, schema.FontHeadings} {
		for _, l := range slices.Backward(layers) {
			if files := l.Book.Identity.Fonts[use]; len(files) > 0 && !l.Book.SystemOnly {
				info.Fonts = append(info.Fonts, fonts(l, use, files, problems)...)
				break
			}
		}
	}
}

func fonts(l *layer.Layer, use string, files []settings.Text, problems *report.List) (fonts []schema.Font) {
	for _, file := range files {
		font, err := l.Images.Font(path.Join(".", strings.ReplaceAll(file.Value, `\`, "/")))
		if err != nil {
			usual := "put a " + spelling.Join(asset.FontTypes, "or") + " file in the book's folder, and give its path from there"
			problems.Add(report.BadSetting, file.At, "the font %s cannot be used: %s", report.Quote(file.Value), asset.Reason(err)).
				Advise("%s", report.HintFor(err, usual))
			continue
		}
		font.Use = use
		fonts = append(fonts, font)
	}
	return fonts
}

// withRoles marks a book's opening pages and appendices, and puts each sort in the order in which book.toml lists them.
func withRoles(l *layer.Layer, chapters []schema.Chapter, problems *report.List) []schema.Chapter {
	places := map[string]int{}
	mark := func(role string, selections []load.Selection) {
		for place, selection := range selections {
			for i := range chapters {
				chapter := &chapters[i]
				if taken, itself := selection.Takes(chapter.File); taken && chapter.Role == "" {
					if chapter.Role, places[chapter.File] = role, place+1; itself {
						chapter.Folders, chapter.FolderPage = nil, false
					}
				}
			}
			has := func(file *load.File) bool { taken, _ := selection.Takes(file.Path); return taken && file.Note }
			if !l.Book.SystemOnly && !slices.ContainsFunc(l.Book.Files.Files, has) {
				problems.Add(report.BadSetting, selection.At, "%s is no chapter of the book", report.Quote(selection.Value)).
					Suggest(selection.Value, l.Book.Files.Notes())
			}
		}
	}
	mark(schema.RoleOpening, l.Book.Identity.Opening)
	mark(schema.RoleAppendix, l.Book.Identity.Appendices)
	if len(places) > 0 {
		slices.SortStableFunc(chapters, func(a, b schema.Chapter) int { return cmp.Compare(places[a.File], places[b.File]) })
	}
	return chapters
}

// sortByRole puts the opening pages of every book of a chain before all chapters, and the appendices after them.
func sortByRole(chapters []schema.Chapter) {
	order := []string{schema.RoleOpening, "", schema.RoleAppendix}
	slices.SortStableFunc(chapters, func(a, b schema.Chapter) int { return slices.Index(order, a.Role) - slices.Index(order, b.Role) })
}

// addAssets joins the books' themes, so that a later book's rules win, and adds every file that has been gathered.
func addAssets(result *Result, layers []*layer.Layer, problems *report.List) {
	var sheets, typst []string
	for _, l := range layers {
		if text := l.Book.Theme("theme.css", problems); text != "" {
			sheets = append(sheets, l.Images.StyleSheet(text, l.Book.Label, problems))
		}
		if text := l.Book.Theme("theme.typ", problems); text != "" {
			typst = append(typst, l.Images.TypstTheme(text, l.Book.Label, problems))
		}
		maps.Copy(result.Assets, l.Images.Files)
	}
	if sheets != nil {
		result.Assets.Add("assets/theme.css", []byte(strings.Join(sheets, "\n")))
	}
	result.TypstTheme = strings.Join(typst, "\n")
}
