package volume

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/internal/parallel"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/dom"
)

// PictureOf returns the name by which [Volume.Art] knows the picture of an <img>. One that its own address holds gets a name too.
func (v *Volume) PictureOf(img *html.Node) string {
	address := dom.Attribute(img, "src")
	format, isInline := strings.CutPrefix(strings.ToLower(address[:min(len(address), 16)]), "data:image/")
	if !isInline {
		name, _ := url.PathUnescape(address) // it was encoded by package markup
		return name
	}
	_, encoded, _ := strings.Cut(address, ",")
	data, _ := base64.StdEncoding.DecodeString(encoded) // what is damaged is found with the other pictures that cannot be shown
	sum := sha256.Sum256(data)
	name := fmt.Sprintf("inline-%x.%s", sum[:6], strings.FieldsFunc(format, func(r rune) bool { return r == ';' || r == ',' })[0])
	v.assets.Add(name, data)
	return name
}

// SizeOf returns the "width" or the "height" that a writer gave an <img>, in CSS pixels or as a share in hundredths, or else 0.
func SizeOf(img *html.Node, side string) (size int, isShare bool) {
	digits, isShare := strings.CutSuffix(dom.Attribute(img, side), "%")
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return 0, false
	} else if isShare {
		number = min(number, 100)
	}
	return int(number), isShare
}

// Scale makes a copy of each of some pictures, several at a time. progress may be nil.
func Scale(names []string, progress func(done, total int), copyOf func(name string) (art.File, error)) ([]art.File, error) {
	copies := make([]art.File, len(names))
	var done atomic.Int64
	return copies, parallel.With(len(names), func(_ *struct{}, i int) (err error) {
		copies[i], err = copyOf(names[i])
		if progress != nil {
			progress(int(done.Add(1)), len(names))
		}
		return err
	})
}
