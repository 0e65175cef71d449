package typst

import (
	"fmt"
	"strings"
	"testing"
)

func TestPaperAsPeopleTypeIt(t *testing.T) {
	for paper, want := range map[string]string{
		"a4": "210.0 297.0 2", "A5": "148.0 210.0 1", "letter": "215.9 279.4 2", "us-letter": "215.9 279.4 2",
		"6x9in": "152.4 228.6 1", "6in x 9in": "152.4 228.6 1", `6×9"`: "152.4 228.6 1", "432X648pt": "152.4 228.6 1",
		"170x240mm": "170.0 240.0 2", "14,8x21cm": "148.0 210.0 1", "297x210mm": "297.0 210.0 3", "6inx240mm": "152.4 240.0 1",
		"6x9": "no size of paper", "1.2.3x9in": "no size of paper", "quarto": "no size of paper", "-6x9in": "no size of paper",
		"6x9mm": "too small", "170x240in": "too large",
	} {
		s, err := newSheet(Options{Paper: paper})
		got := fmt.Sprintf("%.1f %.1f %d", s.Width, s.Height, s.columns)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", paper, got, want)
		}
	}
	if _, err := newSheet(Options{Paper: "a6", Columns: 3}); err == nil {
		t.Error("a6 took three columns")
	}
}

func FuzzPaper(f *testing.F) {
	f.Add("6x9in", true)
	f.Add("14,8 x 21cm", false)
	f.Fuzz(func(t *testing.T, paper string, forPrint bool) {
		if s, err := newSheet(Options{Paper: paper, Print: forPrint}); err == nil && !(s.column() > 0 && s.textHeight() > 0) {
			t.Errorf("%q leaves no room for text: %+v", paper, s)
		}
	})
}
