package dialect

import (
	"html"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

var (
	// barWidth is Obsidian's "|240" or "|240x100". In a table the bar is escaped.
	barWidth = lazy.Regexp(`\\?\| *(\d{1,4})(?: *x *\d{1,4})? *$`)
	// attributeWidth is in a list of attributes, in any dialect that has them.
	attributeWidth = lazy.Regexp(`^ ?\{(?:[^{}\n]*[ ,:;])?width *[=:] *["']?(\d{1,4}%|\d{1,4})(?:px)?["' ,;}]`)
	// barSide is "|left" or "|right".
	barSide = lazy.Regexp(`(?i)\\?\| *(left|right) *$`)
	// attributeSide is an alignment, a float or a class, in a list of attributes.
	attributeSide = lazy.Regexp(`^ ?\{(?:[^{}\n]*[ ,:;"'])?(?:(?:align|float) *[=:] *["']?|\.(?:float-|align-?)?|wrap)(?i:(left|right))\b`)
	imageStart    = lazy.Regexp(`^!\[(.*)\]\([ \t]*<?$`)
	imageEnd      = lazy.Regexp(`^>?(?:[ \t]+"([^"\n]*)")?[ \t]*\)`)
)

// cutWidth takes a width off the end of an embed or of an image's description.
func cutWidth(text string) (rest string, width int) {
	match := barWidth.FindStringSubmatch(text)
	if match == nil {
		return text, 0
	}
	width, _ = strconv.Atoi(match[1]) // it is digits
	return strings.TrimSuffix(text, match[0]), width
}

// CutPlacing takes a width and a side, in either order, off the end of an embed or of an image's description.
func CutPlacing(text string) (rest string, width int, side string) {
	rest, width = cutWidth(text)
	if match := barSide.FindStringSubmatch(rest); match != nil {
		rest, side = strings.TrimSuffix(rest, match[0]), strings.ToLower(match[1])
	}
	if width == 0 {
		rest, width = cutWidth(rest)
	}
	return rest, width, side
}

// sizeImage lowers an image that has a width or a side to <img>, since Markdown can say neither.
func (d *Document) sizeImage(start int, address dsl.Span) {
	before := imageStart.FindStringSubmatch(d.Text[min(max(start, 0), address.Start):address.Start])
	after := imageEnd.FindStringSubmatch(d.Text[address.End:])
	if before == nil || after == nil || strings.ContainsAny(d.Slice(address), `"<>`) {
		return
	}
	end := address.End + len(after[0])
	alt, pixels, side := CutPlacing(before[1])
	width := strings.TrimLeft(strconv.Itoa(pixels), "0")
	if match := attributeSide.FindStringSubmatch(d.Source.Text[end:]); match != nil {
		side = strings.ToLower(match[1])
	} else if _, class, _ := strings.Cut(d.Slice(address), "#"); class == "left" || class == "right" {
		side = class
	}
	if match := attributeWidth.FindStringSubmatch(d.Source.Text[end:]); match != nil {
		width = match[1]
	} else if pixels == 0 && side == "" {
		return
	}
	attribute := func(name, text string) string {
		return " " + name + `="` + strings.ReplaceAll(html.EscapeString(Plain(text)), "|", "&#124;") + `"`
	}
	rest := `"` + attribute("alt", alt)
	for _, optional := range [][2]string{{"width", width}, {"align", side}, {"title", after[1]}} {
		if optional[1] != "" {
			rest += attribute(optional[0], optional[1])
		}
	}
	d.lower(dsl.Span{Start: start, End: address.Start}, `<img src="`)
	d.lower(dsl.Span{Start: address.End, End: end}, rest+">")
}
