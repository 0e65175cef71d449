package picture

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const secret = "zorblat"

// turned is little-endian EXIF data with orientation 6 and an artist.
const turned = "II*\x00\x08\x00\x00\x00\x02\x00" + "\x3b\x01\x02\x00\x08\x00\x00\x00\x26\x00\x00\x00" +
	"\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00" + "\x00\x00\x00\x00" + secret + "\x00"

func plain(format string) []byte {
	pixels := image.NewPaletted(image.Rect(0, 0, 6, 4), color.Palette{color.Black, color.White})
	pixels.Pix[3] = 1
	var file bytes.Buffer
	switch format {
	case "jpeg":
		_ = jpeg.Encode(&file, pixels, nil)
	case "png":
		_ = png.Encode(&file, pixels)
	case "gif":
		_ = gif.Encode(&file, pixels, nil)
	}
	return file.Bytes()
}

func join(parts ...string) []byte { return []byte(strings.Join(parts, "")) }
func be(n int) string             { return string(binary.BigEndian.AppendUint32(nil, uint32(n))) }
func le(n int) string             { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
func segment(marker byte, body string) string {
	return string(appendSegment(nil, marker, []byte(body)))
}

func chunk(name, body string) string {
	return be(len(body)) + name + body + be(int(crc32.ChecksumIEEE([]byte(name+body))))
}
func riff(name, body string) string  { return name + le(len(body)) + body + "\x00"[:len(body)%2] }
func boxed(name, body string) string { return be(len(body)+8) + name + body }

func avif() []byte {
	item := func(id, sort string) string { return boxed("infe", "\x02\x00\x00\x00\x00"+id+"\x00\x00"+sort+"\x00") }
	start := func(at int) string {
		place := func(id string, offset, length int) string {
			return "\x00" + id + "\x00\x00\x00\x01" + be(at+offset) + be(length)
		}
		return boxed("ftyp", "avif\x00\x00\x00\x00") + boxed("meta", be(0)+
			boxed("iloc", be(0)+"\x44\x00\x00\x03"+place("\x01", 0, 6)+place("\x02", 6, 7)+place("\x03", 13, 7))+
			boxed("iinf", be(0)+"\x00\x03"+item("\x01", "av01")+item("\x02", "Exif")+item("\x03", "mime"))+
			boxed("iprp", boxed("ipco", boxed("ispe", be(0)+be(6)+be(4))+boxed("irot", "\x01")+boxed("udes", secret))))
	}
	return join(start(len(start(0))+8), boxed("mdat", "PIXELS"+secret+secret), boxed("uuid", secret))
}

func marked() map[string][]byte {
	j, p, g := string(plain("jpeg")), string(plain("png")), string(plain("gif"))
	return map[string][]byte{
		"jpeg": join(j[:2], segment(jfif, "JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x01\x01"+secret), segment(exif, exifName+turned),
			segment(exif, "http://ns.adobe.com/xap/1.0/\x00"+secret), segment(0xed, secret), segment(icc, "MPF\x00"+secret),
			j[2:len(j)-2], segment(0xfe, secret), j[len(j)-2:], secret),
		"png": join(p[:33], chunk("tEXt", "Author\x00"+secret), chunk("eXIf", turned), chunk("prVt", secret), p[33:], secret),
		"gif": join(g[:len(g)-1], "\x21\xfe\x07"+secret+"\x00", "\x21\xff\x0bXMP DataXMP\x07"+secret+"\x00;", secret),
		"webp": join(riff("RIFF", "WEBP"+riff("VP8X", "\x0c\x00\x00\x00\x05\x00\x00\x03\x00\x00")+riff("VP8L", "\x2f\x05\xc0\x00\x00PIXELS")+
			riff("EXIF", turned)+riff("XMP ", secret)), secret),
		"avif": avif(),
		"bmp": join("BM", le(0), le(0), le(138), le(124), le(6), le(4), "\x01\x00\x20\x00", strings.Repeat("\x00", 40), "KNIL",
			strings.Repeat("\x00", 52), le(124+96), le(7), le(0), strings.Repeat("PIXELS", 16), secret),
	}
}

func TestEveryFormatLosesItsMetadataAndKeepsItsPixels(t *testing.T) {
	for format, file := range marked() {
		cleaned, h, err := Clean(file)
		if err != nil || h.Format != format || bytes.Contains(cleaned, []byte(secret)) {
			t.Errorf("%s: got %+v, %v, %q", format, h, err, cleaned)
		}
		if upright := format == "gif" || format == "bmp"; h.Width*h.Height != 24 || (h.Width == 6) != upright {
			t.Errorf("%s is %d by %d", format, h.Width, h.Height)
		}
		if again, second, _ := Clean(cleaned); !bytes.Equal(again, cleaned) || second.Width != h.Width {
			t.Errorf("%s changes when it is cleaned again: %+v", format, second)
		}
		if original := plain(format); len(original) > 0 {
			want, _, _ := image.Decode(bytes.NewReader(original))
			if got, _, err := image.Decode(bytes.NewReader(cleaned)); err != nil || got.At(3, 0) != want.At(3, 0) {
				t.Errorf("%s has other pixels: %v", format, err)
			}
			if same, _, _ := Clean(original); !bytes.Equal(same, original) {
				t.Errorf("a %s with no metadata was changed", format)
			}
		} else if !bytes.Contains(cleaned, []byte("PIXELS")) {
			t.Errorf("%s lost its pixels", format)
		}
	}
}

func TestImageMagickReadsWhatIsLeftOfItsOwnFiles(t *testing.T) {
	convert := func(input []byte, arguments ...string) ([]byte, error) {
		command := exec.Command("convert", arguments...)
		command.Stdin = bytes.NewReader(input)
		return command.Output()
	}
	for _, format := range []string{"jpeg", "png", "gif", "webp", "avif", "bmp"} {
		file, err := convert(marked()["jpeg"], "jpeg:-", "-resize", "64x48!", "-interlace", "Plane", "-set", "comment", secret, format+":-")
		want, readErr := convert(file, format+":-", "rgb:-")
		if err != nil || readErr != nil {
			t.Skipf("ImageMagick is not installed, or does not know %s", format)
		}
		cleaned, h, _ := Clean(file)
		got, err := convert(cleaned, format+":-", "rgb:-")
		if err != nil || !bytes.Equal(got, want) || bytes.Contains(cleaned, []byte(secret)) || h.Width*h.Height != 64*48 {
			t.Errorf("%s: %v, %+v, %q", format, err, h, cleaned)
		}
	}
}

const svgStart = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">`

func TestAnSVGKeepsOnlyWhatIsDrawn(t *testing.T) {
	for _, c := range [][2]string{
		{`<!-- no --><?no no?><metadata>no</metadata><title>no</title><desc>no</desc><script>no</script><g/>`, `<g/>`},
		{`<g style="fill:red; DISPLAY : none"><text>no</text></g><g display="none"/><g opacity="0.0"/><g opacity=".5"/>`, `<g opacity=".5"/>`},
		{`<g display="none" style="display:inline"/>`, `<g display="none" style="display:inline"/>`},
		{`<g visibility="hidden"><text>no<tspan visibility="visible">a</tspan></text><path/></g>`,
			`<g visibility="hidden"><text><tspan visibility="visible">a</tspan></text></g>`},
		{`<style><![CDATA[/* no */.a.on{display:inline}.a,#b>text{display:none}]]></style>` +
			`<g class="x a"/><g class="a on"/><g id="b"><text>no</text></g><text>a</text>`,
			`<style>.a.on{display:inline}.a,#b&gt;text{display:none}</style><g class="a on"/><g id="b"/><text>a</text>`},
		{`<style>@media print{g{display:none}}</style><g/>`, `<style>@media print{g{display:none}}</style><g/>`},
		{`<g display="none"><path id="a"/><text>no</text><use href="#b"/></g><defs><text id="b">no</text></defs><use xlink:href="#a"/>`,
			`<g display="none"><path id="a"/></g><defs/><use xlink:href="#a"/>`},
		{`<text id="a" display="none">no</text><use href="#a"/>`, `<use href="#a"/>`},
		{`<linearGradient id="a" href="#b"/><linearGradient id="b"><stop/></linearGradient><symbol id="no"/><g fill="url('#a')"/>`,
			`<linearGradient id="a" href="#b"/><linearGradient id="b"><stop/></linearGradient><g fill="url('#a')"/>`},
		{`<g opacity="0"><animate attributeName="opacity"/></g>`, `<g opacity="0"><animate attributeName="opacity"/></g>`},
		{`<g xmlns:i="editor" i:label="no" data-name="no" content="no" xml:space="preserve"><i:all>no</i:all></g>`, `<g xml:space="preserve"/>`},
		{`<image href="file:///home/no.png"/><text>a &lt; b &amp; é</text>`, `<image/><text>a &lt; b &amp; é</text>`},
		{`<image href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(append(plain("png"), secret...)) + "\n\"/>",
			`<image href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(plain("png")) + `"/>`},
	} {
		if got, _, err := Clean(join(svgStart, c[0], "</svg><!-- no -->")); err != nil || string(got) != svgStart+c[1]+"</svg>" {
			t.Errorf("%s\n gave %s, %v", c[0], got, err)
		}
	}
}

func TestAnSVGIsReadAsEditorsSaveIt(t *testing.T) {
	const want = `<svg xmlns="http://www.w3.org/2000/svg" width="1in" height="48"><text>é</text></svg>`
	wide := []byte{0xff, 0xfe}
	for _, r := range `<?xml version="1.0" encoding="UTF-16"?>` + want {
		wide = append(wide, byte(r), 0)
	}
	for _, file := range []string{
		"\ufeff" + want, string(wide), `<?xml version="1.0" encoding="iso-8859-1"?>` + strings.Replace(want, "é", "\xe9", 1),
		`<!DOCTYPE svg [<!-- no --><!ENTITY ns "http://www.w3.org/2000/svg">]>` + strings.Replace(want, drawn[0], "&ns;", 1),
	} {
		if got, h, err := Clean([]byte(file)); string(got) != want || h.Width != 96 || h.Height != 48 {
			t.Errorf("%q gave %s, %+v, %v", file, got, h, err)
		}
	}
}

func TestWhatCannotBeCleanedIsRefused(t *testing.T) {
	for _, file := range []string{
		turned, boxed("ftyp", "heic") + secret, svgStart + "<g></svg>", svgStart + "<!-- " + secret, "<html>" + secret + "</html>",
		svgStart + strings.Repeat("<g>", 1000),
		`<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("a", 1<<16) + `">]>` + svgStart + strings.Repeat("&a;", 1000) + "</svg>",
	} {
		if got, _, err := Clean([]byte(file)); err == nil || got != nil {
			t.Errorf("%.60q gave %.60q", file, got)
		}
	}
}

func TestAPictureWithinATextIsCleaned(t *testing.T) {
	text := func(file []byte) string {
		return "A ![](data:image/gif;base64," + base64.StdEncoding.EncodeToString(file) + ") b"
	}
	if got := CleanInline(text(marked()["gif"])); got != text(plain("gif")) {
		t.Error(got)
	}
}

func FuzzClean(f *testing.F) {
	for _, file := range marked() {
		f.Add(file)
	}
	f.Add(join(svgStart, `<style>.a>b{display:none}</style><g id="a" class="a"><use href="#a"/></g></svg>`))
	f.Fuzz(func(t *testing.T, file []byte) {
		given := slices.Clone(file)
		if cleaned, _, err := Clean(file); err != nil && cleaned != nil || !bytes.Equal(file, given) {
			t.Errorf("%v, with %q", err, cleaned)
		}
	})
}
