package docx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// An equation writes Office Math (clause 22.1) on one line, as in (a+2)/3.
type equation struct {
	*reader
	around setting
}

// equation appends an equation to the text before it.
func (r *reader) equation(text document.Text, math *element, paragraphStyle string) document.Text {
	e := equation{r, setting{paragraphStyle: paragraphStyle}}
	if math.Name == "oMathPara" {
		return append(text, e.each(math, "oMath", "\n")...)
	}
	line := e.terms(math)
	if len(text) > 0 && endsInFigure.MatchString(text[len(text)-1].Text) && startsTerm.MatchString(line.String()) {
		text = append(text, document.Span{Text: " "})
	}
	return append(text, line...)
}

var (
	endsInFigure = lazy.Regexp(`\d$`)
	endsTerm     = lazy.Regexp(`[\pL\pN)\]/÷]$`)
	startsTerm   = lazy.Regexp(`^[\pL\pN(\[√]`)
	oneTerm      = lazy.Regexp(`^(?:[\d.]*|\pL+\d*|\([^()]*\)|\pL+\([^()]*\))$`)
	vulgar       = lazy.Regexp(`^\d+/\d+$`)
)

func between(open string, text document.Text, closing string) document.Text {
	return slices.Concat(document.Plain(open), text, document.Plain(closing))
}

// terms writes the parts of an element side by side.
func (e equation) terms(parent *element) (line document.Text) {
	var parts []document.Text
	var sorts []string
	for _, child := range parent.All() {
		if part := e.term(child); part.String() != "" {
			parts, sorts = append(parts, part), append(sorts, child.Name)
		}
	}
	for i, part := range parts {
		before, after := "", ""
		if i > 0 {
			before = parts[i-1].String()
		}
		if i+1 < len(parts) {
			after = parts[i+1].String()
		}
		switch fraction := sorts[i] == "f"; {
		case fraction && startsTerm.MatchString(after), sorts[i] == "rad" && startsTerm.MatchString(after):
			part = between("(", part, ")")
		case fraction && endsInFigure.MatchString(before) && vulgar.MatchString(part.String()): // two and a half
			part = between(" ", part, "")
		case fraction && endsTerm.MatchString(before):
			part = between("(", part, ")")
		}
		line = append(line, part...)
	}
	return line
}

// grouped writes an element, in brackets unless it is one term.
func (e equation) grouped(parent *element) document.Text {
	text := e.terms(parent)
	if oneTerm.MatchString(text.String()) {
		return text
	}
	return between("(", text, ")")
}

// each writes the children of a name, with a separator.
func (e equation) each(parent *element, name, separator string) document.Text {
	named := lists.Filter(parent.All(), func(child *element) bool { return child.Name == name })
	return document.Joined(lists.Map(named, e.terms), separator)
}

// script raises or lowers an element. Text is only one step from the line, so a
// power of a power is written with ^.
func (e equation) script(parent *element, script document.Script) document.Text {
	text := e.terms(parent)
	if slices.ContainsFunc(text, func(s document.Span) bool { return s.Script != "" }) {
		return between(map[document.Script]string{document.Raised: "^(", document.Lowered: "_("}[script], text, ")")
	}
	for i := range text {
		text[i].Script = script
	}
	return text
}

func (e equation) term(m *element) document.Text {
	// sign returns a character that the element may set, and may set to nothing.
	sign := func(name, otherwise string) string {
		if set := m.Child(m.Name+"Pr", name); set != nil {
			return set.Value()
		}
		return otherwise
	}
	scripts := func() document.Text {
		return slices.Concat(e.script(m.Child("sub"), document.Lowered), e.script(m.Child("sup"), document.Raised))
	}
	switch m.Name {
	case "del", "moveFrom":
		return nil
	case "r":
		return e.characters(m)
	case "f":
		if sign("type", "") == "noBar" {
			return slices.Concat(e.terms(m.Child("num")), document.Plain("; "), e.terms(m.Child("den")))
		}
		return slices.Concat(e.grouped(m.Child("num")), document.Plain("/"), e.grouped(m.Child("den")))
	case "sSup", "sSub", "sSubSup":
		if m.Child("e", "f") != nil || m.Child("e", "sSup") != nil {
			return slices.Concat(between("(", e.terms(m.Child("e")), ")"), scripts())
		}
		return slices.Concat(e.terms(m.Child("e")), scripts())
	case "sPre":
		return slices.Concat(scripts(), e.terms(m.Child("e")))
	case "rad":
		return slices.Concat(e.script(m.Child("deg"), document.Raised), document.Plain("√"), e.grouped(m.Child("e")))
	case "d":
		return between(sign("begChr", "("), e.each(m, "e", sign("sepChr", "|")), sign("endChr", ")"))
	case "nary":
		return slices.Concat(document.Plain(sign("chr", "∫")), scripts(), document.Plain(" "), e.grouped(m.Child("e")))
	case "func":
		if m.Child("e", "d") != nil {
			return slices.Concat(e.terms(m.Child("fName")), e.terms(m.Child("e")))
		}
		return slices.Concat(e.terms(m.Child("fName")), between("(", e.terms(m.Child("e")), ")"))
	case "limLow":
		return slices.Concat(e.terms(m.Child("e")), e.script(m.Child("lim"), document.Lowered))
	case "limUpp":
		return slices.Concat(e.terms(m.Child("e")), e.script(m.Child("lim"), document.Raised))
	case "acc":
		return between("", e.grouped(m.Child("e")), cmp.Or(sign("chr", ""), "\u0302"))
	case "bar":
		return between("", e.grouped(m.Child("e")), map[bool]string{true: "\u0305", false: "\u0332"}[sign("pos", "bot") == "top"])
	case "eqArr":
		return e.each(m, "e", "; ")
	case "m":
		return document.Joined(lists.Map(m.All(), func(row *element) document.Text { return e.each(row, "e", ", ") }), "; ")
	case "phant":
		if show := m.Child("phantPr", "show"); show != nil && !show.On() {
			return nil
		}
	}
	return e.terms(m)
}

// characters reads a run, which may have settings of mathematics and of text.
func (e equation) characters(run *element) document.Text {
	var own *element
	var all strings.Builder
	for _, child := range run.All() {
		switch child.Name {
		case "rPr":
			own = child
		case "t":
			all.Write(child.Text)
		case "sym":
			all.WriteString(e.symbol(child.Attribute("char"), 16, child.Attribute("font")))
		case "ins":
			all.WriteString(e.characters(child).String())
		}
	}
	if e.look(e.around, own).toggled("vanish") {
		return nil
	}
	return document.Plain(all.String())
}
