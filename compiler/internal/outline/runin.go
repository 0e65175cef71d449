package outline

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// A runIn is a name that opens a paragraph, as in "***Bite.*** The jaws close".
type runIn struct {
	name dialect.Part
	// text is where the words after it start.
	text int
	// marks is how many open its emphasis, and reopen has those that stay open past the name.
	marks  int
	reopen string
	// stop is the '.' or ':' after the name, '-' for a dash, or 0.
	stop byte
	// item says that it starts a list's item, and heading that it is a heading of its own.
	item, heading bool
	// wrapped says that the line before it stops short of a sentence's end.
	wrapped bool
}

func (r *runIn) bold() bool { return r.marks >= 2 }

const maxRunInBytes = 120

var (
	// A name may hold emphasis of its own within brackets.
	markedName = lazy.Regexp(`^([*_]{1,3})((?:[^*_(\\]|\\.|\([^()]*\))+)`)
	taggedName = lazy.Regexp(`^(?i)(?:<(?:b|i|strong|em)>)+([^<]+)(?:</(?:b|i|strong|em)>)+`)
	plainName  = lazy.Regexp(`^(\p{Lu}[^.:!?*_(]{0,60}(?:\([^()]*\))?)([.:])\s+\S`)
	nameRemark = lazy.Regexp(`^\s*[*_]*\([^()]{1,80}\)[*_]*`)
	nameStop   = lazy.Regexp(`^(?:\s*([.:])|\s+[-–—]+\s|\s*—)`)
	smallWord  = lazy.Regexp(`^(?:\p{Lu}|\PL|\pL{1,4}$)`)
)

// readRunIn returns the name that opens a line, or nil.
func readRunIn(doc *dialect.Document, block dialect.Block) *runIn {
	if block.Kind == dialect.BlockHeading {
		name := doc.Part(block.Content)
		name.Text = strings.TrimRight(name.Text, ".:")
		return &runIn{name: name, text: endOfHeading(doc, block), heading: true}
	}
	line := doc.Slice(block.Content)
	line = line[:min(len(line), 2*maxRunInBytes)]
	r := cmp.Or(markedRunIn(line), taggedRunIn(line))
	last := letters.Last(strings.TrimRight(doc.Text[:block.Span.Start], " \t\n"))
	wrapped := block.Continues && (unicode.IsLetter(last) || last == ',')
	if r == nil {
		r = plainRunIn(line)
	}
	if r == nil || r.name.Text == "" || len(r.name.Text) > maxRunInBytes || unicode.IsLower(letters.First(r.name.Text)) {
		return nil
	}
	r.name.Span.Start, r.name.Span.End = r.name.Span.Start+block.Content.Start, r.name.Span.End+block.Content.Start
	r.text, r.item, r.wrapped = r.text+block.Content.Start, block.Item, wrapped
	return r
}

func markedRunIn(line string) *runIn {
	match := markedName.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	opened, name, at := match[1], dialect.Plain(match[2]), len(match[0])
	r := &runIn{marks: len(opened), name: dialect.Part{Span: dsl.Span{Start: len(opened), End: at}}}
	closeMarks := func() {
		for ; opened != "" && at < len(line) && line[at] == opened[len(opened)-1]; at++ {
			opened = opened[:len(opened)-1]
		}
	}
	if closeMarks(); len(opened) == r.marks {
		return nil
	}
	if last := len(name) - 1; last > 0 && (name[last] == '.' || name[last] == ':') {
		name, r.stop = name[:last], name[last]
	} else if remark := nameRemark.FindString(line[at:]); remark != "" && nameStop.MatchString(line[at+len(remark):]) && opened == "" {
		name, at = name+" "+dialect.Plain(remark), at+len(remark)
	}
	if stop := nameStop.FindStringSubmatch(line[at:]); stop != nil {
		r.stop, at = (stop[1] + "-")[0], at+len(stop[0])
		closeMarks()
	}
	next := letters.First(strings.TrimLeft(line[at:], " \t*_["))
	if r.stop == 0 && !strings.HasSuffix(name, "!") && next != utf8.RuneError && !unicode.IsUpper(next) {
		return nil // "**Goats** are stubborn"
	}
	r.name.Text, r.reopen, r.text = strings.TrimSpace(name), opened, at
	return r
}

// taggedRunIn reads a name whose emphasis is HTML's.
func taggedRunIn(line string) *runIn {
	at := taggedName.FindStringSubmatchIndex(line)
	if at == nil {
		return nil
	}
	marks := 0
	for _, tag := range strings.SplitAfter(strings.ToLower(line[:at[2]]), ">") {
		marks += map[string]int{"<b>": 2, "<strong>": 2, "<i>": 1, "<em>": 1}[tag]
	}
	stars := strings.Repeat("*", min(marks, 3))
	marked := stars + line[at[2]:at[3]] + stars
	r := markedRunIn(marked + line[at[1]:])
	if r == nil || r.text < len(marked) {
		return nil
	}
	r.name.Span, r.text = dsl.Span{Start: at[2], End: at[3]}, r.text-len(marked)+at[1]
	return r
}

// plainRunIn takes a first sentence for a name if its words start with capitals.
func plainRunIn(line string) *runIn {
	match := plainName.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	title, _, _ := strings.Cut(match[1], "(")
	words := strings.Fields(title)
	for i, word := range words {
		if !smallWord.MatchString(word) || i == len(words)-1 && unicode.IsLower(letters.First(word)) {
			return nil
		}
	}
	end := len(match[1])
	return &runIn{name: dialect.Part{Span: dsl.Span{End: end}, Text: dialect.Plain(match[1])}, stop: match[2][0], text: end + 1}
}

// matches reports whether a name is set like the first of its group. One that
// is set otherwise is a point within a part: "*Hit:*", "**At will:**".
func (r *runIn) matches(first *runIn) bool {
	switch {
	case r.heading || first.heading:
		return r.heading && first.heading
	case r.item && !first.item:
		return false
	case r.wrapped:
		return r.bold() && r.marks == first.marks && r.stop == first.stop && r.stop != 0
	case !r.bold() || !first.bold():
		return r.marks == first.marks && (r.stop == ':') == (first.stop == ':') && r.stop != 0
	case r.stop == '.' || r.stop == first.stop:
		return true
	}
	return r.marks == first.marks && (r.marks == 3 || r.stop != ':')
}

func endOfHeading(doc *dialect.Document, block dialect.Block) int {
	if !block.Underlined {
		return block.Span.End
	}
	_, underline := doc.Source.Line(block.Span.End)
	return min(underline.End+1, len(doc.Text))
}
