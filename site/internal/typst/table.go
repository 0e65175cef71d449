package typst

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/site/internal/dom"
)

const (
	// widestSpan is the most columns that a cell is taken to mean. More is a way to say "all".
	widestSpan = 20
	// tallCell is how many characters a cell may have and still be sure to fit a page.
	tallCell = 400
	// earlyBytes is more of book.typ than a chapter's first column holds.
	earlyBytes = 6000
)

// A grid is a table's cells in their places.
type grid struct {
	rows [][]cell
	// words and lines have the width in ems of each column's longest word and longest line, and totals that of all its lines.
	words, lines, totals []float64
}

// A cell with no node is covered by another, or else fills a short row.
type cell struct {
	node          *html.Node
	across, down  int
	covered, tied bool // tied: covered from the row above
}

// table defines a table in front of the block that holds it, since one too wide
// for its column is set after that block, across the page.
func (w *writer) table(n *html.Node) string {
	g, caption := newGrid(n), ""
	if first := dom.FirstElement(n); dom.Is(first, "caption") {
		caption = w.content(first)
	}
	var header, bands []string
	for _, band := range g.bands() {
		switch cells := w.cells(band, len(g.words)); {
		case bands != nil || !isHeader(band):
			bands = append(bands, array(cells))
		case slices.ContainsFunc(slices.Concat(band...), func(c cell) bool { return c.node != nil && c.node.FirstChild != nil }):
			header = append(header, cells...)
		}
	}
	if len(g.words) == 0 {
		return paragraph("#" + orNone(caption))
	}
	w.numbered++
	name := fmt.Sprintf("table-%d", w.numbered)
	mayFloat := !w.isDeck && dom.Enclosing(n, "td", "th", "li") == nil
	fmt.Fprintf(&w.before, "#let %s = (\n  label: <%[1]s>, title: [%s], caption: %s, may-float: %t, is-early: %t,\n",
		name, escape(w.passage.Title), orNone(caption), mayFloat, w.out.Len()-w.chapterStart < earlyBytes)
	fmt.Fprintf(&w.before, "  size: %s, words: %s, lines: %s,\n", sizeArgument(n), ems(g.words), ems(g.lines))
	fmt.Fprintf(&w.before, "  header: %s,\n  rows: (\n", array(header))
	for _, band := range bands {
		w.before.WriteString("    " + band + ",\n")
	}
	w.before.WriteString("  ),\n)\n")
	if w.isDeck {
		return paragraph("#deck-table(" + name + ")")
	}
	w.after.WriteString("#wide-table(" + name + ")\n")
	return paragraph("#column-table(" + name + ")")
}

func orNone(value string) string {
	if value == "" {
		return "none"
	}
	return value
}

func ems(widths []float64) string {
	values := make([]string, len(widths))
	for i, width := range widths {
		values[i] = strconv.FormatFloat(width, 'f', 1, 64)
	}
	return array(values)
}

func (w *writer) cells(band [][]cell, columns int) (cells []string) {
	for _, row := range band {
		for _, c := range append(row, make([]cell, columns-len(row))...) {
			if c.node != nil {
				cells = append(cells, w.cell(c))
			} else if !c.covered {
				cells = append(cells, "[]")
			}
		}
	}
	return cells
}

func (w *writer) cell(c cell) string {
	var arguments []string
	if c.across > 1 || c.down > 1 {
		arguments = append(arguments, fmt.Sprintf("colspan: %d, rowspan: %d", c.across, c.down))
	}
	if side := alignment(c.node); side != "" {
		arguments = append(arguments, "align: "+side)
	}
	if size, known := sizeOf(c.node); c.down > 1 || !known || size > tallCell {
		arguments = append(arguments, "breakable: true")
	}
	content := w.content(c.node)
	if c.node.Data == "th" && !isHeader([][]cell{rowOf(c.node.Parent)}) {
		content = "[#strong" + content + "]"
	}
	if arguments == nil {
		return content
	}
	return "table.cell(" + strings.Join(arguments, ", ") + ")" + content
}

