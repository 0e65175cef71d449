package typst

import (
	"cmp"
	"strings"

	"golang.org/x/text/language"

	"github.com/rulewright/rulewright/site/internal/brand"
)

// settings returns what book.json holds.
func (d *document) settings(opts Options) map[string]any {
	info := d.Book.Info
	tag := language.Make(info.Language)
	base, _ := tag.Base()
	var region any // Typst takes a country, and no wider region
	if _, _, written := tag.Raw(); written.IsCountry() {
		region = written.String()
	}
	script, _ := tag.Script()
	contents := []map[string]any{}
	for _, p := range d.Passages {
		if p.Listed {
			contents = append(contents, map[string]any{"level": p.Level, "number": p.Number, "title": p.Title, "label": p.Anchor})
		}
	}
	if len(d.Index) > 0 {
		contents = append(contents, map[string]any{"level": 1, "number": "", "title": d.Words.Index, "label": "index"})
	}
	return map[string]any{
		"title": info.Title, "description": strings.Join(strings.Fields(info.Description), " "), "bases": append([]string{}, info.Bases...),
		"language": base.String(), "region": region, "right-to-left": script.String() == "Arab" || script.String() == "Hebr",
		"accent": brand.New(info.Accent).Color(), "words": d.Words, "contents": contents,
		"authors": []string{}, "notice": "", "fonts": map[string]any{}, "cover": nil, "credits": []any{}, "by": "", "with": "", "version": "", "is-handout": len(opts.Only) > 0,
		"paper": cmp.Or(opts.Paper, "a4"), "sheet": d.sheet, "columns": d.sheet.columns, "print": opts.Print, "pages": d.pages(),
	}
}
