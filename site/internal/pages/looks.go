package pages

import (
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// newIcon returns the book's own icon at a size, or as it is if it cannot be scaled, or else ours.
func (s *site) newIcon(side int) art.File {
	own := s.Book.Info.Icon
	if scaled := s.Art.Icon(own, side); scaled.Data != nil {
		return scaled
	}
	if data, err := s.assets.Read(own); err == nil {
		return art.File{Path: own, Data: data}
	}
	return art.File{Path: fmt.Sprintf("assets/icon-%d.png", side), Data: s.theme.brand.Icon(side)}
}

// fontStyle declares the book's fonts. The theme's lists of fonts start with these two families.
func fontStyle(fonts []schema.Font, assets schema.Assets) (css []byte) {
	families := map[string]string{schema.FontText: "Book text", schema.FontHeadings: "Book headings"}
	for _, font := range fonts {
		if families[font.Use] == "" || assets[font.File] == nil {
			continue
		}
		weight, style := fmt.Sprint(font.Weight), "normal"
		// A face for headings is used as it was drawn, and not thickened by the browser.
		if font.Weight == 0 || font.Use == schema.FontHeadings && !hasOtherWeight(fonts, font) {
			weight = "1 1000"
		}
		if font.Italic {
			style = "italic"
		}
		css = fmt.Appendf(css, "@font-face{font-family:%q;src:url(%q);font-weight:%s;font-style:%s;font-display:swap}\n",
			families[font.Use], markup.Encode(strings.TrimPrefix(font.File, "assets/")), weight, style)
	}
	return css
}

func hasOtherWeight(fonts []schema.Font, font schema.Font) bool {
	for _, other := range fonts {
		if other.Use == font.Use && other.Italic == font.Italic && other.Weight != font.Weight {
			return true
		}
	}
	return false
}
