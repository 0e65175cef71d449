package dialect

import (
	"bytes"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

func init() { registerPass(200, (*Document).readLiquid) }

var (
	// liquid is a tag of Jekyll's templates, or one of its variables. A quote of
	// the book can look like the latter, but has no space within its braces.
	liquid = lazy.Regexp(`\{(?:%-? *[a-z](?:[^\n]*?|(?:[^\n%]+\n)+[^\n%]*)%\}|\{-? *(?:(?:site|page)\.(?:baseurl|url|title)|` +
		` (?:site|page|include)\.[^{}\n]*|['"][^{}\n]*\|[^{}\n]*) *-?\}\})`)
	liquidRaw       = lazy.Regexp(`(?s)\{%-? *raw *-?%\}(.*?)\{%-? *endraw *-?%\}`)
	liquidHighlight = lazy.Regexp(`(?ms)^ *(\{%-? *highlight [^\n]*?%\}) *$.*?^ *(\{%-? *endhighlight *-?%\}) *$`)
	liquidName      = lazy.Regexp(`\{%-? *(?:for|assign|capture|set) +([\w-]+)`)
	liquidVariable  = lazy.Regexp(`\{\{-? *([\w-]+)[^{}\n]*\}\}`)
	liquidRoot      = lazy.Regexp(`^site\.(?:baseurl|url|github\.url)$`)
	liquidPath      = lazy.Regexp(`^(?:link +['"]?/?([^\s'"]+)['"]?|` +
		`['"]/?([^\s'"]*)['"] *\| *(?:relative_url|absolute_url|prepend:.*))$`)
)

const liquidHint = `write out what it gives, or put a \ before it to show it`

// readLiquid reads what Jekyll's templates do to addresses, and leaves out the rest.
func (d *Document) readLiquid() {
	raw := d.readLiquidBlocks()
	for _, match := range liquid.FindAllIndex(d.buffer, -1) {
		span := dsl.Span{Start: match[0], End: match[1]}
		if d.isEscaped(span.Start) || within(raw, span.Start) || d.inCode(span.Start) {
			continue
		}
		code := strings.Trim(string(d.buffer[span.Start:span.End]), "{}%- ")
		path := liquidPath.FindStringSubmatch(code)
		key, ofPage := strings.CutPrefix(code, "page.")
		switch value := d.FrontMatter.Get(key).Text; {
		case path != nil:
			d.writeAddress(span, "/"+path[1]+path[2])
		case liquidRoot.MatchString(code):
			d.writeAddress(span, "")
		case ofPage && key == "title" && bytes.HasSuffix(d.buffer[:span.Start], []byte("\n# ")):
			d.erase(dsl.Span{Start: span.Start - 2, End: span.End}, "") // the page shows its title already
		case ofPage && value != "":
			d.erase(span, markdown.Escape(Plain(value)))
		default:
			if code != "raw" && !strings.HasPrefix(code, "end") && code != "else" {
				d.leftOut(span, "this Liquid", liquidHint)
			}
			d.erase(span, "")
		}
	}
}

// writeAddress puts an address in place of the code that gives it.
// Markdown allows spaces before an address, so that is where the blanks go.
func (d *Document) writeAddress(code dsl.Span, address string) {
	blank(d.buffer[code.Start:code.End], ' ')
	code.End -= copy(d.buffer[code.End-len(address):], address)
	d.lower(code, "")
}

// readLiquidBlocks reads the tags that bear on other text, and returns the stretches that are marked as raw.
func (d *Document) readLiquidBlocks() (raw []dsl.Span) {
	if !strings.Contains(d.Source.Text, "{%") {
		return nil
	}
	for _, match := range liquidHighlight.FindAllSubmatchIndex(d.buffer, -1) {
		for n := 1; n <= 2 && d.isLive(match[2]); n++ {
			tag := d.buffer[match[2*n]:match[2*n+1]]
			blank(tag, ' ')
			copy(tag, "~~~~~~")
		}
	}
	d.code = nil
	for _, match := range liquidRaw.FindAllSubmatchIndex(d.buffer, -1) {
		if d.isLive(match[0]) {
			raw = append(raw, group(match, 1, 0))
		}
	}
	names := map[string]bool{}
	for _, match := range liquidName.FindAllStringSubmatchIndex(d.Source.Text, -1) {
		if d.isLive(match[0]) && !within(raw, match[0]) {
			names[d.Source.Text[match[2]:match[3]]] = true
		}
	}
	for _, match := range liquidVariable.FindAllSubmatchIndex(d.buffer, -1) {
		span := group(match, 0, 0)
		if inRaw := within(raw, span.Start); inRaw && d.isLive(span.Start) {
			d.erase(span, `\{\`+markdown.Escape(string(d.buffer[span.Start+1:span.End])))
		} else if names[string(d.buffer[match[2]:match[3]])] && d.isLive(span.Start) {
			d.erase(span, "") // the tag that names it is reported
		}
	}
	return raw
}
