package privacy

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulewright/rulewright/cmd/internal/studio"
)

// imported returns the outputs of a manuscript's book, from the commands and from the studio.
func imported(t *testing.T, name string, data []byte) []files {
	given, book := files{name: data}, filepath.Join(t.TempDir(), "book")
	run(t, "import", filepath.Join(given.save(t), name), "--system", "heartlands", "-o", book)
	opened, err := new(studio.Session).Answer(studio.Request{Question: "open", File: name, Game: "heartlands", Given: given})
	must(t, err)
	return []files{built(t, t.TempDir(), book), downloads(t, opened.Files, false)}
}

func TestNothingThatASpreadsheetHidesIsImported(t *testing.T) {
	const name = "Sheet1"
	sheet := excelize.NewFile()
	for cell, text := range map[string]string{
		"A1": "Thing", "B1": "Odd", "C1": "Hidden", "D1": "Cost", "A2": public, "B2": private, "C2": private, "A3": private, "A4": "Rope", "D4": "2",
	} {
		must(t, sheet.SetCellStr(name, cell, text))
	}
	must(t, sheet.SetColWidth(name, "B", "B", 0))
	must(t, sheet.SetColVisible(name, "C", false))
	must(t, sheet.MergeCell(name, "C2", "D2"))
	must(t, sheet.SetRowHeight(name, 3, 0))
	data, err := sheet.WriteToBuffer()
	must(t, err)
	for _, outputs := range imported(t, "gear.xlsx", data.Bytes()) {
		expectCopy(t, false, outputs, "rulebook.html")
	}
}

func TestNothingThatWordHidesOrCropsIsImported(t *testing.T) {
	const width, height = 46, 17
	var picture, document bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, width, height))))
	packer := zip.NewWriter(&document)
	for name, text := range map[string]string{
		"_rels/.rels":              `<Relationships><Relationship Id="1" Type="x/officeDocument" Target="word/main.xml"/></Relationships>`,
		"word/_rels/main.xml.rels": `<Relationships><Relationship Id="map" Type="x/image" Target="map.png"/></Relationships>`,
		"word/map.png":             picture.String(),
		"word/main.xml": "<document><body><p><r><t>" + public + ".</t></r><r><rPr><vanish/></rPr><t>" + private + "</t></r></p><p><r>" +
			`<drawing><pic><blipFill><blip embed="map"/><srcRect r="50000"/></blipFill></pic></drawing></r></p></body></document>`,
	} {
		part, err := packer.Create(name)
		must(t, err)
		_, err = part.Write([]byte(text))
		must(t, err)
	}
	must(t, packer.Close())
	for _, outputs := range imported(t, "map.docx", document.Bytes()) {
		expectCopy(t, false, outputs, "rulebook.html")
		widest := 0
		for name, data := range outputs {
			if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && strings.HasSuffix(name, ".png") && size.Height == height {
				widest = max(widest, size.Width)
			}
		}
		if widest != width/2 {
			t.Errorf("%d pixels of the picture's width are published, where Word shows %d", widest, width/2)
		}
	}
}
