package dialect

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// An element is what a tag, a box or a list of attributes says about a piece of text, in any dialect.
type element struct {
	name string
	// attributes has their values by name, in lower case.
	attributes map[string]string
}

func (e element) classes() []string { return strings.Fields(e.attributes["class"]) }

func (e element) addClass(class string) { e.attributes["class"] += " " + strings.ToLower(class) }

// listItem is an attribute, a style, an id or a class. The Homebrewery writes a class with no dot.
var listItem = lazy.Regexp(`([.#]?)([\pL\pN_-]+)(?:\s*([:=])\s*(?:"([^"]*)"|'([^']*)'|([^\s,;{}]*)))?`)

// listedElement reads a list of attributes, such as `.note #id style="color: red"` or `note,color:red`.
func listedElement(list string) element {
	e := element{attributes: map[string]string{}}
	for _, item := range listItem.FindAllStringSubmatch(strings.ToLower(list), -1) {
		switch name, value := item[2], item[4]+item[5]+item[6]; {
		case item[1] == "#":
			e.attributes["id"] = name
		case item[3] == ":":
			e.attributes["style"] += ";" + name + ":" + value
		case item[3] == "=" && name == "class":
			e.addClass(value)
		case item[3] == "=" && name == "style":
			e.attributes["style"] += ";" + value
		case item[3] == "=":
			e.attributes[name] = value
		default:
			e.addClass(name)
		}
	}
	return e
}

// templateElement reads the name and the arguments of a shortcode or a Liquid tag, whose type or style may be a sort of box.
func templateElement(name, arguments string) element {
	e := listedElement(name + " " + arguments)
	e.addClass(e.attributes["type"])
	if style := strings.TrimPrefix(e.attributes["style"], ";"); !strings.Contains(style, ":") {
		e.addClass(style)
	}
	return e
}

// A concealment says why an element is not for every reader. The zero value says that it is.
type concealment struct {
	// hidden says that it is for nobody.
	hidden bool
	// secret is the word that marks it as for the game master alone.
	secret string
}

func (c concealment) conceals() bool { return c.hidden || c.secret != "" }

var (
	hidingStyle = lazy.Regexp(`(?i)(?:^|;)\s*(?:display\s*:\s*none|(?:content-)?visibility\s*:\s*(?:hidden|collapse)|` +
		`(?:opacity|font-size)\s*:\s*0*\.?0+(?:%|[a-z]+)?\s*(?:[;!]|$))`)
	// hidingClasses hide an element in the themes of Jekyll, MkDocs and Quarto.
	hidingClasses = []string{"hidden", "d-none", "content-hidden"}
)

func (d *Document) concealmentOf(e element) concealment {
	classes := e.classes()
	hidden, hasHidden := e.attributes["hidden"]
	if hasHidden && hidden != "until-found" || hidingStyle.MatchString(cssComment.ReplaceAllString(e.attributes["style"], "")) ||
		slices.ContainsFunc(classes, func(class string) bool { return slices.Contains(hidingClasses, class) }) {
		return concealment{hidden: true}
	}
	// A writer's own style may hide secrets from players, and the game master's copy still has them.
	for _, word := range append(classes, e.name, e.attributes["data-callout"]) {
		if d.options.isSecret(word) {
			return concealment{secret: word}
		}
	}
	if slices.Contains(classes, "secret") {
		return concealment{secret: "secret"}
	}
	// GM Binder and the old Homebrewery set a page's number and footer in HTML.
	furniture := d.brew.is && e.name == "div" && (slices.Contains(classes, "pagenumber") || slices.Contains(classes, "footnote"))
	return concealment{hidden: furniture || d.styleSheet.hides(e)}
}
