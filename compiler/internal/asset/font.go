package asset

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/font/sfnt"

	"github.com/rulewright/rulewright/schema"
)

const fontFolder = "assets/fonts/"

// FontTypes has the endings of the fonts that browsers read.
var FontTypes = []string{".ttf", ".otf", ".woff", ".woff2"}

// errNoFont is why a file that is called a font is none.
var errNoFont = errors.New("it is not a TrueType, OpenType or WOFF font")

// weights has the words for a font's weight, each before those that it contains.
var weights = []struct {
	word   string
	weight int
}{
	{"extralight", 200}, {"ultralight", 200}, {"semibold", 600}, {"demibold", 600}, {"extrabold", 800}, {"ultrabold", 800},
	{"thin", 100}, {"light", 300}, {"medium", 500}, {"demi", 600}, {"bold", 700}, {"black", 900}, {"heavy", 900},
}

// Font gathers a font, and finds its family and its style.
func (s *Set) Font(name string) (schema.Font, error) {
	if !slices.Contains(FontTypes, extension(name)) {
		return schema.Font{}, errNoFont
	}
	file, err := s.gather(fontFolder, name)
	if err != nil {
		return schema.Font{}, err
	}
	data, err := s.Files.Read(file)
	if err != nil {
		return schema.Font{}, err
	}
	if len(data) < 4 || !slices.Contains([]string{"\x00\x01\x00\x00", "OTTO", "true", "wOFF", "wOF2"}, string(data[:4])) {
		return schema.Font{}, errNoFont
	}
	// A WOFF is compressed, so its file's name must do, as in "Blackmoor-BoldItalic".
	font, style := schema.Font{File: file, Weight: 400}, path.Base(name)
	style = style[strings.IndexAny(style, "-_ ")+1:]
	if parsed, err := sfnt.Parse(data); err == nil {
		font.Family, _ = parsed.Name(nil, sfnt.NameIDFamily) // a font need not have these names
		if style, err = parsed.Name(nil, sfnt.NameIDTypographicSubfamily); err != nil {
			style, _ = parsed.Name(nil, sfnt.NameIDSubfamily)
		}
	}
	style = strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(style))
	font.Italic = strings.Contains(style, "italic") || strings.Contains(style, "oblique")
	for _, w := range slices.Backward(weights) {
		if strings.Contains(style, w.word) || strings.Contains(style, strconv.Itoa(w.weight)) {
			font.Weight = w.weight
		}
	}
	// The list of a font's tables comes first, and a variable font has one called fvar.
	if bytes.Contains(data[:min(len(data), 1024)], []byte("fvar")) || strings.Contains(name, "wght") {
		font.Weight = 0
	}
	return font, nil
}
