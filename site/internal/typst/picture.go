package typst

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/site/internal/dom"
)

func (w *writer) picture(n *html.Node) string {
	name, data := w.pictureFile(dom.Attribute(n, "src"))
	if extension := path.Ext(name); extension == ".avif" || extension == ".bmp" { // which Typst does not read
		data = nil
	}
	w.pictures["pictures/"+name] = data
	arguments := quote("pictures/"+name) + ", " + quote(dom.Attribute(n, "alt"))
	for _, side := range []string{"width", "height"} {
		if length := length(dom.Attribute(n, side)); length != "" {
			arguments += ", " + side + ": " + length
		}
	}
	if holder := n.Parent; dom.Is(holder, "p") && dom.OnlyChild(holder) == n && dom.Is(holder.Parent, "body") {
		return "#illustration(" + arguments + ")"
	}
	return "#picture(" + arguments + ")"
}

// pictureFile returns a name for an image of the book, or for one that its address holds.
func (w *writer) pictureFile(address string) (name string, data []byte) {
	inline, isInline := strings.CutPrefix(strings.ToLower(address[:min(len(address), 16)]), "data:image/")
	if !isInline {
		file, _ := url.PathUnescape(address) // it was encoded by package markup
		data, _ = w.assets.Read(file)        // one that is empty is set as its description
		return path.Base(file), data
	}
	_, encoded, _ := strings.Cut(address, ",")
	data, _ = base64.StdEncoding.DecodeString(encoded) // what is damaged is found with the other pictures that cannot be set
	sum := sha256.Sum256(data)
	return fmt.Sprintf("inline-%x.%s", sum[:6], strings.FieldsFunc(inline, func(r rune) bool { return r == ';' || r == ',' })[0]), data
}

// length turns a size in CSS pixels or in hundredths into Typst's, or into "".
func length(written string) string {
	digits, isShare := strings.CutSuffix(written, "%")
	number, err := strconv.ParseUint(digits, 10, 16)
	switch {
	case err != nil || number == 0:
		return ""
	case isShare:
		return fmt.Sprintf("%d%%", min(number, 100))
	}
	return fmt.Sprintf("%gpt", float64(number)*0.75)
}
