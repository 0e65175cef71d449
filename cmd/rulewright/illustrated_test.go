package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
)

// photograph returns a JPEG that is too heavy to be left as it is.
func photograph(t *testing.T, width, height int) string {
	pixels, random := image.NewGray(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(uint64(width), uint64(height)))
	for i := range pixels.Pix {
		pixels.Pix[i] = uint8(120 + random.IntN(8))
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, pixels, &jpeg.Options{Quality: 95}); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// illustratedBook makes a book with a cover, credits, fonts, an opening page, an appendix, and a picture in each place.
func illustratedBook(t *testing.T) string {
	dir := charms(t, charm("Snuff", 1)+"![A candle](card.jpg)\n")
	settings, err := os.ReadFile(filepath.Join(dir, "book.toml"))
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"book.toml": `authors = ["A. Wick", "B. Tallow"]
version = "1.2"
rights = "Free to copy & share."
url = "https://example.test/lantern/"
cover = "cover.jpg"
fonts = { text = "text.ttf", headings = "headings.ttf" }
opening = ["foreword.md"]
appendices = ["aa-names.md"]
` + string(settings),
		"text.ttf": string(gomedium.TTF), "headings.ttf": string(gobold.TTF),
		"cover.jpg": photograph(t, 1400, 1980), "map.jpg": photograph(t, 2600, 900),
		"side.jpg": photograph(t, 1000, 1400), "card.jpg": photograph(t, 1500, 700),
		"foreword.md": "# Foreword\n\nWelcome, *friend*.\n", "aa-names.md": "# Names\n\nWick.\n",
		"river.md": "# River\n\n![The map](map.jpg)\n\n<img src=\"side.jpg\" align=\"left\" alt=\"A pilot\">\n\n" +
			"Start " + strings.Repeat("ferry bell ", 90) + "End\n",
	} {
		save(t, filepath.Join(dir, name), content)
	}
	return dir
}

func TestThePDFHasTheBooksIdentityAndPictures(t *testing.T) {
	file := setPDF(t, illustratedBook(t), "--paper", "a5")
	texts := strings.Split(outputOf(t, "pdftotext", "-raw", file, "-"), "\f")
	if strings.TrimSpace(texts[0]) != "" {
		t.Errorf("the cover says %q", texts[0])
	}
	expectAll(t, "the title page", texts[1], "Lantern", "A. Wick and B. Tallow")
	expectAll(t, "the credits", texts[2], "By A. Wick and B. Tallow", "Version 1.2", "Free to copy & share.", "https://example.test/lantern")
	for i, start := range []string{"Contents", "Foreword", "CHAPTER1Charms", "CHAPTER2River", "APPENDIXANames"} {
		if text := strings.Join(strings.Fields(texts[3+i]), ""); !strings.HasPrefix(text, start) || !strings.Contains(text, "Freetocopy") {
			t.Errorf("page %d should start with %s and have the rights, but has %s", 4+i, start, text)
		}
	}
	expectAll(t, "the metadata", outputOf(t, "pdfinfo", file), "A. Wick, B. Tallow")
	expectAll(t, "the fonts", outputOf(t, "pdffonts", file), "GoMedium", "Go-Bold", "LibertinusSerif-Italic")

	// The cover has too few pixels, and is not enlarged.
	pictures := strings.Split(strings.TrimSpace(outputOf(t, "pdfimages", "-list", file)), "\n")[2:]
	for i, line := range pictures {
		if ppi, _ := strconv.Atoi(strings.Fields(line)[12]); i > 0 && (ppi < 298 || ppi > 340) || i == 0 && ppi > 241 {
			t.Errorf("a picture has %d pixels to the inch: %s", ppi, line)
		}
	}
	if len(pictures) != 4 {
		t.Errorf("found %d pictures", len(pictures))
	}

	// The text starts beside the picture, and goes on below it with no word lost.
	var lefts []float64
	for _, word := range printedPages(t, file)[6].Words {
		if slices.Contains([]string{"Start", "ferry", "bell", "End"}, word.Text) {
			lefts = append(lefts, word.Left)
		}
	}
	if len(lefts) != 182 || lefts[0]-slices.Min(lefts) < 100 {
		t.Errorf("%d words are there, and they start at %v", len(lefts), lefts)
	}
}

func TestTheBooksFontWinsOverAnotherWeightOnTheComputer(t *testing.T) {
	dir, installed := t.TempDir(), t.TempDir()
	save(t, filepath.Join(installed, "regular.ttf"), string(goregular.TTF))
	t.Setenv("TYPST_FONT_PATHS", installed)
	save(t, filepath.Join(dir, "book.toml"), "title = 'Lantern'\nfonts = { headings = 'bold.ttf' }\n")
	save(t, filepath.Join(dir, "bold.ttf"), string(gobold.TTF))
	save(t, filepath.Join(dir, "river.md"), "# River\n\n## Ferry\n\nPay first.\n")
	if fonts := outputOf(t, "pdffonts", setPDF(t, dir)); !strings.Contains(fonts, "Go-Bold") || strings.Contains(fonts, "GoRegular") {
		t.Errorf("the headings should be in the book's font alone:\n%s", fonts)
	}
}

func TestAThemesFilesTravelWithIt(t *testing.T) {
	dir := illustratedBook(t)
	save(t, filepath.Join(dir, "motto.txt"), "Keep the flame")
	save(t, filepath.Join(dir, "theme.typ"), `#let title-page() = page(image("card.jpg") + read("motto.txt"))`)
	file := setPDF(t, dir, "--print")
	expectAll(t, "the first page", outputOf(t, "pdftotext", "-l", "1", file, "-"), "Keep the flame")
	if list := outputOf(t, "pdfimages", "-list", file); strings.Contains(list, " 1400  1980 ") || !strings.Contains(list, " 1500   700 ") {
		t.Errorf("an interior should have the theme's picture and no cover:\n%s", list)
	}
}
