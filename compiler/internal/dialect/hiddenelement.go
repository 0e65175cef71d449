package dialect

import (
	"bytes"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// An element of HTML may be hidden or secret by its attributes, or by the note's own style.
func init() { registerHider("<", 200, (*Document).hiddenElement) }

var (
	openingTag = lazy.Regexp(`^<([A-Za-z][A-Za-z0-9-]*)(\s(?:[^<>"']|"[^"]*"|'[^']*')*|\s[^<>]*)?>`)
	anyTag     = lazy.Regexp(`<(/?[A-Za-z][A-Za-z0-9-]*)(?:\s[^<>]*)?>`)
)

func (d *Document) hiddenElement(start int) int {
	match := openingTag.FindSubmatch(d.buffer[start:min(start+maxTagBytes, len(d.buffer))])
	if match == nil || len(match[2]) == 0 && len(d.styleSheet) == 0 && !d.options.isSecret(string(match[1])) {
		return 0
	}
	tag, isTag := markdown.ReadTag(string(match[0]))
	e := element{name: tag.Name, attributes: map[string]string{}}
	for _, attribute := range tag.Attrs {
		e.attributes[attribute.Key] += " " + strings.ToLower(attribute.Val)
		e.attributes[attribute.Key] = strings.TrimSpace(e.attributes[attribute.Key])
	}
	why := d.concealmentOf(e)
	if !why.conceals() || d.keeps(why) && start < d.markedUntil || !d.isLive(start) {
		return 0
	}
	opener := dsl.Span{Start: start, End: start + len(match[0])}
	allowed, isAllowed := markdown.Tag{Name: tag.Name}.Allowed()
	whole, closed := d.elementAt(opener, tag)
	switch {
	case closed:
	case !isTag || !isAllowed: // a writer's own words, such as <a hidden door>
		return 0
	case !d.keeps(why):
		return d.eraseUnclosed(dsl.Span{Start: start, End: start + 1 + len(tag.Name)}, "hidden element", "</"+tag.Name+">")
	}
	if !d.keeps(why) {
		return d.conceal(whole, why, false)
	}
	d.markSecretElement(opener, whole, allowed, why)
	return opener.End
}

// elementAt returns the whole of the element that a tag opens. One that is never closed takes the rest of the file.
func (d *Document) elementAt(opener dsl.Span, tag markdown.Tag) (whole dsl.Span, closed bool) {
	if tag.Void() || bytes.HasSuffix(d.buffer[:opener.End], []byte("/>")) && !tag.Block() {
		return opener, true
	}
	end := opener.End
	for depth := 1; depth > 0; {
		var match []int
		if !d.unclosed["<"+tag.Name] {
			match = anyTag.FindSubmatchIndex(d.buffer[end:])
		}
		if match == nil {
			d.unclosed["<"+tag.Name] = depth == 1 || depth > maxNesting || d.unclosed["<"+tag.Name]
			return dsl.Span{Start: opener.Start, End: len(d.buffer)}, false
		}
		if name := string(d.buffer[end+match[2] : end+match[3]]); strings.EqualFold(name, tag.Name) {
			depth++
		} else if strings.EqualFold(name, "/"+tag.Name) {
			depth--
		}
		end += match[1]
	}
	return dsl.Span{Start: opener.Start, End: end}, true
}

// markSecretElement marks a secret that is kept. The parts of a table or a list can have nothing around them, so their marks go inside.
func (d *Document) markSecretElement(opener, whole dsl.Span, tag markdown.Tag, why concealment) {
	switch tag.Name {
	case "li", "dt", "dd", "td", "th", "tr", "tbody", "caption", "summary", "figcaption":
		d.insert(opener.End, secretLabel(why.secret))
		d.markedUntil = whole.End
	default:
		d.conceal(whole, why, !tag.Block() && !bytes.Contains(d.buffer[whole.Start:whole.End], []byte("\n\n")))
	}
}
