// Package txt reads a plain-text manuscript: its paragraphs, its lists, and
// its tables, whether tabs or pipes part their cells.
package txt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

type reader struct {
	document.Manuscript
	lines []string
	// spaced says that blank lines part the paragraphs, so that lines with none
	// between them belong together.
	spaced bool
	// width is where the text was wrapped, or 0 if each paragraph is one line.
	width int
	// indents has the indentation of each list that is open.
	indents []int
}

var (
	markedHeading = lazy.Regexp(`^(#{1,6}) +(\S.*)`)
	ruleLine      = lazy.Regexp(`^(?:[-_*=─━—] ?){3,}$`)
	lineEnds      = strings.NewReplacer("\f", " ", "\v", "\n", "\u2028", "\n", "\u2029", "\n", "\u0085", "\n")
)

// Read reads text whose lines end in "\n". It marks only those headings that
// the text marks, with "#" or by underlining.
func Read(text string) *document.Manuscript {
	r := &reader{lines: strings.Split(lineEnds.Replace(text), "\n")}
	r.measure()
	for at := 0; at < len(r.lines); {
		at = r.block(at)
	}
	return &r.Manuscript
}

// line returns a line without the space around it, and "" outside the text.
func (r *reader) line(at int) string {
	if at < 0 || at >= len(r.lines) {
		return ""
	}
	return strings.TrimSpace(r.lines[at])
}

// measure finds how the text lays out its paragraphs.
func (r *reader) measure() {
	const widestWrap = 132
	var filled, gaps, widest, tooWide, continued int
	for at := range r.lines {
		line := r.line(at)
		if line == "" || strings.ContainsAny(line, "\t|") {
			continue
		}
		filled++
		length := utf8.RuneCountInString(line)
		if length > widestWrap {
			tooWide++
		} else {
			widest = max(widest, length)
		}
		if r.line(at-1) == "" {
			gaps++
		} else if unicode.IsLower(letters.First(line)) {
			continued++
		}
	}
	if continued*10 > filled && tooWide*50 <= filled && widest >= 40 {
		r.width = widest
	}
	r.spaced = gaps*3 > filled || r.width > 0
}

// block reads the block that starts at a line, and returns the line after it.
func (r *reader) block(at int) int {
	line := r.line(at)
	if line == "" {
		return at + 1
	}
	if next := r.pipeTable(at); next > at {
		return next
	}
	if next := r.tabTable(at); next > at {
		return next
	}
	block, next := document.Block{Line: at + 1}, at+1
	marker, length := document.TypedMarker(line)
	switch marked, under := markedHeading.FindStringSubmatch(line), r.line(at+1); {
	case ruleLine.MatchString(line):
		block.Shape, line = document.Rule, ""
	case marked != nil:
		block.Shape, block.Level, line = document.Heading, len(marked[1]), marked[2]
	case marker == "" && underlines(under, line):
		block.Shape, block.Level, next = document.Heading, 1+strings.IndexByte("=-", under[0]), at+2
	default:
		if marker != "" {
			block.Marker, block.Depth = marker, r.depth(r.lines[at])
		} else if r.spaced && r.line(at-1) != "" {
			block.Join = document.Broken
		}
		for r.wraps(next) {
			next++
		}
		line = strings.TrimSpace(strings.Join(r.lines[at:next], " "))[length:]
	}
	if marker == "" {
		r.indents = nil
	}
	block.Text = document.Plain(line)
	r.Blocks = append(r.Blocks, block)
	return next
}

func underlines(under, line string) bool {
	spare := len(under) - utf8.RuneCountInString(line)
	return len(under) >= 3 && spare >= -2 && spare <= 2 && (strings.Trim(under, "=") == "" || strings.Trim(under, "-") == "")
}

// wraps reports whether a line is there only because its first word did not fit
// on the one above.
func (r *reader) wraps(at int) bool {
	line := r.line(at)
	if r.width == 0 || line == "" || strings.Contains(line, "\t") || line[0] == '|' {
		return false
	}
	if marker, _ := document.TypedMarker(line); marker != "" && !strings.HasPrefix(line, "·") {
		return false
	}
	word, _, _ := strings.Cut(line, " ")
	return utf8.RuneCountInString(r.lines[at-1]+word) >= r.width*4/5
}

// depth returns how many lists an item is inside, going by its indentation.
func (r *reader) depth(line string) int {
	space := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	indent := len(space) + 3*strings.Count(space, "\t")
	for len(r.indents) > 0 && r.indents[len(r.indents)-1] > indent+1 {
		r.indents = r.indents[:len(r.indents)-1]
	}
	if len(r.indents) == 0 || r.indents[len(r.indents)-1] < indent-1 {
		r.indents = append(r.indents, indent)
	}
	return len(r.indents)
}
