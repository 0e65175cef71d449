package themes

import (
	"embed"
	"io/fs"
)

//go:embed epub
var epubFiles embed.FS

// EPUB returns the style of a book for e-readers.
func EPUB() fs.FS {
	theme, _ := fs.Sub(epubFiles, "epub") // embedded, so it is there
	return theme
}
