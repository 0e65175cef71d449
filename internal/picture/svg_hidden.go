package picture

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/internal/lazy"
)

// maxMatches bounds an SVG's elements times the selectors that may hide them.
const maxMatches = 50_000_000

var (
	styleComment = lazy.Regexp(`(?s)/\*.*?(?:\*/|$)|<!--|-->`)
	reference    = lazy.Regexp(`url\(\s*["']?#([^"')\s]+)`)
)

func withoutComments(css string) string { return styleComment.ReplaceAllString(css, "") }

func styleSheet(element *html.Node) string {
	var css strings.Builder
	for node := range element.ChildNodes() {
		if node.Type == html.TextNode {
			css.WriteString(node.Data)
		}
	}
	return withoutComments(css.String())
}

// A look has what an element's styles say, of the properties that bear on whether it is seen.
type look map[string]string

var lookProperties = []string{"display", "visibility", "opacity", "animation", "animation-name"}

// with lays a list of declarations over a look.
func (l look) with(declarations string) look {
	for declaration := range strings.SplitSeq(strings.ToLower(declarations), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		property = strings.TrimSpace(property)
		if slices.Contains(lookProperties, property) && (!strings.Contains(l[property], "!") || strings.Contains(value, "!")) {
			if l == nil {
				l = look{}
			}
			l[property] = value
		}
	}
	return l
}

func (l look) get(property string) string {
	value, _, _ := strings.Cut(l[property], "!")
	return strings.TrimSpace(value)
}

type styleRule struct {
	selector     cascadia.Sel
	declarations string
}

// styleRules returns the rules of a style sheet that bear on a look, without those under an @ rule, which hold only at times.
func styleRules(css string) (rules []styleRule) {
	depth, start, bodyAt := 0, 0, 0
	for i, c := range []byte(css) {
		switch {
		case c == ';' && depth == 0:
			start = i + 1
		case c == '{':
			if depth++; depth == 1 {
				bodyAt = i
			}
		case c == '}' && depth > 1:
			depth--
		case c == '}' && depth == 1:
			if body := css[bodyAt+1 : i]; look(nil).with(body) != nil {
				for written := range strings.SplitSeq(css[start:bodyAt], ",") {
					if selector, err := cascadia.Parse(written); err == nil {
						rules = append(rules, styleRule{selector, body})
					}
				}
			}
			depth, start = 0, i+1
		}
	}
	return rules
}

// A drawing finds the nodes of an SVG that it needs to look as it does.
type drawing struct {
	rules []styleRule
	byID  map[string]*html.Node
	// needed has the nodes that stay.
	needed  map[*html.Node]bool
	visited map[visit]bool
	// pending has the references that are still to be followed.
	pending []use
}

// A visit has the arguments of [drawing.visit].
type visit struct {
	element          *html.Node
	visible, mayHide bool
}

// A use is a reference to an id. A copy, as <use> makes, is not drawn if its original is hidden.
type use struct {
	id     string
	isCopy bool
}

// dropHidden takes out the elements that are not drawn, and the definitions that only they use.
func dropHidden(root *html.Node) error {
	d := drawing{byID: map[string]*html.Node{}, needed: map[*html.Node]bool{}, visited: map[visit]bool{}}
	elements := 0
	for node := range root.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		if id := attribute(node, "id"); id != "" && d.byID[id] == nil {
			d.byID[id] = node
		}
		if elements++; node.Data == "style" { // it holds wherever it stands
			css := styleSheet(node)
			d.rules = append(d.rules, styleRules(css)...)
			d.follow(css)
			for text := range node.ChildNodes() {
				d.need(text)
			}
		}
	}
	if elements*len(d.rules) > maxMatches {
		return errIntricate
	}
	slices.SortStableFunc(d.rules, func(a, b styleRule) int {
		x, y := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(x[:], y[:])
	})
	d.visit(root, true, true)
	for i := 0; i < len(d.pending); i++ {
		if target := d.byID[d.pending[i].id]; target != nil {
			d.visit(target, true, d.pending[i].isCopy)
		}
	}
	d.prune(root)
	return nil
}

// definitions are drawn only where something refers to them.
var definitions = []string{"symbol", "pattern", "marker", "mask", "clippath", "filter", "lineargradient", "radialgradient"}

// visit goes through an element whose parent is visible or not. Unless it mayHide, it is needed whatever its look.
func (d *drawing) visit(element *html.Node, visible, mayHide bool) {
	this := visit{element, visible, mayHide}
	if d.visited[this] {
		return
	}
	d.visited[this] = true
	l := d.look(element)
	if mayHide && l.get("display") == "none" && !animates(element, "display") {
		return
	}
	opacity, err := strconv.ParseFloat(strings.TrimSuffix(l.get("opacity"), "%"), 64)
	fades := cmp.Or(l.get("animation"), l.get("animation-name")) != "" || animates(element, "opacity")
	clips := element.Parent.Data == "clippath" // which a clear shape does as well as any
	if mayHide && err == nil && opacity <= 0 && !fades && !clips {
		return
	}
	if stated := l.get("visibility"); stated != "" && stated != "inherit" {
		visible = stated == "visible" || !mayHide || animates(element, "visibility")
	}
	if visible {
		d.need(element)
	}
	for node := range element.ChildNodes() {
		switch {
		case node.Type == html.TextNode && visible && element.Data != "defs":
			d.need(node)
		case node.Type == html.TextNode:
		case element.Data != "defs" && !slices.Contains(definitions, node.Data) || node.Data == "font" || node.Data == "font-face":
			d.visit(node, visible, true)
		}
	}
}

func (d *drawing) look(element *html.Node) (l look) {
	for _, a := range element.Attr {
		if slices.Contains(lookProperties, a.Key) {
			l = l.with(a.Key + ":" + a.Val)
		}
	}
	for _, rule := range d.rules {
		if rule.selector.Match(element) {
			l = l.with(rule.declarations)
		}
	}
	return l.with(withoutComments(attribute(element, "style")))
}

// animates reports whether an element changes a property of its own as time passes.
func animates(element *html.Node, property string) bool {
	for node := range element.ChildNodes() {
		if attribute(node, "attributeName") == property {
			return true
		}
	}
	return false
}

// need keeps a node, the elements around it, and what those refer to.
func (d *drawing) need(node *html.Node) {
	for ; node != nil && !d.needed[node]; node = node.Parent {
		d.needed[node] = true
		for _, a := range node.Attr {
			if id, local := strings.CutPrefix(strings.TrimSpace(a.Val), "#"); local && isAddress(a) && node.Data != "a" {
				d.pending = append(d.pending, use{id, node.Data == "use"})
			}
			d.follow(a.Val)
		}
	}
}

func (d *drawing) follow(css string) {
	if strings.Contains(css, "url(") {
		for _, match := range reference.FindAllStringSubmatch(css, -1) {
			d.pending = append(d.pending, use{id: match[1]})
		}
	}
}

func (d *drawing) prune(element *html.Node) {
	for _, node := range slices.Collect(element.ChildNodes()) {
		if d.needed[node] {
			d.prune(node)
		} else {
			element.RemoveChild(node)
		}
	}
}
