package typst

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// A sheet has the measures of a page, in millimetres. They are settled here and not in the template, since pictures are scaled to fit.
type sheet struct {
	Width   float64 `json:"width"`
	Height  float64 `json:"height"`
	Inside  float64 `json:"inside"`
	Outside float64 `json:"outside"`
	Top     float64 `json:"top"`
	Bottom  float64 `json:"bottom"`
	// Gap is between two columns.
	Gap     float64 `json:"gap"`
	columns int
}

var papers = map[string]string{
	"a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "a6": "105x148mm", "b5": "176x250mm",
	"letter": "8.5x11in", "legal": "8.5x14in", "digest": "5.5x8.5in", "trade": "6x9in", "tabloid": "11x17in",
}

var (
	millimetres = map[string]float64{"mm": 1, "cm": 10, "in": 25.4, `"`: 25.4, "pt": 25.4 / 72}
	paperSize   = lazy.Regexp(`^([\d.]+)(mm|cm|in|"|pt)?[x×]([\d.]+)(mm|cm|in|"|pt)$`)
)

// The bounds of a page's side and of a column, in millimetres. The smallest page holds one card of a deck.
const (
	shortestSide    = 74
	shortestHeight  = 100
	longestSide     = 1200
	narrowestColumn = 28
)

// readPaper takes a name such as "a4", or a size such as "6x9in".
func readPaper(paper string) (width, height float64, err error) {
	typed := strings.NewReplacer(" ", "", ",", ".", "us-", "", "iso-", "").Replace(strings.ToLower(paper))
	if size := paperSize.FindStringSubmatch(cmp.Or(papers[typed], typed)); size != nil {
		width, _ = strconv.ParseFloat(size[1], 64) // what is no number stays 0
		height, _ = strconv.ParseFloat(size[3], 64)
		width, height = width*millimetres[cmp.Or(size[2], size[4])], height*millimetres[size[4]]
	}
	switch {
	case width == 0 || height == 0:
		return 0, 0, fmt.Errorf("%q is no size of paper: give a width and a height with their unit, as in 6x9in or 170x240mm, or one of %s",
			paper, strings.Join(slices.Sorted(maps.Keys(papers)), ", "))
	case width < shortestSide || height < shortestHeight:
		return 0, 0, fmt.Errorf("paper of %s is too small: the smallest is %dx%dmm", paper, shortestSide, shortestHeight)
	case max(width, height) > longestSide:
		return 0, 0, fmt.Errorf("paper of %s is too large: a side may have %dmm", paper, longestSide)
	}
	return width, height, nil
}

// A printer's margins, in millimetres. Each must be half an inch clear of the running head or the page's number too. The two
// sides have room between them for the deepest gutter, so that the template can move the text outward without changing a line.
const (
	printerSides = 44.5
	printerEnds  = 25
)

func newSheet(opts Options) (sheet, error) {
	width, height, err := readPaper(cmp.Or(opts.Paper, "a4"))
	if err != nil {
		return sheet{}, err
	}
	// Margins grow with the paper, up to those of A4.
	margin := func(onA5, onA4 float64) float64 {
		side := min(width, height, 210)
		if side < 148 {
			return onA5 * side / 148
		}
		return onA5 + (onA4-onA5)*(side-148)/(210-148)
	}
	s := sheet{width, height, margin(17, 21), margin(14, 17), margin(20, 25), margin(18, 22), margin(5, 7.5), opts.Columns}
	if opts.Print {
		s.Inside, s.Outside, s.Top, s.Bottom = printerSides/2, printerSides/2, printerEnds, printerEnds
	}
	switch {
	case s.columns != 0:
	case s.textWidth() < 130:
		s.columns = 1
	case s.textWidth() < 230:
		s.columns = 2
	default:
		s.columns = 3
	}
	if s.column() < narrowestColumn {
		return sheet{}, fmt.Errorf("paper of %s is too narrow for %d columns", opts.Paper, s.columns)
	}
	return s, nil
}

func (s sheet) textWidth() float64  { return s.Width - s.Inside - s.Outside }
func (s sheet) textHeight() float64 { return s.Height - s.Top - s.Bottom }

func (s sheet) column() float64 {
	return (s.textWidth() - s.Gap*float64(s.columns-1)) / float64(s.columns)
}
