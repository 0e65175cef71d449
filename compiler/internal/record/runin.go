package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// A RunIn is a name that opens a paragraph, as in "***Bite.*** The jaws close".
type RunIn struct {
	Name dialect.Part
	// Text is where the words after it start.
	Text int
	// Reopen has the marks of emphasis that stay open past the name.
	Reopen string
	// marks is how many open its emphasis.
	marks int
	// stop is the '.' or ':' after the name, '-' for a dash, or 0.
	stop byte
	// item says that it starts a list's item, and heading that it is a heading of its own.
	item, heading bool
	// wrapped says that the line before it stops short of a sentence's end.
	wrapped bool
}

// IsHeading reports whether the name has a heading to itself.
func (r *RunIn) IsHeading() bool { return r.heading }

func (r *RunIn) bold() bool { return r.marks >= 2 }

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

// ReadRunIn returns the name that opens a line, or nil.
func ReadRunIn(doc *dialect.Document, block dialect.Block) *RunIn {
	if block.Kind == dialect.BlockHeading {
		name := doc.Part(block.Content)
		name.Text = strings.TrimRight(name.Text, ".:")
		return &RunIn{Name: name, Text: HeadingEnd(doc, block), heading: true}
	}
	line := doc.Slice(block.Content)
	line = line[:min(len(line), 2*maxRunInBytes)]
	r := cmp.Or(markedRunIn(line), taggedRunIn(line))
	last := letters.Last(strings.TrimRight(doc.Text[:block.Span.Start], " \t\n"))
	wrapped := block.Continues && (unicode.IsLetter(last) || last == ',')
	if r == nil {
		r = plainRunIn(line)
	}
	if r == nil || r.Name.Text == "" || len(r.Name.Text) > maxRunInBytes || unicode.IsLower(letters.First(r.Name.Text)) {
		return nil
	}
	r.Name.Span.Start, r.Name.Span.End = r.Name.Span.Start+block.Content.Start, r.Name.Span.End+block.Content.Start
	r.Text, r.item, r.wrapped = r.Text+block.Content.Start, block.Item, wrapped
	return r
}

func markedRunIn(line string) *RunIn {
	match := markedName.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	opened, name, at := match[1], dialect.Plain(match[2]), len(match[0])
	r := &RunIn{marks: len(opened), Name: dialect.Part{Span: dsl.Span{Start: len(opened), End: at}}}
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
	r.Name.Text, r.Reopen, r.Text = strings.TrimSpace(name), opened, at
	return r
}

// taggedRunIn reads a name whose emphasis is HTML's.
func taggedRunIn(line string) *RunIn {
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
	if r == nil || r.Text < len(marked) {
		return nil
	}
	r.Name.Span, r.Text = dsl.Span{Start: at[2], End: at[3]}, r.Text-len(marked)+at[1]
	return r
}

// plainRunIn takes a first sentence for a name if its words start with capitals.
func plainRunIn(line string) *RunIn {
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
	return &RunIn{Name: dialect.Part{Span: dsl.Span{End: end}, Text: dialect.Plain(match[1])}, stop: match[2][0], Text: end + 1}
}

// IsSetLike reports whether a name is set like the first of its group. One that
// is set otherwise is a point within a part: "*Hit:*", "**At will:**".
func (r *RunIn) IsSetLike(first *RunIn) bool {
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

// FirstName picks the name that shows how a group's names are set: the first in
// bold or in a heading or else, under a heading, the first in italics or with no emphasis.
func FirstName(names []*RunIn, headed bool) int {
	first := slices.IndexFunc(names, func(name *RunIn) bool { return name != nil && (name.bold() || name.heading) })
	if first >= 0 && (!names[first].heading || !slices.ContainsFunc(names[:first], isSentence)) {
		return first
	}
	return slices.IndexFunc(names, func(name *RunIn) bool { return isSentence(name) || headed && name != nil && name.stop != 0 })
}

func isSentence(name *RunIn) bool { return name != nil && name.stop == '.' }
