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
	imageStart     = lazy.Regexp(`^!\[(.*)\]\([ \t]*<?$`)
	imageEnd       = lazy.Regexp(`^>?(?:[ \t]+"([^"\n]*)")?[ \t]*\)`)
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

// sizeImage lowers an image that has a width to <img>, since Markdown cannot say one.
func (d *Document) sizeImage(start int, address dsl.Span) {
	before := imageStart.FindStringSubmatch(d.Text[min(max(start, 0), address.Start):address.Start])
	after := imageEnd.FindStringSubmatch(d.Text[address.End:])
	if before == nil || after == nil || strings.ContainsAny(d.Slice(address), `"<>`) {
		return
	}
	end := address.End + len(after[0])
	alt, pixels := cutWidth(before[1])
	width := strconv.Itoa(pixels)
	if match := attributeWidth.FindStringSubmatch(d.Source.Text[end:]); match != nil {
		width = match[1]
	} else if pixels == 0 {
		return
	}
	attribute := func(name, text string) string {
		return " " + name + `="` + strings.ReplaceAll(html.EscapeString(Plain(text)), "|", "&#124;") + `"`
	}
	rest := `"` + attribute("alt", alt) + attribute("width", width)
	if after[1] != "" {
		rest += attribute("title", after[1])
	}
	d.lower(dsl.Span{Start: start, End: address.Start}, `<img src="`)
	d.lower(dsl.Span{Start: address.End, End: end}, rest+">")
}
