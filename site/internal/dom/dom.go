// Package dom answers small questions about parsed HTML.
package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Is reports whether a node is an element of one of the names. It may be nil.
func Is(n *html.Node, names ...string) bool {
	return n != nil && n.Type == html.ElementNode && slices.Contains(names, n.Data)
}

// FirstElement returns the element that a node starts with, if it does.
func FirstElement(parent *html.Node) *html.Node {
	for n := range parent.ChildNodes() {
		if n.Type == html.ElementNode {
			return n
		} else if !IsBlank(n) {
			break
		}
	}
	return nil
}

// IsBlank reports whether a node is text of white space alone. It may be nil.
func IsBlank(n *html.Node) bool {
	return n != nil && n.Type == html.TextNode && strings.TrimSpace(n.Data) == ""
}

// OnlyChild returns all that a node holds, if that is one node.
func OnlyChild(parent *html.Node) *html.Node {
	if parent == nil || parent.FirstChild != parent.LastChild {
		return nil
	}
	return parent.FirstChild
}

// Enclosing returns the nearest element around a node that has one of the names, or nil.
func Enclosing(n *html.Node, names ...string) *html.Node {
	for above := range n.Ancestors() {
		if Is(above, names...) {
			return above
		}
	}
	return nil
}

// Find returns the elements of those names within a node, as a list that stays whole while the caller moves them.
func Find(parent *html.Node, names ...string) (found []*html.Node) {
	for n := range parent.Descendants() {
		if Is(n, names...) {
			found = append(found, n)
		}
	}
	return found
}

// Attribute returns an attribute's value, or "".
func Attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// SetAttribute gives an attribute a value, or takes it away if the value is "".
func SetAttribute(n *html.Node, key, value string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
	if value != "" {
		n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
	}
}

// HasClass reports whether an element is of a class.
func HasClass(n *html.Node, class string) bool {
	return slices.Contains(strings.Fields(Attribute(n, "class")), class)
}

// Text returns the words within a node.
func Text(parent *html.Node) string {
	var words strings.Builder
	for n := range parent.Descendants() {
		if n.Type == html.TextNode {
			words.WriteString(n.Data)
		}
	}
	return words.String()
}

// Unwrap puts what an element holds in its place.
func Unwrap(n *html.Node) {
	for n.FirstChild != nil {
		child := n.FirstChild
		n.RemoveChild(child)
		n.Parent.InsertBefore(child, n)
	}
	n.Parent.RemoveChild(n)
}
