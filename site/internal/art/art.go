// Package art gives each output a book's pictures at the size that it needs.
package art

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/picture"
	"github.com/rulewright/rulewright/schema"
)

// The widths of the copies for screens, in pixels. A page's text is about as wide as the small one,
// and the large one is for a screen with finer pixels.
const (
	SmallWidth = 720
	LargeWidth = 1440
)

// A Library is a book's pictures. It is safe for concurrent use.
type Library struct {
	assets schema.Assets
	cache  *Cache
	// Unscaled says that no picture has copies for screens.
	Unscaled bool
}

// New scales nothing yet. The cache may be nil.
func New(assets schema.Assets, cache *Cache) *Library {
	if cache == nil {
		cache = &Cache{}
	}
	return &Library{assets: assets, cache: cache}
}

// A File is a picture or a copy of one, with its path in the site, whose ending says its format.
type File struct {
	Path  string
	Width int
	Data  []byte
}

// Header returns a picture's size and format. It is empty for a file that is no picture, or cannot be read.
func (l *Library) Header(name string) picture.Header { return l.facts(name).Header }

// facts is what is known of a picture without its pixels.
type facts struct {
	picture.Header
	bytes int
}

func (l *Library) facts(name string) facts {
	if l.assets[name] == nil || !strings.HasPrefix(MediaType(name), "image/") {
		return facts{}
	}
	entry := l.cache.entry(name)
	entry.reading.Lock()
	defer entry.reading.Unlock()
	if entry.facts == nil {
		data, err := l.assets.Read(name)
		if err != nil {
			return facts{} // whoever asks for the picture itself gets the error
		}
		_, header, _ := picture.Clean(data) // which is empty after an error
		header.Profile = nil
		entry.facts = &facts{header, len(data)}
	}
	return *entry.facts
}

// scalable reports whether there is a decoder for the picture, and one frame is all of it.
func (f facts) scalable() bool {
	return slices.Contains([]string{"jpeg", "png", "gif", "webp", "bmp"}, f.Format) && !f.Animated && f.Width*f.Height > 0 && !f.TooLarge()
}

// isSmall reports whether a copy would save too little to be worth its loss.
func (f facts) isSmall() bool {
	return f.bytes <= 150_000 && max(f.Width, f.Height) <= 2*LargeWidth || f.bytes <= 400_000 && f.Width <= SmallWidth
}

// screenWidths returns the widths of a picture's copies for screens, the smaller first.
func (l *Library) screenWidths(f facts) []int {
	switch {
	case l.Unscaled || !f.scalable() || f.isSmall() && f.Orientation == 0:
		return nil
	case f.Width <= SmallWidth*5/4:
		return []int{f.Width}
	}
	return []int{SmallWidth, min(f.Width, LargeWidth)}
}

func copyPath(name string, width int, ending string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + "-" + strconv.Itoa(width) + "w" + ending
}

// OriginalOf returns the picture of which a path may be a copy, or "".
func (l *Library) OriginalOf(copied string) string {
	stem := copied[:max(0, strings.LastIndexByte(copied, '-'))]
	for ending := range mediaTypes {
		if l.assets[stem+ending] != nil && slices.ContainsFunc(l.Names(stem+ending), func(f File) bool { return f.Path == copied }) {
			return stem + ending
		}
	}
	return ""
}

// Names is [Library.Copies] without their data. It needs no scaling for a JPEG, or for a picture that has been scaled before.
func (l *Library) Names(name string) []File {
	f := l.facts(name)
	widths, ending := l.screenWidths(f), ".jpg"
	if widths == nil {
		return nil
	}
	if f.Format != "jpeg" {
		entry := l.cache.entry(name)
		if entry.ending.Load() == nil {
			_, _ = l.Copies(name) // whoever asks for the picture itself gets the error
		}
		known := entry.ending.Load()
		if known == nil {
			return nil
		}
		ending = *known
	}
	files := make([]File, len(widths))
	for i, width := range widths {
		files[i] = File{Path: copyPath(name, width, ending), Width: width}
	}
	return files
}

