package docx

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
)

// quarters is 32 pixels wide and 16 high. Its red says that a pixel is on the right, and its green that it is low.
func quarters() image.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, 32, 16))
	for i := range 32 * 16 {
		pixels.Set(i%32, i/32, color.RGBA{R: uint8(i % 32 / 16 * 255), G: uint8(i / 32 / 8 * 255), A: 255})
	}
	return pixels
}

// describe gives a picture's size, and the quarters that its first and last pixels came from.
func describe(t *testing.T, data []byte) string {
	pixels, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	size := pixels.Bounds().Size()
	quarter := func(x, y int) string {
		r, g, _, a := pixels.At(x, y).RGBA()
		if a == 0 {
			return "clear"
		}
		return []string{"NW", "NE", "SW", "SE"}[r>>15+g>>15*2]
	}
	return size.String() + " " + quarter(0, 0) + " " + quarter(size.X-1, size.Y-1)
}

func mapFile(t testing.TB) string {
	var file strings.Builder
	if err := png.Encode(&file, quarters()); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestWhatWordCroppedStaysAway(t *testing.T) {
	drawn := func(id, fill, shape string) string {
		return `<drawing><pic><blipFill><blip embed="` + id + `"/>` + fill + `</blipFill><spPr>` + shape + `</spPr></pic></drawing>`
	}
	for drawing, want := range map[string]string{
		drawn("map", `<srcRect/>`, `<prstGeom prst="roundRect"/>`):                            "(32,16) NW SE",
		drawn("map", `<srcRect r="50000"/>`, ""):                                              "(16,16) NW SW",
		drawn("map", `<srcRect l="50%" t="50%" r="-20%"/>`, ""):                               "(16,8) SE SE",
		drawn("map", `<stretch><fillRect b="-100000"/></stretch>`, ""):                        "(32,8) NW NE",
		drawn("map", "", `<prstGeom prst="ellipse"/>`):                                        "(32,16) clear clear",
		`<pict><shape><imagedata id="map" cropleft="32768f" cropbottom=".5"/></shape></pict>`: "(16,8) NE NE",
		drawn("map", "", `<prstGeom prst="star5"/>`):                                          "no rectangle or oval",
		drawn("map", `<srcRect l="70000" r="70000"/>`, ""):                                    "nothing of it shows",
		drawn("pic", `<srcRect r="50000"/>`, ""):                                              "no PNG, JPEG or GIF",
	} {
		read, err := Read(pack(t, "<p>"+run("A map")+"<r>"+drawing+"</r></p>"))
		if err != nil {
			t.Fatal(err)
		}
		text := read.Blocks[0].Text
		if key := text[len(text)-1].Image; key != "" {
			if got := describe(t, read.Images[key]); got != want {
				t.Errorf("%s gives %s, want %s", drawing, got, want)
			}
		} else if len(read.Notes) != 1 || !strings.Contains(read.Notes[0].Message, want) {
			t.Errorf("%s gives no picture, and the notes %v", drawing, read.Notes)
		}
	}
}

func TestACroppedPhotographIsUpright(t *testing.T) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, quarters(), nil); err != nil {
		t.Fatal(err)
	}
	const turnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	photo := slices.Insert(file.Bytes(), 2, []byte(turnRight)...)
	for turned, want := range map[bool]string{false: "(8,32) SW SE", true: "(16,16) SW NW"} {
		data, err := crop{sides: [4]float64{2: 0.5}, turned: turned}.cut(photo, new(int))
		if err != nil || describe(t, data) != want {
			t.Errorf("turned by Word, %v: got %s (%v), want %s", turned, describe(t, data), err, want)
		}
	}
}
