package catalog

import (
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// Picture makes a catalog a [markup.Gallery], once it has Art.
func (c *Catalog) Picture(path string) (markup.Picture, bool) {
	if c.Art == nil {
		return markup.Picture{}, false
	}
	header := c.Art.Header(path)
	picture := markup.Picture{Width: header.Width, Height: header.Height}
	if copies := c.Art.Names(path); copies != nil {
		picture.Copies = lists.Map(copies, func(f art.File) markup.Copy { return markup.Copy{Path: f.Path, Width: f.Width} })
	}
	return picture, true
}
