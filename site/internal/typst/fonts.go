package typst

import (
	"fmt"
	"path"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// A typeface is the fonts of one use, as the template knows them.
type typeface struct {
	Family    string `json:"family"`
	HasBold   bool   `json:"has-bold"`
	HasItalic bool   `json:"has-italic"`
	// OnlyWeight is that of all its fonts, or 0 if it has several.
	OnlyWeight int `json:"only-weight"`
}

// styleWords matches what Typst takes off the end of a font's name, to get the family by which it must be asked for.
var styleWords = lazy.Regexp(`(?i)(([ _-](extra|ext|ex|x|semi|sem|sm|demi|dem|ultra)[ _-]?|[ _-])(normal|italic|oblique|slanted|thin|th|` +
	`hairline|light|lt|regular|medium|med|md|bold|bd|demi|extb|black|blk|bk|heavy|narrow|condensed|cond|cn|cd|compressed|expanded|exp|` +
	`vf|var|variable)+)+$`)

// addFonts adds the book's own fonts, and returns them by their use.
func (d *document) addFonts(files map[string][]byte, opts Options) (faces map[string]*typeface, err error) {
	faces = map[string]*typeface{}
	for _, font := range d.Book.Info.Fonts {
		name := path.Base(font.File)
		if font.Family == "" {
			opts.Warn("Typst cannot read the font " + name + ", so the PDF does without it: name a .ttf or .otf file in book.toml")
			continue
		}
		if files["fonts/"+name], err = opts.Assets.Read(font.File); err != nil {
			return nil, fmt.Errorf("reading a font: %w", err)
		}
		face := faces[font.Use]
		if face == nil {
			family := styleWords.ReplaceAllString(strings.TrimLeft(strings.TrimSpace(font.Family), "."), "")
			face = &typeface{Family: family, OnlyWeight: font.Weight}
			faces[font.Use] = face
		} else if font.Weight != face.OnlyWeight {
			face.OnlyWeight = 0
		}
		face.HasBold, face.HasItalic = face.HasBold || font.Weight == 0 || font.Weight >= 600, face.HasItalic || font.Italic
	}
	return faces, nil
}
