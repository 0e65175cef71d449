package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A brew is what is known of the Homebrewery's syntax in a document. That tool
// lays out paper, so most of its marks are dropped, and their text kept.
type brew struct {
	// is says that the document was written for it, and style has its CSS.
	is    bool
	style string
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
	brewBreak      = lazy.Regexp(`^\\(?:page|column)(?:break)?(?: *\{[^{}]*\})?$`)
	brewSpace      = lazy.Regexp(`^:+$`)
	brewBlockStart = lazy.Regexp(`^\{\{` + brewTags + `$`)
	brewSpanStart  = lazy.Regexp(`^\{\{` + brewTags + `(?: +|\}\})`)
	brewInjection  = lazy.Regexp(`^\{` + brewTags + `\}`)
	oneBrewTag     = lazy.Regexp(brewTag)
	// brewClass and brewStyle are what the Homebrewery's own snippets use, which no quote starts with.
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

// isFurniture reports whether a block or a span means something only on the Homebrewery's own pages.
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
		d.erase(line, "")
	case len(open) < maxNesting:
		d.brew.open = append(open, brewBlock{opener: line, tags: oneBrewTag.FindAllString(string(start[1]), -1)})
	}
	return true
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

var (
	smallHeading = lazy.Regexp(`^#{4,6} [^·•|]*$`)
	boldTerm     = lazy.Regexp(`^(?:\*\*.+\*\*|__.+__)\s*$`)
)

// brewText notes the headings within blocks, and reads "Term :: definition".
func (d *Document) brewText(line dsl.Span) {
	words := d.buffer[line.Start:line.End]
	if words[0] == '#' {
		for i := range d.brew.open {
			block := &d.brew.open[i]
			block.headings, block.divided = append(block.headings, line.Start), block.divided || !smallHeading.Match(words)
		}
		return
	}
	term, _, defines := bytes.Cut(words, []byte("::"))
	if !defines || !d.brew.is && !boldTerm.Match(term) || bytes.HasSuffix(term, []byte(`\`)) || d.inCode(line.Start+len(term)) {
		return
	}
	marks, colon := dsl.Span{Start: line.Start + len(bytes.TrimRight(term, " \t")), End: line.Start + len(term) + 2}, ": "
	if len(term) == 0 || boldTerm.Match(term) || bytes.HasSuffix(bytes.TrimSpace(term), []byte(":")) {
		colon = " "
	}
	d.lower(marks, colon)
	// What is left reads as a label.
	if blank(d.buffer[marks.Start:marks.End], ' '); len(term) == 0 {
		blank(d.buffer[marks.Start:marks.End], filler)
	} else if !bytes.Contains(term, []byte(":")) {
		d.buffer[marks.Start] = ':'
	}
	// Each definition has a line of its own.
	if _, whole := d.Source.Line(line.Start); whole.Start > 0 && len(term) == 0 {
		d.insert(whole.Start-1, "  ")
	}
	d.insert(line.End, "  ")
}

// brewList returns the {property:value} that starts a text, or "".
func (d *Document) brewList(text string) string {
	match := brewInjection.FindStringSubmatch(text)
	if match == nil || !slices.ContainsFunc(oneBrewTag.FindAllString(match[1], -1), func(tag string) bool {
		return brewStyle.MatchString(tag) || d.brew.is && d.brew.knows(tag)
	}) {
		return ""
	}
	return match[0]
}

// brewSpan reads {{tags words}}, unless it may be a quote of the book, however mistyped.
func (d *Document) brewSpan(at cursor) ast.Node {
	if d.brew.closers[at.start] {
		d.hide(at.span(2), "")
		return at.skip(2)
	}
	start := brewSpanStart.FindStringSubmatch(at.rest)
	if start == nil {
		return nil
	}
	end := closingBraces(at.rest)
	tags := oneBrewTag.FindAllString(start[1], -1)
	if end < 0 || len(tags) == 0 || tags[0] == "table" {
		return nil
	}
	styled := slices.ContainsFunc(tags, brewStyle.MatchString)
	if !styled && !isFurniture(tags) && !strings.Contains(at.rest[2:end], "{{") && quoteEnd.MatchString(at.rest[:end]) {
		return nil
	}
	if !slices.ContainsFunc(tags, d.brew.knows) {
		if !d.brew.is || len(start[0]) > end || strings.HasSuffix(at.rest[:end], ")") {
			return nil
		}
		d.report(at.span(end+2), dsl.Warning, "bad-quote", `this names no value to quote, so "`+start[1]+`" is taken for a style, and left out`,
			"write {{kind/id.field}} or {{table NAME}} for a quote, or give the style a rule in the brew's CSS")
	}
	length := len(start[0])
	if isFurniture(tags) {
		length = end + 2
	} else if length <= end {
		d.brew.closers[at.start+end] = true
	}
	d.hide(at.span(length), "")
	return at.skip(length)
}

// closingBraces finds the "}}" that matches the "{{" with which a line starts, or gives -1.
func closingBraces(line string) int {
	for at, depth := 0, 0; at+1 < len(line); at++ {
		switch line[at : at+2] {
		case "{{":
			depth, at = depth+1, at+1
		case "}}":
			if depth--; depth == 0 {
				return at
			}
			at++
		}
	}
	return -1
}
