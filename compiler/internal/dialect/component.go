package dialect

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/markdown"
)

// A component of MDX, such as <Tabs>, cannot run. Its tags are left out, and the text between them is kept.
func init() { registerHider("<", 150, (*Document).componentTag) }

var (
	jsxStart     = lazy.Regexp(`^<(/?)([A-Za-z][\w.]*)?[\s/>]`)
	jsxAttribute = lazy.Regexp(`^\s+([\w:-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\{)))?|^\s+(\{)`)
	jsxEnd       = lazy.Regexp(`^\s*/?>`)
	wordInName   = lazy.Regexp(`GM|DM|[A-Z][a-z]+`)
	deepIndent   = lazy.Regexp(`^[ \t]*\n(?:[ \t]*\n)*( {4,})\S`)
)

// A jsxTag is a tag whose attributes may be JavaScript, which scripts has the spans of.
type jsxTag struct {
	dsl.Span
	name    string
	closing bool
	values  map[string]string
	scripts []dsl.Span
}

func (d *Document) jsxTagAt(start int) (tag jsxTag, ok bool) {
	text := d.buffer[:min(start+maxTagBytes, len(d.buffer))]
	match := jsxStart.FindSubmatch(text[start:])
	if match == nil {
		return tag, false
	}
	tag = jsxTag{name: string(match[2]), closing: len(match[1]) > 0, values: map[string]string{}}
	for at := start + len(match[0]) - 1; ; {
		if end := jsxEnd.Find(text[at:]); end != nil {
			tag.Span = dsl.Span{Start: start, End: at + len(end)}
			return tag, true
		}
		attribute := jsxAttribute.FindSubmatch(text[at:])
		if attribute == nil {
			return tag, false
		}
		end, value := at+len(attribute[0]), string(attribute[2])+string(attribute[3])
		if len(attribute[4])+len(attribute[5]) > 0 {
			length := closingBrace(text[end-1:])
			if length == 0 {
				return tag, false
			}
			value, end = strings.NewReplacer(`"`, "", "'", "", ",", ";", "{", "", "}", "").Replace(string(text[end:end-1+length])), end-1+length
			tag.scripts = append(tag.scripts, dsl.Span{Start: at, End: end})
		}
		tag.values[strings.ToLower(string(attribute[1]))], at = value, end
	}
}

func (t jsxTag) asElement() element {
	e := element{name: strings.ToLower(t.name), attributes: map[string]string{}}
	for name, value := range t.values {
		e.attributes[name] = strings.ToLower(value)
	}
	e.addClass(t.values["classname"] + " " + t.values["type"] + " " + strings.Join(wordInName.FindAllString(t.name, -1), " "))
	return e
}

// layoutAttributes are those that are shown, or that say nothing to a reader.
var layoutAttributes = lists.Set(strings.Fields(
	"title label value values default defaultvalue groupid querystring classname style id key")...)

// hasData reports whether a tag has attributes that its component may print, as in <Spell range="Near">.
func (t jsxTag) hasData() bool {
	for name := range t.values {
		if !layoutAttributes[name] {
			return true
		}
	}
	return false
}

func (d *Document) componentTag(start int) int {
	if !d.isMDX {
		return 0
	}
	tag, ok := d.jsxTagAt(start)
	if !ok || !d.isLive(start) {
		return 0
	}
	if why := d.concealmentOf(tag.asElement()); why.conceals() && !tag.closing && (!d.keeps(why) || start >= d.markedUntil) {
		whole, closed := d.elementAt(tag.Span, markdown.Tag{Name: strings.ToLower(tag.name)})
		if !closed && !d.keeps(why) {
			return d.eraseUnclosed(tag.Span, "hidden element", "</"+tag.name+">")
		}
		if d.conceal(whole, why, !bytes.Contains(d.buffer[whole.Start:whole.End], []byte("\n"))); !d.keeps(why) {
			return whole.End
		}
	}
	if tag.name != "" && tag.name[0] >= 'a' { // it is HTML
		for _, script := range tag.scripts {
			copy(d.buffer[script.Start:script.End], bytes.Repeat([]byte(" "), script.End-script.Start))
		}
		return 0
	}
	title := cmp.Or(tag.values["title"], tag.values["label"])
	if title != "" {
		title = "\n**" + markdown.Escape(strings.TrimSpace(title)) + "**\n\n"
	}
	if bytes.HasSuffix(d.buffer[:tag.End], []byte("/>")) {
		d.leftOut(tag.Span, "this <"+tag.name+">", "write out what it shows")
	} else if tag.hasData() {
		d.leftOut(tag.Span, "what this <"+tag.name+"> makes of its attributes", "write out in its text what readers need of them")
	}
	_, line := d.Source.Line(start)
	if len(bytes.TrimSpace(d.buffer[line.Start:start])) == 0 {
		tag.Start = line.Start
	}
	d.erase(tag.Span, title)
	d.unindent(tag.End)
	return tag.End
}

// unindent keeps the lines under a tag from being read as code, which indentation does not make in MDX.
func (d *Document) unindent(at int) {
	match := deepIndent.FindSubmatchIndex(d.buffer[at:])
	if match == nil {
		return
	}
	indent := bytes.Clone(d.buffer[at+match[2] : at+match[3]])
	at += match[2]
	for line := range bytes.Lines(d.buffer[at:]) {
		words := bytes.TrimSpace(line)
		if len(words) > 0 && (!bytes.HasPrefix(line, indent) || jsxStart.Match(words) && (words[1] == '/' || words[1] < 'a')) {
			return
		} else if len(words) > 0 {
			d.erase(dsl.Span{Start: at, End: at + len(indent)}, "")
		}
		at += len(line)
	}
}