// isHeader reports whether all that some rows say is in header cells.
func isHeader(rows [][]cell) bool {
	return !slices.ContainsFunc(slices.Concat(rows...), func(c cell) bool { return dom.Is(c.node, "td") && c.node.FirstChild != nil })
}

func rowOf(tr *html.Node) (row []cell) {
	for n := range tr.ChildNodes() {
		if dom.Is(n, "td", "th") {
			row = append(row, cell{node: n, across: span(n, "colspan"), down: span(n, "rowspan")})
		}
	}
	return row
}

func span(n *html.Node, key string) int {
	count, _ := strconv.Atoi(dom.Attribute(n, key))
	return max(count, 1)
}

// newGrid shortens the spans that would overlap or leave the table, which Typst refuses.
func newGrid(table *html.Node) *grid {
	var written [][]cell
	longest := 1
	for group := range table.ChildNodes() {
		for tr := range group.ChildNodes() {
			if dom.Is(tr, "tr") {
				written = append(written, rowOf(tr))
				longest = max(longest, len(written[len(written)-1]))
			}
		}
	}
	g := &grid{rows: make([][]cell, len(written))}
	for y, row := range written {
		x := 0
		for _, c := range row {
			for g.at(x, y).covered {
				x++
			}
			if c.across > widestSpan {
				c.across = max(1, longest-x)
			}
			g.put(c, x, y)
			x++
		}
	}
	for x, total := range g.totals { // one long cell does not make a column wide
		g.lines[x] = min(g.lines[x], 4+1.5*total/float64(len(g.rows)))
	}
	return g
}

func (g *grid) at(x, y int) *cell {
	for len(g.rows[y]) <= x {
		g.rows[y] = append(g.rows[y], cell{})
	}
	for len(g.words) <= x {
		g.words, g.lines, g.totals = append(g.words, 0), append(g.lines, 0), append(g.totals, 0)
	}
	return &g.rows[y][x]
}

func (g *grid) put(c cell, x, y int) {
	across := 1
	for across < c.across && !g.at(x+across, y).covered {
		across++
	}
	c.across, c.down = across, min(c.down, len(g.rows)-y)
	for down := range c.down {
		for along := range c.across {
			*g.at(x+along, y+down) = cell{covered: true, tied: down > 0}
		}
	}
	*g.at(x, y) = c
	text := dom.Text(c.node)
	line, word := widthOf(text), 0.0
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || isWide(r) }) {
		word = max(word, widthOf(part))
	}
	if c.node.Data == "th" { // which may well take two lines
		line, word = line*0.6, word*1.08
	}
	for n := range c.node.Descendants() {
		if dom.Is(n, "img") {
			line, word = line+pictureWidth, max(word, pictureWidth)
		} else if dom.HasClass(n, "ref") {
			line += pageWidth
		}
	}
	for along := range c.across {
		g.words[x+along] = max(g.words[x+along], word/float64(c.across))
		g.lines[x+along] = max(g.lines[x+along], line/float64(c.across))
		g.totals[x+along] += line / float64(c.across)
	}
}

// What a picture and a link's page are taken to need, in ems.
const (
	pictureWidth = 4
	pageWidth    = 2.5
)

// bands groups the rows that cells tie together.
func (g *grid) bands() (bands [][][]cell) {
	for _, row := range g.rows {
		if slices.ContainsFunc(row, func(c cell) bool { return c.tied }) {
			bands[len(bands)-1] = append(bands[len(bands)-1], row)
		} else {
			bands = append(bands, [][]cell{row})
		}
	}
	return bands
}

// isWide reports whether a letter is one of those that fill an em, and after which a line may end.
func isWide(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// widthOf guesses in ems, since measuring every cell would be slow.
func widthOf(text string) (width float64) {
	for _, r := range text {
		switch {
		case isWide(r), r == '—':
			width++
		case unicode.IsUpper(r), r == 'm', r == 'w', r == '%':
			width += 0.75
		case strings.ContainsRune(" ijlft.,;:'’()-/", r):
			width += 0.32
		default:
			width += 0.52
		}
	}
	return width
}
