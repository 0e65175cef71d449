package docx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
)

const (
	testStyles = `<styles>
<style styleId="Kop1"><name val="heading 1"/></style>
<style styleId="Entry"><name val="Entry"/><basedOn val="Deep"/></style>
<style styleId="Deep"><name val="Deep"/><basedOn val="Entry"/><pPr><outlineLvl val="2"/></pPr></style>
<style styleId="Loud"><name val="Strong"/><rPr><b/></rPr></style>
<style styleId="Secret"><rPr><vanish/></rPr></style>
<style styleId="Loudly"><basedOn val="Loud"/></style>
<style styleId="Steps"><pPr><numPr><numId val="3"/></numPr></pPr></style>
<style styleId="Substep"><basedOn val="Steps"/></style>
<style styleId="TOC1"><name val="toc 1"/></style>
</styles>`
	testNumbering = `<numbering>
<abstractNum abstractNumId="1"><lvl ilvl="0"><start val="3"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
<lvl ilvl="1"><numFmt val="bullet"/><lvlText val="o"/></lvl></abstractNum>
<abstractNum abstractNumId="2"><lvl ilvl="0"><numFmt val="upperLetter"/><lvlText val="Appendix %1:"/></lvl></abstractNum>
<abstractNum abstractNumId="3"><lvl ilvl="0"><start val="1"/><lvlText val="%1"/></lvl>
<lvl ilvl="1"><pStyle val="Substep"/><start val="1"/><numFmt val="lowerLetter"/><lvlText val="%1(%2)"/></lvl>
<lvl ilvl="2"><start val="49"/><numFmt val="lowerRoman"/><lvlRestart val="1"/><lvlText val="%3."/></lvl>
<lvl ilvl="3"><start val="1"/><isLgl/><lvlText val="%1.%2.%4"/></lvl></abstractNum>
<abstractNum abstractNumId="4"><numStyleLink val="Steps"/></abstractNum>
<num numId="3"><abstractNumId val="3"/></num><num numId="4"><abstractNumId val="4"/></num>
<num numId="5"><abstractNumId val="3"/><lvlOverride ilvl="1"><startOverride val="27"/></lvlOverride></num>
<num numId="1"><abstractNumId val="1"/></num><num numId="2"><abstractNumId val="2"/></num>
</numbering>`
	testRelationships = `<Relationships>
<Relationship Id="s" Type="x/styles" Target="styles.xml"/><Relationship Id="n" Type="x/numbering" Target="/word/numbering.xml"/>
<Relationship Id="f" Type="x/footnotes" Target="footnotes.xml"/><Relationship Id="pic" Type="x/image" Target="media/moth.png"/>
<Relationship Id="page" Target="page.html"/><Relationship Id="rich" Target="rich.rtf"/><Relationship Id="inner" Target="inner.docx"/>
<Relationship Id="map" Type="x/image" Target="media/map.png"/>
<Relationship Id="web" Type="x/hyperlink" Target="https://example.com/oil" TargetMode="External"/>
</Relationships>`
)

