package dialect

import (
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

func init() { registerStyle("<", 400, (*Document).tag) }

var (
	tagStart = lazy.Regexp(`^<[A-Za-z/!?]`)
	// wholeTag is CommonMark's grammar of a tag.
	wholeTag = lazy.Regexp(`^</?[A-Za-z][A-Za-z0-9-]*` +
		`(?:\s+[A-Za-z_:][\w:.-]*(?:\s*=\s*(?:[^\s"'=<>\x60]+|'[^']*'|"[^"]*"))?)*\s*/?>`)
	closingTag = lazy.Regexp(`</([A-Za-z][A-Za-z0-9]*)\s*>`)
	addressIn  = lazy.Regexp(`(?i)\s(?:src|href)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`)
	absolute   = lazy.Regexp(`^(?:[A-Za-z][A-Za-z0-9+.-]*:|//)`)
	// Of the elements that are not allowed, these are HTML and not a writer's words.
	silentElements = strings.Fields("body button col colgroup form head html label link meta nobr source")
	activeElements = strings.Fields("audio base embed iframe input object script style svg video")
	// These need no closing tag.
	openElements = strings.Fields("dd dt li p td th tr")
)

// maxTagBytes bounds the search for the end of a tag that runs over lines.
const maxTagBytes = 4000

// A tagNode stands where an allowed tag does.
type tagNode struct {
	ast.String
	dsl.Span
	block bool
}

// tag keeps what the allow-list leaves of HTML, and escapes what only looks like it.
func (d *Document) tag(at cursor) ast.Node {
	if !tagStart.MatchString(at.rest) {
		return nil
	}
	written := wholeTag.FindString(d.Text[at.start:min(at.blockEnd(), at.start+max(len(at.rest), maxTagBytes))])
	tag, isTag := markdown.ReadTag(written)
	allowed, isAllowed := tag.Allowed()
	active := slices.Contains(activeElements, tag.Name)
	if !isTag || !isAllowed && !active && !slices.Contains(silentElements, tag.Name) || !d.meantAsTag(tag, written, at.start) {
		d.lower(at.span(1), `\<`)
		at.skip(1)
		return ast.NewString([]byte("<"))
	}
	span := at.span(len(written))
	at.skip(len(written))
	d.anchor(tag.Get("id"), span)
	switch {
	case !isAllowed:
		if active && !tag.Closing {
			d.leftOut(span, "this <"+tag.Name+">", "take it out, or put it in backticks to show it")
		}
		d.hide(span, "")
		return ast.NewString(nil)
	case allowed.Block():
		if tag.Name == "details" {
			d.noteFold(span, tag.Closing)
		}
		d.hide(span, allowed.String())
	default:
		if tag.Name == "a" {
			d.anchor(tag.Get("name"), span)
		}
		d.lowerInline(span, allowed)
	}
	alone := allowed.Void() && at.block.FirstChild() == nil && strings.TrimSpace(at.rest) == written
	return &tagNode{Span: span, block: allowed.Block() || alone}
}

// meantAsTag tells <b>words</b> from a placeholder such as <time>, which nothing closes.
func (d *Document) meantAsTag(tag markdown.Tag, written string, at int) bool {
	if tag.Closing || tag.Void() || len(tag.Attrs) > 0 || strings.HasSuffix(written, "/>") {
		return true
	}
	if d.closings == nil {
		d.closings = map[string]int{}
		for _, match := range closingTag.FindAllStringSubmatchIndex(d.Text, -1) {
			name := strings.ToLower(d.Text[match[2]:match[3]])
			d.closings[name], d.closings[""] = match[0], match[0]
		}
	}
	return d.closings[tag.Name] > at || slices.Contains(openElements, tag.Name) && d.closings[""] > at
}

const styleTags = `(?:\s*</?(?i:b|strong|i|em|u|small|span|font)(?:\s[^<>]*)?>)*`

var inStyleTags = lazy.Regexp(`^` + styleTags + `([^<]*[^<\s\\])` + styleTags + `\s*$`)

// withinTags returns a part of a line without the tags around it. They need not pair up, as in "<em>Action · Near</em>".
func (d *Document) withinTags(part dsl.Span) dsl.Span {
	if text := d.Slice(part); strings.Contains(text, "<") {
		if at := inStyleTags.FindStringSubmatchIndex(text); at != nil {
			return dsl.Span{Start: part.Start + at[2], End: part.Start + at[3]}
		}
	}
	return part
}

// lowerInline marks an address within the book as it would that of a Markdown link or image.
func (d *Document) lowerInline(span dsl.Span, tag markdown.Tag) {
	key, kind := "href", MarkAddress
	if tag.Name == "img" {
		key, kind = "src", MarkImage
	}
	match := addressIn.FindStringSubmatchIndex(d.Slice(span))
	if address := tag.Get(key); match == nil || address == "" || absolute.MatchString(address) && !strings.HasPrefix(address, "rule:") {
		d.lower(span, tag.String())
		return
	}
	quoting := 1 + slices.IndexFunc([]int{match[2], match[4], match[6]}, func(start int) bool { return start >= 0 })
	address := d.trim(group(match, quoting, span.Start), "")
	if strings.ContainsAny(d.Slice(address), "\"<>\n") { // it may be copied as it is, and these would break the tag
		d.lower(span, tag.String())
		return
	}
	before, rest, _ := strings.Cut(tag.String(), " "+key+`="`)
	_, after, _ := strings.Cut(rest, `"`)
	d.lower(dsl.Span{Start: span.Start, End: address.Start}, before+" "+key+`="`)
	d.Marks = append(d.Marks, Mark{Kind: kind, Span: address, Text: html.UnescapeString(d.Slice(address)), Lenient: true})
	d.lower(dsl.Span{Start: address.End, End: span.End}, `"`+after)
}

var (
	spaceAfterTag = lazy.Regexp(`^[ \t]*(?:\n[ \t>]*)?`)
	textBelow     = lazy.Regexp(`^[ \t]*\n[ \t>]*[^\s>]`)
)

// setTagsApart puts blank lines between the tags of blocks and the Markdown
// beside them, which CommonMark would take for more HTML. It reports whether
// the paragraph has such tags.
func (d *Document) setTagsApart(paragraph ast.Node) bool {
	var last *tagNode
	marked := false // whether Markdown has come since
	for node := paragraph.FirstChild(); node != nil; node = node.NextSibling() {
		tag, isTag := node.(*tagNode)
		words, isText := node.(*ast.Text)
		switch {
		case isTag && tag.block:
			if marked {
				d.insert(tag.Start, newParagraph(paragraph))
			}
			last, marked = tag, false
		case last != nil && !marked && !isTag && (!isText || strings.ContainsAny(string(words.Value(d.buffer)), `*_~\`)):
			d.lower(dsl.Span{Start: last.End, End: last.End + len(spaceAfterTag.FindString(d.Source.Text[last.End:]))}, newParagraph(paragraph))
			marked = true
		}
	}
	if last != nil && !marked {
		if end := max(last.End, d.trim(extent(paragraph), "").End); textBelow.MatchString(d.Source.Text[end:]) {
			d.insert(end, newLine(paragraph))
		}
	}
	return last != nil
}
