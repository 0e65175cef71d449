package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A printedPage has each word's place, in points from the top left corner.
type printedPage struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Words  []struct {
		Text   string  `xml:",chardata"`
		Left   float64 `xml:"xMin,attr"`
		Right  float64 `xml:"xMax,attr"`
		Top    float64 `xml:"yMin,attr"`
		Bottom float64 `xml:"yMax,attr"`
	} `xml:"word"`
}

func printedPages(t *testing.T, file string) []printedPage {
	var document struct {
		Pages []printedPage `xml:"body>doc>page"`
	}
	if err := xml.Unmarshal([]byte(outputOf(t, "pdftotext", "-bbox", file, "-")), &document); err != nil {
		t.Fatal(err)
	}
	return document.Pages
}

func outputOf(t *testing.T, program string, args ...string) string {
	out, err := exec.Command(program, args...).Output()
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return string(out)
}

// feet returns where the text of each of two columns ends, on A4.
func (p printedPage) feet() (left, right float64) {
	for _, word := range p.Words {
		switch {
		case word.Top < 65 || word.Top > p.Height-60: // the running head, and the page's number
		case word.Left < p.Width/2:
			left = max(left, word.Bottom)
		default:
			right = max(right, word.Bottom)
		}
	}
	return left, right
}

func (p printedPage) has(text string) bool {
	for _, word := range p.Words {
		if word.Text == text {
			return true
		}
	}
	return false
}

func prose(paragraphs int) string {
	return strings.Repeat(strings.Repeat("The ferry leaves when the bell is rung. ", 6)+"\n\n", paragraphs)
}

func TestTheColumnsOfAChaptersLastPageAreEven(t *testing.T) {
	dir := charms(t, charm("Yew", 40)+"Finis\n")
	chapters := []string{
		prose(5), prose(14), prose(26), prose(33) + "See [[Yew]].[^a]\n\n[^a]: A note.\n\n",
		strings.Repeat("## A heading\n\n"+prose(1), 5), "| Roll | Sight |\n|--|--|\n" + strings.Repeat("| 1 | Reeds |\n", 30) + "\n",
	}
	for i, text := range chapters {
		save(t, filepath.Join(dir, fmt.Sprintf("river%d.md", i)), "# River\n\n"+text+"Finis\n")
	}
	ends := 0
	for i, page := range printedPages(t, setPDF(t, dir)) {
		left, right := page.feet()
		if left == 0 {
			t.Errorf("page %d is blank", i+1)
		} else if page.has("Finis") {
			ends++
			if math.Abs(left-right) > 100 {
				t.Errorf("the columns of page %d end at %.0f and %.0f points", i+1, left, right)
			}
		}
	}
	if ends != len(chapters)+1 {
		t.Errorf("found %d last pages", ends)
	}
}

func TestLongCardsLeaveNoLargeGaps(t *testing.T) {
	var chapter string
	for _, name := range strings.Fields("Ash Birch Cedar Elm Fir Hazel Larch") {
		chapter += charm(name, 24) // each is just over half a column
	}
	pages := printedPages(t, setPDF(t, charms(t, chapter), "--only", "Charms"))
	for i, page := range pages[:len(pages)-1] {
		if left, right := page.feet(); min(left, right) < page.Height*0.8 {
			t.Errorf("the columns of page %d end at %.0f and %.0f points", i+1, left, right)
		}
	}
	if len(pages) < 2 {
		t.Errorf("the cards take %d pages", len(pages))
	}
}

func TestAPrintersInterior(t *testing.T) {
	const bleed, halfInch = 9.0, 36.0
	for _, c := range []struct {
		chapters int
		gutter   float64
	}{{2, 65}, {160, 72}} {
		dir := charms(t, charm("Yew", 3))
		for i := range c.chapters {
			save(t, filepath.Join(dir, fmt.Sprintf("river%03d.md", i)), "# River\n\n"+prose(1))
		}
		file := setPDF(t, dir, "--print", "--paper", "6x9in")
		boxes := strings.Join(strings.Fields(outputOf(t, "pdfinfo", "-box", file)), " ")
		if !strings.Contains(boxes, "MediaBox: 0.00 0.00 450.00 666.00") || !strings.Contains(boxes, "TrimBox: 9.00 9.00 441.00 657.00") {
			t.Errorf("the page has not an eighth of an inch of bleed: %s", boxes)
		}
		pages := printedPages(t, file)
		if len(pages)%4 != 0 || len(pages[len(pages)-1].Words) > 0 || len(pages[len(pages)-5].Words) == 0 {
			t.Errorf("%d pages are not in fours, with one to four blank at the end", len(pages))
		}
		nearest := math.Inf(1)
		for i, page := range pages {
			for _, word := range page.Words {
				inner, outer := word.Left-bleed, page.Width-bleed-word.Right
				if i%2 == 1 {
					inner, outer = outer, inner
				}
				if nearest = min(nearest, inner); min(outer, word.Top-bleed, page.Height-bleed-word.Bottom) < halfInch {
					t.Fatalf("%q is within half an inch of the edge of page %d", word.Text, i+1)
				}
			}
		}
		if math.Abs(nearest-c.gutter) > 3 {
			t.Errorf("%d pages have a gutter of %.0f points, want %.0f", len(pages), nearest, c.gutter)
		}
	}
}

func TestTheContentsListWhatMatters(t *testing.T) {
	dir, source := charms(t, charm("Ash", 1)+charm("Birch", 1)), filepath.Join(t.TempDir(), "source")
	save(t, filepath.Join(dir, "gear.md"), "# Gear\n\n## Leather\n\nLight.\n\n## Mail\n\nHeavy.\n")
	save(t, filepath.Join(dir, "great.md"), "# Great Charms\n\n"+charm("Yew", 80))
	save(t, filepath.Join(dir, "travel.md"), "# Travel\n\n## By water\n\n"+prose(3))
	outputOf(t, "rulewright", "pdf", dir, "--source", source)
	var settings struct{ Contents []struct{ Title string } }
	data, _ := os.ReadFile(filepath.Join(source, "book.json"))
	if err := json.Unmarshal(data, &settings); err != nil {
		t.Fatal(err)
	}
	var titles []string
	for _, line := range settings.Contents {
		titles = append(titles, line.Title)
	}
	if want := []string{"Charms", "Gear", "Great Charms", "Yew", "Travel", "By water", "Index"}; !slices.Equal(titles, want) {
		t.Errorf("got %q, want %q", titles, want)
	}
}