func pack(t testing.TB, body string) []byte {
	var file bytes.Buffer
	var inner []byte
	if strings.Contains(body, `id="inner"`) {
		inner = pack(t, paragraph("", "Within"))
	}
	packer := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"_rels/.rels":              `<Relationships><Relationship Id="1" Type="x/officeDocument" Target="word/main.xml"/></Relationships>`,
		"word/main.xml":            `<w:document xmlns:w="urn:w"><w:body>` + body + `</w:body></w:document>`,
		"word/_rels/main.xml.rels": testRelationships,
		"word/styles.xml":          testStyles,
		"word/numbering.xml":       testNumbering,
		"word/footnotes.xml":       `<footnotes><footnote id="2"><p><r><t>Or tallow.</t></r></p></footnote></footnotes>`,
		"word/comments.xml":        `<comments><comment id="1"><p><r><t>Too dear?</t></r></p></comment></comments>`,
		"word/media/moth.png":      "moth",
		"word/media/map.png":       mapFile(t),
		"word/inner.docx":          string(inner),
		"word/rich.rtf":            `{\rtf1 Oil}`,
		"word/page.html": `<style>p{}</style><h2>Oil</h2><ol><li><p>a <b>b</b><ul><li>c</ul><li>d</ol>` +
			`<p hidden>e</p><table><tr><td>f<td>g</table>`,
	} {
		part, err := packer.CreateHeader(&zip.FileHeader{Name: name}) // stored, which is quicker
		if err == nil {
			_, err = part.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := packer.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// show prints a document with a block between each two " / ".
func show(d *document.Manuscript) string {
	var blocks []string
	for _, b := range d.Blocks {
		line := strings.Repeat("#", b.Level) + strings.Repeat(">", b.Depth) + b.Marker + showText(d, b.Text)
		for _, row := range b.Rows {
			for _, cell := range row {
				line += "|" + showText(d, cell)
			}
			line += ";"
		}
		blocks = append(blocks, line)
	}
	return strings.Join(blocks, " / ")
}

func showText(d *document.Manuscript, text document.Text) string {
	shown := ""
	for _, span := range text.Tidy() {
		switch {
		case span.Image != "":
			shown += fmt.Sprintf("image(%s, %s)", d.Images[span.Image], span.Alt)
		case span.Footnote != "":
			shown += fmt.Sprintf("note(%s)", d.Footnotes[span.Footnote].Tidy())
		case span.Link != "":
			shown += fmt.Sprintf("link(%s, %s)", span.Text, span.Link)
		case span.Script != "":
			shown += fmt.Sprintf("%s(%s)", span.Script, span.Text)
		case span.Bold:
			shown += "bold(" + span.Text + ")"
		case span.Italic:
			shown += "italic(" + span.Text + ")"
		default:
			shown += span.Text
		}
	}
	return shown
}

func run(text string) string { return "<r><t>" + text + "</t></r>" }

func paragraph(settings, text string) string {
	return "<p><pPr>" + settings + "</pPr>" + run(text) + "</p>"
}

func item(list, level int) string {
	return fmt.Sprintf(`<numPr><ilvl val="%d"/><numId val="%d"/></numPr>`, level, list)
}

func set(settings, text string) string {
	return "<r><rPr>" + settings + "</rPr><t>" + text + "</t></r>"
}

func cell(settings, text string) string {
	return "<tc><tcPr>" + settings + "</tcPr>" + paragraph("", text) + "</tc>"
}

// in wraps XML in an element.
func in(name string, parts ...string) string {
	return "<" + name + ">" + strings.Join(parts, "") + "</" + name + ">"
}

func fraction(above, below string) string {
	return in("f", in("num", run(above)), in("den", run(below)))
}

func fieldOf(instruction string) string {
	return `<r><fldChar fldCharType="begin"/><instrText>` + instruction + `</instrText><fldChar fldCharType="end"/></r>`
}

const raised = `<vertAlign val="superscript"/>`

var documents = []struct{ name, body, want string }{
	{"headings by the style's name or outline level",
		paragraph(`<pStyle val="Kop1"/>`, "Oil") + paragraph(`<pStyle val="Entry"/>`, "Wick"),
		"#Oil / ###Wick"},
	{"a numbered heading",
		paragraph(`<pStyle val="Kop1"/>`+item(2, 0), "Oil") + paragraph(`<pStyle val="Kop1"/>`+item(2, 0), "Wax"),
		"#Appendix A: Oil / #Appendix B: Wax"},
	{"lists",
		paragraph(item(1, 0), "a") + paragraph(item(1, 1), "b") + paragraph(item(1, 0), "c") + paragraph(item(0, 0), "d"),
		">3.a / >>-b / >4.c / d"},
	{"emphasis",
		`<p><r><rPr><rStyle val="Loud"/></rPr><t>Oi</t></r><r><rPr><b/></rPr><t>l </t></r><r><rPr><rStyle val="Loud"/><b val="0"/>` +
			`<i/></rPr><t>burns</t></r></p>`,
		"bold(Oil) italic(burns)"},
	{"tracked changes and comments",
		`<p>` + run("Burns ") + `<del><r><delText>two</delText></r></del><ins>` + run("three") + `</ins><moveFrom>` + run("gone") +
			`</moveFrom><r><commentReference id="1"/></r><r><rPr><vanish/></rPr><t>hidden</t></r></p>`,
		"Burns three"},
	{"a deleted paragraph mark", paragraph(`<rPr><del/></rPr>`, "One ") + paragraph("", "line"), "One line"},
	{"links",
		`<p><hyperlink id="web">` + run("oil") + `</hyperlink><r><fldChar fldCharType="begin"/>` +
			`<instrText>HYPERLINK \l "wax"</instrText><fldChar fldCharType="separate"/><t>wax</t><fldChar fldCharType="end"/><t>!</t></r></p>`,
		"link(oil, https://example.com/oil)link(wax, #wax)!"},
	{"an image and a footnote",
		`<p><r><drawing><inline><docPr descr="A moth"/><pic><blip embed="pic"/></pic></inline></drawing><footnoteReference id="2"/>` +
			`</r></p>`,
		"image(moth, A moth)note(Or tallow.)"},
	{"a text box, once",
		`<p>` + run("Before") + `<r><AlternateContent><Choice><drawing><txbxContent>` + paragraph("", "Boxed") +
			`</txbxContent></drawing></Choice><Fallback><pict><txbxContent>` + paragraph("", "Boxed") +
			`</txbxContent></pict></Fallback></AlternateContent></r></p>`,
		"Before / Boxed"},
	{"a table",
		`<tbl><tr><tc><tcPr><gridSpan val="2"/></tcPr>` + paragraph("", "Wide") + `</tc><tc>` + paragraph("", "a") +
			paragraph("", "b") + `</tc></tr><tr><trPr><del/></trPr><tc>` + paragraph("", "gone") + `</tc></tr></tbl>`,
		"|Wide|a\nb;"},
	{"a box of one cell",
		`<tbl><tr><tc>` + paragraph(`<pStyle val="Kop1"/>`, "Aside") + paragraph("", "Text") + `</tc></tr></tbl>`,
		"#Aside / Text"},
	{"raised and lowered text",
		in("p", run("2d6"), set(raised, "1"), set(raised, "2"), run(" H"), set(`<vertAlign val="subscript"/>`, "2"),
			run(" 3"), set(raised, "rd"), run(" x"), set(`<position val="6"/>`, "a")),
		"2d6¹² H₂ 3rd xsup(a)"},
	{"styles toggle, and a run's own setting is final",
		`<p><pPr><pStyle val="Loudly"/></pPr>` + run("a ") + set(`<rStyle val="Loud"/>`, "b ") + set("<b/>", "c") + "</p>",
		"bold(a) b bold(c)"},
	{"hidden by a style, and not counted",
		paragraph(`<pStyle val="Secret"/>`+item(3, 0), "a") + paragraph(item(3, 0), "b") +
			`<p><pPr><pStyle val="Secret"/></pPr>` + in("oMath", run("c")) + set(`<vanish val="0"/>`, "d") + "</p>",
		">1b / d"},
	{"labels, and the restart of levels",
		paragraph(item(3, 0), " ") + paragraph(item(3, 1), "-") + paragraph(item(3, 2), "-") + paragraph(item(3, 1), "-") +
			paragraph(item(3, 2), "-") + paragraph(item(3, 3), "-") + paragraph(item(3, 0), "-") + paragraph(item(3, 2), "-"),
		">1 / >>1(a)- / >>>xlix.- / >>1(b)- / >>>l.- / >>>>1.2.1- / >2- / >>>xlix.-"},
	{"a list by way of a style, and one that restarts a level",
		paragraph(item(4, 0), "-") + paragraph(`<pStyle val="Substep"/>`, "-") + paragraph(item(5, 1), "-") + paragraph(item(5, 0), "-"),
		">1- / >>1(a)- / >>1(aa)- / >2-"},
	{"numbered and merged cells",
		in("tbl", in("tr", in("tc", paragraph(item(3, 0), "")), cell(`<vMerge val="restart"/>`, "a"), cell("", "b")),
			in("tr", in("tc", paragraph(item(3, 0), "")), cell("<vMerge/>", ""), cell("", "c")),
			in("tr", cell("", "3"), cell(`<gridSpan val="2"/>`, "d")), in("tr", cell(`<gridSpan val="3"/>`, "Group")),
			in("tr", "<trPr><hidden/></trPr>", cell("", "e"))),
		"|1|a|b;|2|a|c;|3|d|d;|Group||;"},
	{"fractions",
		in("p", in("oMath", fraction("a+2", "3"), run(" = 2"), fraction("1", "2"), run(" = "), fraction("1", "2b"), run("c"))),
		"(a+2)/3 = 2 1/2 = (1/(2b))c"},
	{"powers, roots and brackets",
		in("p", in("oMath", in("sSup", in("e", run("a")), in("sup", run("2"))), run("+"), in("rad", in("deg", run("3")), in("e", run("b-1"))),
			run("+"), in("d", `<dPr><begChr val="⌊"/><endChr val="⌋"/></dPr>`, in("e", fraction("c", "2"))), run("+"),
			in("sSup", in("e", run("2")), in("sup", in("sSup", in("e", run("n")), in("sup", run("2"))))))),
		"a²+³√(b-1)+⌊c/2⌋+2^(n²)"},
	{"symbol fonts",
		in("p", `<r><sym font="Symbol" char="F0B3"/><sym font="Wingdings" char="F0FC"/><sym font="Wingdings 2" char="0050"/></r>`,
			set(`<rFonts ascii="Symbol"/>`, "a &#xF0B4;"), fieldOf(`SYMBOL 224 \f "Wingdings"`)),
		"≥✓✓α ×→"},
	{"an emoji's fallback",
		in("p", in("r", in("AlternateContent", `<Choice Requires="new"><unknown/></Choice>`, in("Fallback", "<t>🎲</t>")))), "🎲"},
	{"a drop capital", paragraph(`<framePr dropCap="drop"/>`, "W") + paragraph("", "ax"), "Wax"},
	{"a check box",
		`<p><r><fldChar fldCharType="begin"><ffData><checkBox><checked/></checkBox></ffData></fldChar><fldChar fldCharType="end"/></r></p>`, "☒"},
	{"inserted files", `<altChunk id="page"/><altChunk id="inner"/>`, "##Oil / >1.a bold(b) / >>-c / >2.d / |f|g; / Within"},
	{"a table of contents", paragraph(`<pStyle val="TOC1"/>`, "Oil 3") + paragraph("", "Text"), "Text"},
}

func TestRead(t *testing.T) {
	for _, c := range documents {
		t.Run(c.name, func(t *testing.T) {
			d, err := Read(pack(t, c.body))
			if err != nil {
				t.Fatal(err)
			}
			if got := show(d); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestNotesSayWhatIsLost(t *testing.T) {
	for want, body := range map[string]string{
		"hidden text":  in("p", set("<vanish/>", "a")),
		"colours":      in("p", set(`<color val="FF0000"/>`, "a")),
		"rich.rtf":     `<altChunk id="rich"/>`,
		"(Chart 1)":    `<p><r><drawing><inline><docPr name="Chart 1"/></inline></drawing></r></p>`,
		"only Word":    in("p", fieldOf(`EQ \f(1,2)`)),
		"is not known": `<p><r><sym font="Webdings" char="F0E0"/></r></p>`,
		"its own font": in("p", set(`<rFonts ascii="Runes"/>`, "&#xE001;")),
		"comments are": `<p><r><commentReference id="1"/></r></p>`,
	} {
		d, err := Read(pack(t, body))
		if err != nil || len(d.Notes) != 1 || !strings.Contains(d.Notes[0].Message, want) {
			t.Errorf("got %v and %v, want %q", d.Notes, err, want)
		}
	}
}

func TestSymbolFontsAreInLine(t *testing.T) {
	for font, last := range map[string]int{"symbol": 0xfe, "wingdings": 0xfe, "wingdings 2": 0xbf, "wingdings 3": 0x7e, "webdings": 0x73} {
		if got := len(symbolFonts[font]) + 0x1f; got != last {
			t.Errorf("%s ends at %#x, want %#x", font, got, last)
		}
	}
}

func TestRefusals(t *testing.T) {
	claiming := func(size uint64) []byte {
		var file bytes.Buffer
		packer := zip.NewWriter(&file)
		if _, err := packer.CreateRaw(&zip.FileHeader{Name: "_rels/.rels", UncompressedSize64: size}); err != nil || packer.Close() != nil {
			t.Fatal("cannot pack")
		}
		return file.Bytes()
	}
	whole := pack(t, paragraph("", "Text"))
	for want, data := range map[string][]byte{
		"or is no Word document": whole[:len(whole)/2],
		"is damaged":             pack(t, "<p>"),
		"limit of 256 MB":        claiming(256<<20 + 1),
		"limit of 64 MB":         claiming(64<<20 + 1),
		"than the limit of 200":  pack(t, strings.Repeat("<p>", 300)),
	} {
		if _, err := Read(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range documents {
		f.Add(c.body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		d, err := Read(pack(t, body))
		if err != nil {
			return
		}
		for _, b := range d.Blocks {
			for _, span := range b.Words() {
				if span.Image != "" && d.Images[span.Image] == nil {
					t.Errorf("the image %q has no bytes", span.Image)
				}
			}
		}
	})
}
