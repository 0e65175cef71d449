package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rulewright/rulewright/internal/lazy"
)

// The limits on an SVG: how deep its elements and its embedded SVGs may nest, and how much its entities may add.
const (
	maxElementDepth = 512
	maxEmbedDepth   = 4
	maxEntityBytes  = 32 << 20
)

var errIntricate = errors.New("it is too intricate to be searched for hidden layers")

// drawn has the namespaces that browsers draw. The others are editors', and Illustrator keeps its whole document in one.
var drawn = []string{
	"http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink", "http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML",
}

// unseen has the elements that a picture never shows, and so does not need.
var unseen = []string{"metadata", "title", "desc", "script"}

func cleanSVG(data []byte, depth int) ([]byte, Header, error) {
	if depth > maxEmbedDepth {
		return nil, Header{}, errIntricate
	}
	root, err := parseSVG(data)
	if err == nil {
		err = dropHidden(root)
	}
	if err != nil {
		return nil, Header{}, err
	}
	h := Header{Format: "svg", Width: pixels(attribute(root, "width")), Height: pixels(attribute(root, "height"))}
	if h.Width == 0 || h.Height == 0 {
		h.Width, h.Height = 0, 0
	}
	return appendElement(nil, root, depth), h, nil
}

var units = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}

// pixels returns 0 for a length that depends on the page.
func pixels(length string) int {
	digits := strings.TrimRight(length, "pxtcinm")
	if number, err := strconv.ParseFloat(digits, 64); err == nil && number > 0 && number < 1e6 {
		return int(math.Round(number * units[length[len(digits):]]))
	}
	return 0
}

var (
	entityDeclaration = lazy.Regexp(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"<]*)"|'([^'<]*)')`)
	entityUse         = lazy.Regexp(`&[\w.-]+;`)
)

// parseSVG returns the elements and texts that browsers read. It uses the nodes of package html, on which selectors work.
// A node's Data is its name in lower case, and its Namespace the name as it was written.
func parseSVG(data []byte) (*html.Node, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") { // it is UTF-8 by now
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	document := &html.Node{Type: html.DocumentNode}
	open := []*html.Node{document}
	foreign := []map[string]bool{nil}
	for {
		token, err := decoder.RawToken()
		if bad, ok := errors.AsType[*xml.SyntaxError](err); ok && document.FirstChild != nil {
			return nil, fmt.Errorf("its line %d is not well-formed XML", bad.Line)
		} else if err != nil {
			return nil, errUnknown
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.Directive:
			if decoder.Entity, err = entities(token, text); err != nil {
				return nil, err
			}
		case xml.CharData:
			if parent != document {
				parent.AppendChild(&html.Node{Type: html.TextNode, Data: string(token)})
			}
		case xml.StartElement:
			foreign = append(foreign, foreignPrefixes(token))
			element, shown := newElement(token, foreign)
			if parent == document && (element.Data != "svg" || !shown) {
				return nil, errUnknown
			} else if open = append(open, element); len(open) > maxElementDepth {
				return nil, errIntricate
			} else if shown {
				parent.AppendChild(element)
			}
		case xml.EndElement:
			if parent.Namespace != written(token.Name) {
				line, _ := decoder.InputPos()
				return nil, fmt.Errorf("its line %d is not well-formed XML", line)
			}
			if open, foreign = open[:len(open)-1], foreign[:len(foreign)-1]; len(open) == 1 {
				return parent, nil
			}
		}
	}
}

// entities returns those that a DOCTYPE declares, as Illustrator's does.
func entities(doctype, file []byte) (map[string]string, error) {
	declared, added := map[string]string{}, 0
	for _, at := range entityDeclaration.FindAllSubmatchIndex(doctype, -1) {
		declared[string(doctype[at[2]:at[3]])] = string(doctype[max(at[4], at[6]):max(at[5], at[7])])
	}
	if len(declared) > 0 {
		for _, use := range entityUse.FindAll(file, -1) {
			added += len(declared[string(use[1:len(use)-1])])
		}
	}
	if added > maxEntityBytes {
		return nil, errIntricate
	}
	return declared, nil
}

// foreignPrefixes says, for each prefix that an element declares, whether it is an editor's.
func foreignPrefixes(element xml.StartElement) (foreign map[string]bool) {
	for _, a := range element.Attr {
		if prefix, declares := declaredPrefix(a.Name); declares {
			if foreign == nil {
				foreign = map[string]bool{}
			}
			foreign[prefix] = !slices.Contains(drawn, a.Value)
		}
	}
	return foreign
}

func declaredPrefix(name xml.Name) (string, bool) {
	if name.Space == "xmlns" {
		return name.Local, true
	}
	return "", name == xml.Name{Local: "xmlns"}
}

func newElement(token xml.StartElement, scopes []map[string]bool) (element *html.Node, shown bool) {
	isForeign := func(prefix string) bool {
		for _, scope := range slices.Backward(scopes) {
			if foreign, declared := scope[prefix]; declared {
				return foreign
			}
		}
		return prefix != "" && prefix != "xml"
	}
	element = &html.Node{Type: html.ElementNode, Data: strings.ToLower(token.Name.Local), Namespace: written(token.Name)}
	for _, a := range token.Attr {
		prefix, declares := declaredPrefix(a.Name)
		if !declares {
			prefix = a.Name.Space
		}
		// draw.io keeps its whole document in "content", and others the names of layers in "data-name".
		isNote := a.Name.Local == "content" || strings.HasPrefix(a.Name.Local, "data-") || a.Name.Local == "aria-label"
		if !isNote && (prefix == "" || !isForeign(prefix)) {
			element.Attr = append(element.Attr, html.Attribute{Key: written(a.Name), Val: a.Value})
		}
	}
	return element, !isForeign(token.Name.Space) && !slices.Contains(unseen, element.Data)
}

func written(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

func attribute(element *html.Node, key string) string {
	for _, a := range element.Attr {
		if a.Key == key {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

func isAddress(a html.Attribute) bool {
	return a.Key == "href" || a.Key == "src" || strings.HasSuffix(a.Key, ":href")
}

var (
	escapeText  = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	escapeValue = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;")
)

func appendElement(out []byte, element *html.Node, depth int) []byte {
	out = append(append(out, '<'), element.Namespace...)
	for _, a := range element.Attr {
		address := strings.ToLower(strings.TrimSpace(a.Val[:min(len(a.Val), 16)]))
		switch {
		case a.Key == "style":
			a.Val = cleanInline(withoutComments(a.Val), depth+1)
		case isAddress(a) && strings.HasPrefix(address, "data:"):
			a.Val = cleanAddress(a.Val, depth+1)
		case isAddress(a) && element.Data == "image" && !strings.HasPrefix(address, "#"):
			continue // a picture may load no other file, and this is often a path on its maker's disk
		}
		out = append(out, " "+a.Key+`="`+escapeValue.Replace(a.Val)+`"`...)
	}
	if element.FirstChild == nil {
		return append(out, "/>"...)
	}
	out = append(out, '>')
	for node := range element.ChildNodes() {
		switch {
		case element.Data == "style":
			return append(out, escapeText.Replace(cleanInline(styleSheet(element), depth+1))+"</"+element.Namespace+">"...)
		case node.Type == html.TextNode:
			out = append(out, escapeText.Replace(node.Data)...)
		default:
			out = appendElement(out, node, depth)
		}
	}
	return append(out, "</"+element.Namespace+">"...)
}