// Copies returns a picture's copies for screens, the smaller first. One that is small, an SVG or a film has none.
func (l *Library) Copies(name string) ([]File, error) {
	f := l.facts(name)
	widths := l.screenWidths(f)
	if widths == nil {
		return nil, nil
	}
	entry := l.cache.entry(name)
	entry.scaling.Lock()
	defer entry.scaling.Unlock()
	files := l.cache.recall(name, widths)
	if files == nil {
		var err error
		if files, err = l.scale(name, widths, screenQuality); err != nil {
			return nil, err
		}
		l.cache.keep(files)
	}
	entry.ending.Store(new(path.Ext(files[0].Path)))
	return files, nil
}

// Modest returns the one copy for a file that holds the whole book, such as an EPUB, or else the picture itself.
func (l *Library) Modest(name string) (File, error) {
	copies, err := l.Copies(name)
	if len(copies) > 0 {
		return copies[len(copies)-1], nil
	} else if err != nil {
		return File{}, err
	}
	return l.ForPrint(name, 2*LargeWidth)
}

// ForPrint returns a picture upright, as a JPEG or a PNG, and little wider than so many pixels. It is never enlarged.
// What cannot be scaled, such as an SVG, an AVIF or a moving GIF, is returned as it is.
func (l *Library) ForPrint(name string, width int) (File, error) {
	f := l.facts(name)
	fits := f.Width <= width*9/8 || f.bytes <= 150_000
	if !f.scalable() || fits && f.Orientation == 0 && (f.Format == "jpeg" || f.Format == "png") && MediaType(name) == "image/"+f.Format {
		data, err := l.assets.Read(name)
		return File{name, f.Width, data}, err
	}
	files, err := l.scale(name, []int{max(1, min(width, f.Width))}, printQuality)
	if err != nil {
		return File{}, err
	}
	return files[0], nil
}

// scale decodes a picture once, and makes a copy for each width. Those of a damaged one are the picture itself.
func (l *Library) scale(name string, widths []int, quality int) ([]File, error) {
	f := l.facts(name)
	defer reserve(f.Width * f.Height)()
	data, err := l.assets.Read(name)
	if err != nil {
		return nil, fmt.Errorf("reading a picture: %w", err)
	}
	pixels, header := decode(data)
	format := f.Format
	if pixels != nil {
		format = formatFor(pixels, header)
	}
	files := make([]File, len(widths))
	for i, width := range slices.Backward(widths) {
		files[i] = File{copyPath(name, width, endings[format]), width, data}
		if pixels == nil {
			continue
		}
		pixels = resize(pixels, image.Pt(width, max(1, (f.Height*width+f.Width/2)/f.Width)), header.Orientation)
		header.Orientation = 0
		// Line art has few colours until it is scaled, so that its copy may be the larger file.
		if scaled := encode(pixels, format, quality, header); len(scaled) < len(data) || format != f.Format || f.Orientation != 0 {
			files[i].Data = scaled
		}
	}
	return files, nil
}

// Icon returns the middle of a picture as a square PNG. It has no data if the picture cannot be decoded.
func (l *Library) Icon(name string, side int) File {
	f := l.facts(name)
	if !f.scalable() {
		return File{}
	}
	entry := l.cache.entry(name)
	entry.scaling.Lock()
	defer entry.scaling.Unlock()
	icon := File{Path: copyPath(name, side, ".icon.png"), Width: side}
	if icon.Data = l.cache.get(icon.Path); icon.Data != nil {
		return icon
	}
	defer reserve(f.Width * f.Height)()
	data, _ := l.assets.Read(name) // whoever asks for the picture itself gets the error
	pixels, header := decode(data)
	if pixels == nil {
		return File{}
	}
	icon.Data = encode(resize(middle(pixels), image.Pt(side, side), header.Orientation), "png", 0, header)
	l.cache.keep([]File{icon})
	return icon
}

var endings = map[string]string{"jpeg": ".jpg", "png": ".png", "gif": ".gif", "webp": ".webp", "bmp": ".bmp"}

// mediaTypes is a table of our own, since the mime package reads the machine's, and a build must not differ between machines.
var mediaTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".webp": "image/webp", ".avif": "image/avif", ".svg": "image/svg+xml", ".bmp": "image/bmp",
	".ttf": "font/ttf", ".otf": "font/otf", ".woff": "font/woff", ".woff2": "font/woff2",
}

// MediaType goes by the ending of a picture's or a font's name. It is empty for any other file.
func MediaType(name string) string { return mediaTypes[strings.ToLower(path.Ext(name))] }
