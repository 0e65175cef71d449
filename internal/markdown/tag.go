package markdown

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// The allow-list: the elements that a text may hold.
var (
	inlineElements = set("a abbr b bdi br cite code del dfn em i img ins kbd mark q rp rt ruby s samp small span strong sub sup u var wbr")
	blockElements  = set("aside blockquote caption dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre summary " +
		"table tbody td tfoot th thead tr ul")
	voidElements = set("br hr img wbr")
	// standIns has what is written for an element that is obsolete, or belongs to the page.
	standIns = map[string]string{
		"center": "div", "section": "div", "article": "div", "header": "div", "footer": "div", "main": "div", "nav": "div",
		"address": "div", "font": "span", "big": "span", "time": "span", "picture": "span", "strike": "s", "tt": "code",
	}
)

// policy has the attributes that those elements may have.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	elements := slices.AppendSeq(slices.Collect(maps.Keys(inlineElements)), maps.Keys(blockElements))
	p := bluemonday.NewPolicy()
	p.AllowNoAttrs().OnElements(elements...)
	p.AllowAttrs("title").Globally()
	p.AllowAttrs("lang").Matching(regexp.MustCompile(`^[A-Za-z]{2,3}(-\w+)*$`)).Globally()
	p.AllowAttrs("dir").Matching(bluemonday.Direction).Globally()
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("img")
	p.AllowAttrs("align").Matching(regexp.MustCompile(`^(left|right)$`)).OnElements("img")
	p.AllowAttrs("colspan", "rowspan").Matching(regexp.MustCompile(`^\d{1,3}$`)).OnElements("td", "th")
	p.AllowAttrs("scope").Matching(regexp.MustCompile(`^(row|col)(group)?$`)).OnElements("th")
	p.AllowAttrs("align").Matching(regexp.MustCompile(`^(center|right)$`)).OnElements("div", "p", "td", "th")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("type").Matching(regexp.MustCompile(`^[aAiI1]$`)).OnElements("ol")
	p.AllowAttrs("open").Matching(regexp.MustCompile(`^(open|true)?$`)).OnElements("details")
	p.AllowAttrs("data-callout").Matching(regexp.MustCompile(`^[\pL\pN_-]+$`)).OnElements("aside", "details")
	p.AllowURLSchemes("https", "http", "mailto", "tel", "rule")
	p.AllowRelativeURLs(true)
	p.AllowDataURIImages()
	p.RequireNoFollowOnLinks(false)
	return p
})

// switches are the attributes that need no value. Any other bare word makes a
// tag a writer's placeholder, as in <a creature>.
var switches = set("allowfullscreen async autoplay checked controls defer disabled hidden loop markdown muted nowrap open " +
	"readonly required reversed selected")

func set(words string) map[string]bool { return lists.Set(strings.Fields(words)...) }

// A Tag is one tag of HTML. Its names are in lower case, and its values unescaped.
type Tag struct {
	Name    string
	Closing bool
	Attrs   []html.Attribute
}

// ReadTag reads a tag as it is written, allowed or not.
func ReadTag(written string) (Tag, bool) {
	tag, ok := readTag(written)
	return tag, ok && !slices.ContainsFunc(tag.Attrs, func(a html.Attribute) bool {
		return a.Val == "" && !switches[a.Key] && !strings.Contains(written, "=")
	})
}

func readTag(written string) (Tag, bool) {
	tokens := html.NewTokenizer(strings.NewReader(written))
	kind := tokens.Next()
	token := tokens.Token()
	return Tag{token.Data, kind == html.EndTagToken, token.Attr},
		kind == html.StartTagToken || kind == html.SelfClosingTagToken || kind == html.EndTagToken
}

var floated = lazy.Regexp(`\bfloat *: *(left|right)`)

// Allowed returns what the allow-list leaves of a tag, if anything.
func (t Tag) Allowed() (Tag, bool) {
	if t.Name == "center" && !t.Closing {
		t.Attrs = []html.Attribute{{Key: "align", Val: "center"}}
	}
	if standIn, ok := standIns[t.Name]; ok {
		t.Name = standIn
	}
	if len(t.Attrs) == 0 {
		return t, inlineElements[t.Name] || blockElements[t.Name]
	}
	t.Attrs = slices.Clone(t.Attrs)
	for i, a := range t.Attrs {
		if a.Key == "src" || a.Key == "href" { // browsers take spaces in an address, and bluemonday does not
			t.Attrs[i].Val = strings.ReplaceAll(strings.TrimSpace(a.Val), " ", "%20")
		} else if t.Name == "img" && a.Key == "style" && t.Get("align") == "" {
			if side := floated.FindStringSubmatch(a.Val); side != nil {
				t.Attrs[i] = html.Attribute{Key: "align", Val: side[1]}
			}
		}
	}
	return readTag(policy().Sanitize(t.String()))
}

// Block reports whether an allowed tag starts a new line.
func (t Tag) Block() bool { return blockElements[t.Name] }

// Void reports whether an allowed tag has no content, and is never closed.
func (t Tag) Void() bool { return voidElements[t.Name] }

// Get returns the value of an attribute, or "".
func (t Tag) Get(key string) string {
	return lists.Find(t.Attrs, func(a html.Attribute) bool { return a.Key == key }).Val
}

// A bar would end a table's cell, and a new line a quotation.
var valueEscaper = strings.NewReplacer("&", "&amp;", `"`, "&quot;", "<", "&lt;", ">", "&gt;", "|", "&#124;", "\n", " ")

// String writes the tag on one line.
func (t Tag) String() string {
	if t.Closing {
		return "</" + t.Name + ">"
	}
	var written strings.Builder
	written.WriteString("<" + t.Name)
	for _, a := range t.Attrs {
		written.WriteString(" " + a.Key + `="` + valueEscaper.Replace(a.Val) + `"`)
	}
	return written.String() + ">"
}
