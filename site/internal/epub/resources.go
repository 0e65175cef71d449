package epub

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/brand"
	"github.com/rulewright/rulewright/site/internal/dom"
	"github.com/rulewright/rulewright/site/internal/volume"
)

const coverImage = "cover-image"

// readable has the formats of picture that every reader must show.
var readable = []string{"image/jpeg", "image/png", "image/gif", "image/svg+xml"}

// addPictures adds one modest copy of the cover and of each picture that is shown.
func (p *publication) addPictures(opts Options) error {
	var names []string
	seen := map[string]bool{"": true}
	want := func(name string) {
		if !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	want(p.Book.Info.Cover)
	for _, passage := range p.Passages {
		for _, img := range dom.Find(passage.Body, "img") {
			want(p.PictureOf(img))
		}
	}
	copies, err := volume.Scale(names, opts.Progress, p.Art.Modest)
	if err != nil {
		return err
	}
	for i, name := range names {
		copied := copies[i]
		f := file{name: fmt.Sprintf("picture-%d%s", i+1, path.Ext(copied.Path)), mediaType: art.MediaType(copied.Path), data: copied.Data}
		if !slices.Contains(readable, f.mediaType) || p.Art.Header(name).Format == "" {
			opts.Warn("e-readers cannot show the picture " + path.Base(name) + ", so its description stands in its place: save it as PNG or JPEG")
			continue
		}
		if name == p.Book.Info.Cover {
			f.properties = coverImage
		}
		p.files, p.pictures[name] = append(p.files, f), f.name
	}
	return nil
}

// addStyle adds the style sheet, and the book's own fonts. Many readers know no variables, so the accent is written out.
func (p *publication) addStyle(opts Options) error {
	sheet, err := fs.ReadFile(opts.Theme, "style.css")
	if err != nil {
		return fmt.Errorf("reading the theme: %w", err)
	}
	css := strings.ReplaceAll(string(sheet), "var(--accent)", brand.New(p.Book.Info.Accent).Color())
	selectors := map[string]string{schema.FontText: "body", schema.FontHeadings: "h1, h2, h3, h4, h5, h6"}
	for i, font := range p.Book.Info.Fonts {
		f := file{name: fmt.Sprintf("font-%d%s", i+1, strings.ToLower(path.Ext(font.File))), mediaType: art.MediaType(font.File)}
		if !strings.HasPrefix(f.mediaType, "font/") || font.Use != schema.FontText && font.Use != schema.FontHeadings {
			continue
		}
		if f.data, err = opts.Assets.Read(font.File); err != nil {
			return fmt.Errorf("reading a font: %w", err)
		}
		weight, style := "100 900", "normal"
		if font.Weight != 0 {
			weight = strconv.Itoa(font.Weight)
		}
		if font.Italic {
			style = "italic"
		}
		css += fmt.Sprintf("@font-face { font-family: \"book-%s\"; font-weight: %s; font-style: %s; src: url(%s); }\n",
			font.Use, weight, style, f.name)
		if selector := selectors[font.Use]; selector != "" {
			css += fmt.Sprintf("%s { font-family: \"book-%s\", serif; }\n", selector, font.Use)
			delete(selectors, font.Use)
		}
		p.files = append(p.files, f)
	}
	p.files = append(p.files, file{name: "style.css", mediaType: "text/css", data: []byte(css)})
	return nil
}
