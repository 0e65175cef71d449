package art

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/rulewright/rulewright/schema"
)

// painting is noisy, and red in its top left quarter.
func painting(width, height int) *image.NRGBA {
	pixels, noise := image.NewNRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(1, 2))
	for y := range height {
		for x := range width {
			c := color.NRGBA{uint8(noise.IntN(60)), uint8(noise.IntN(60)), uint8(noise.IntN(60)), 255}
			if x < width/2 && y < height/2 {
				c.R += 190
			}
			pixels.SetNRGBA(x, y, c)
		}
	}
	return pixels
}

func asJPEG(pixels image.Image, orientation byte) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, pixels, &jpeg.Options{Quality: 95})
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00"
	return slices.Concat(file.Bytes()[:2], []byte(exif+"\xff\xe2\x00\x14ICC_PROFILE\x00\x01\x01wide"), file.Bytes()[2:])
}

func asPNG(pixels image.Image) []byte {
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, pixels)
	return file.Bytes()
}

func library(name string, data []byte) *Library {
	assets := schema.Assets{}
	assets.Add(name, data)
	return New(assets, nil)
}

func pixelsOf(t *testing.T, file File) image.Image {
	t.Helper()
	pixels, format, err := image.Decode(bytes.NewReader(file.Data))
	if err != nil || MediaType(file.Path) != "image/"+format || pixels.Bounds().Dx() != file.Width {
		t.Fatalf("%s, %d wide, is a %s: %v", file.Path, file.Width, format, err)
	}
	return pixels
}

func TestEveryOrientationComesOutUpright(t *testing.T) {
	// Where the stored top left corner belongs, by the EXIF standard.
	corners := map[byte]image.Point{1: {0, 0}, 2: {1, 0}, 3: {1, 1}, 4: {0, 1}, 5: {0, 0}, 6: {1, 0}, 7: {1, 1}, 8: {0, 1}}
	stored := painting(803, 401)
	for orientation, corner := range corners {
		file, err := library("a.jpg", asJPEG(stored, orientation)).ForPrint("a.jpg", 100)
		if err != nil {
			t.Fatal(err)
		}
		pixels := pixelsOf(t, file)
		size := pixels.Bounds().Size()
		if (size.Y > size.X) != (orientation >= 5) || !bytes.Contains(file.Data, []byte("wide")) {
			t.Errorf("%d is %v, or has lost its colour profile", orientation, size)
		}
		for _, at := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			if red, _, _, _ := pixels.At(at.X*(size.X-1), at.Y*(size.Y-1)).RGBA(); (red > 0x8000) != (at == corner) {
				t.Errorf("%d has %x of red at %v", orientation, red, at)
			}
		}
	}
}

func TestEachSortOfPictureGetsItsCopies(t *testing.T) {
	painted, clear, drawn := painting(1500, 200), painting(1500, 200), image.NewGray(image.Rect(0, 0, 1500, 200))
	for i := range 1500 * 20 {
		clear.Pix[4*i+3], drawn.Pix[i] = 0, 255
	}
	var bitmap bytes.Buffer
	_ = bmp.Encode(&bitmap, painted)
	for _, c := range []struct {
		name string
		data []byte
		want []string
	}{
		{"photo.jpg", asJPEG(painted, 1), []string{"photo-720w.jpg", "photo-1440w.jpg"}},
		{"painted.png", asPNG(painted), []string{"painted-720w.jpg", "painted-1440w.jpg"}},
		{"painted.bmp", bitmap.Bytes(), []string{"painted-720w.jpg", "painted-1440w.jpg"}},
		{"clear.png", asPNG(clear), []string{"clear-720w.png", "clear-1440w.png"}},
		{"drawn.png", asPNG(drawn), []string{"drawn-720w.png", "drawn-1440w.png"}},
		{"narrow.png", asPNG(painting(800, 200)), []string{"narrow-800w.jpg"}},
		{"small.jpg", asJPEG(painting(300, 200), 1), nil},
		{"turned.jpg", asJPEG(painting(300, 200), 6), []string{"turned-200w.jpg"}},
		{"plan.svg", []byte(`<svg width="9000" height="9000"/>`), nil},
	} {
		l := library(c.name, c.data)
		names := l.Names(c.name)
		copies, err := l.Copies(c.name)
		if err != nil || len(copies) != len(c.want) || len(names) != len(c.want) {
			t.Fatalf("%s has %d copies and %d names: %v", c.name, len(copies), len(names), err)
		}
		for i, file := range copies {
			_, _, _, alpha := pixelsOf(t, file).At(0, 0).RGBA()
			if file.Path != c.want[i] || names[i].Path != file.Path || l.OriginalOf(file.Path) != c.name || (alpha == 0) != (c.name == "clear.png") {
				t.Errorf("%s has the copy %s, named %s, with an alpha of %d", c.name, file.Path, names[i].Path, alpha)
			}
		}
		if modest, _ := l.Modest(c.name); c.want == nil && !bytes.Equal(modest.Data, c.data) {
			t.Errorf("%s was not left as it is", c.name)
		}
	}
}

func TestADamagedPictureIsPublishedAsFarAsItGoes(t *testing.T) {
	half := asPNG(painting(1500, 200))[:500_000]
	l := library("a.png", half)
	if copies, err := l.Copies("a.png"); err != nil || !bytes.Equal(copies[0].Data, half) || l.Icon("a.png", 192).Data != nil {
		t.Errorf("got %d copies, %v", len(copies), err)
	}
}

func TestACopyIsMadeOnce(t *testing.T) {
	data, reads := asPNG(painting(1500, 200)), 0
	assets := schema.Assets{"a.png": func() ([]byte, error) { reads++; return data, nil }}
	use := func(cache *Cache) map[string][]byte {
		l := New(assets, cache)
		copies, _ := l.Copies("a.png")
		made := map[string][]byte{}
		for _, file := range append(copies, l.Icon("a.png", 192)) {
			pixelsOf(t, file)
			made[file.Path] = file.Data
		}
		return made
	}
	var cache Cache
	written := use(&cache)
	reads = 0
	if use(&cache); reads != 0 {
		t.Errorf("a second edition read the picture %d times", reads)
	}
	if use(&Cache{Earlier: func(path string) []byte { return written[path] }}); reads != 1 {
		t.Errorf("a second build read the picture %d times, and needs only its header", reads)
	}
}

func BenchmarkCopiesOfAPhotograph(b *testing.B) {
	data := asJPEG(painting(4000, 3000), 1)
	for b.Loop() {
		if _, err := library("a.jpg", data).Copies("a.jpg"); err != nil {
			b.Fatal(err)
		}
	}
}
