package dialect

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() {
	registerLine(`{}\:`, 120, (*Document).brewLine)
	registerLine("#", 800, (*Document).brewHeading)
}

// A brew is what is known of the Homebrewery's syntax in a document. That tool
// lays out paper, so most of its marks are dropped, and their text kept.
type brew struct {
	// is says that the document was written for it, and style has its CSS.
	is    bool
	style string
	// pages counts the breaks so far.
	pages int
	// open has the blocks whose end has not come.
	open []brewBlock
	// boxed has the starts of the headings within notes, which start no section.
	boxed map[int]bool
	// closers has the places of the braces that end the spans begun so far.
	closers map[int]bool
}

type brewBlock struct {
	opener   dsl.Span
	tags     []string
	headings []int
	// divided says that a section or an entry starts within it.
	divided bool
}

// brewTag is a class, an #id, a property:value or an attribute=value.
const brewTag = `#?[\pL\pN_-]+(?:[:=](?:"[^"\n]*"|[\w+*/()#%.-]*))?`

const brewTags = `((?:` + brewTag + `[,;]?)*)`

var (
	brewBreak      = lazy.Regexp(`^\\(?:page|column|newpage)(?:break(?:Num)?)?(?: *\{[^{}]*\})?$`)
	brewSpace      = lazy.Regexp(`^:+$`)
	brewBlockStart = lazy.Regexp(`^\{\{` + brewTags + `$`)
	brewSpanStart  = lazy.Regexp(`^\{\{` + brewTags + `(?: +|\}\})`)
	brewInjection  = lazy.Regexp(`^\{` + brewTags + `\}`)
	oneBrewTag     = lazy.Regexp(brewTag)
	// brewClass and brewStyle match the classes and styles of the Homebrewery's own snippets. No {{quote}} of the book starts so.
	brewClass = lazy.Regexp(`^(?:artist|attribution|banner|bonus|classTable|decoration|descriptive|footnote|frame|index|license|` +
		`logo|monster|note|pageNumber|quote|runeTable|spellList|toc|watermark|wide|(?:front|back|inside|part)Cover|(?:skip|reset)Counting|` +
		`(?:watercolor|imageMask|homebrewery|tocDepth)\w*|(?:fa|df|ei|gi)[srb]?(?:-[\w-]+)?)$`)
	brewStyle = lazy.Regexp(`^(?:-{1,2}[\w-]+|(?:background|border|column|font|margin|mask|padding|text|transform)(?:-[a-z-]+)?|` +
		`(?:m(?:in|ax)-|line-)?(?:width|height)|bottom|clear|color|display|filter|float|left|opacity|position|right|top|` +
		`letter-spacing|mix-blend-mode|shape-outside|vertical-align|z-index):.`)
	quoteEnd = lazy.Regexp(`\.[\pL_][\pL\pN_ ]*$`)
)

// IsBrew reports whether a text was written for the Homebrewery.
func IsBrew(text string) bool {
	opened := false
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, `\`) && brewBreak.MatchString(line), line == "}}" && opened:
			return true
		case strings.HasPrefix(line, "{{"):
			opened = opened || brewBlockStart.MatchString(line)
		}
	}
	return strings.HasPrefix(text, "```metadata")
}

// isFurniture reports whether a block or a span is a page number, a footer or a list of contents, which a rulebook makes itself.
func isFurniture(tags []string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains([]string{"pageNumber", "footnote", "toc"}, tag) })
}

// knows reports whether a tag shows that braces are the Homebrewery's.
func (b *brew) knows(tag string) bool {
	return brewClass.MatchString(tag) || brewStyle.MatchString(tag) || b.is && tag[0] == '#' || strings.Contains(b.style, "."+tag)
}

// brewLine reads a break, a space, or the start or end of a block.
func (d *Document) brewLine(line dsl.Span) bool {
	words, open := d.buffer[line.Start:line.End], d.brew.open
	start := brewBlockStart.FindSubmatch(words)
	ends := string(words) == "}}" && len(open) > 0
	if start == nil && !ends && !brewBreak.Match(words) && !brewSpace.Match(words) || d.inCode(line.Start) {
		return false
	}
	switch {
	case ends:
		d.brew.open = open[:len(open)-1]
		d.endBrewBlock(open[len(open)-1], line)
	case start == nil:
		if bytes.HasPrefix(words, []byte(`\page`)) {
			d.startPage(line.End)
		}
		d.erase(line, "")
	case len(open) < maxNesting:
		d.brew.open = append(open, brewBlock{opener: line, tags: oneBrewTag.FindAllString(string(start[1]), -1)})
	}
	return true
}

// startPage gives the text after a break the anchor by which GM Binder and the Homebrewery link to its page: p2, p3 and so on.
func (d *Document) startPage(at int) {
	if d.brew.pages++; d.brew.pages == 1 {
		d.anchor("p1", dsl.Span{})
	}
	const lookAhead = 200
	next := d.buffer[at:min(at+lookAhead, len(d.buffer))]
	at += max(bytes.IndexFunc(next, func(r rune) bool { return !isBlank(r) }), 0)
	d.anchor("p"+strconv.Itoa(d.brew.pages+1), dsl.Span{Start: at, End: at})
}

func (d *Document) endBrewBlock(block brewBlock, closer dsl.Span) {
	d.anchor(idIn("{"+strings.Join(block.tags, ",")), block.opener)
	box := slices.IndexFunc(block.tags, func(tag string) bool { return tag == "note" || tag == "descriptive" || tag == "quote" })
	switch {
	case isFurniture(block.tags):
		d.erase(dsl.Span{Start: block.opener.Start, End: closer.End}, "")
	case box >= 0 && !block.divided:
		d.erase(block.opener, "\n"+`<aside data-callout="`+block.tags[box]+`">`+"\n")
		d.erase(closer, "\n</aside>\n")
		for _, heading := range block.headings {
			d.brew.boxed[heading] = true
		}
	default:
		d.erase(block.opener, "")
		d.erase(closer, "")
	}
}

var smallHeading = lazy.Regexp(`^#{4,6} [^·•|]*$`)

// brewHeading notes a heading within blocks.
func (d *Document) brewHeading(line dsl.Span) bool {
	small := len(d.brew.open) > 0 && smallHeading.Match(d.buffer[line.Start:line.End])
	for i := range d.brew.open {
		block := &d.brew.open[i]
		block.headings, block.divided = append(block.headings, line.Start), block.divided || !small
	}
	return true
}
