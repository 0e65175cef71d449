package main

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
)

// awkwardChapter has what browsers forgive, and EPUB does not.
const awkwardChapter = "# Odds & <Ends>\n\n" +
	"Roll 2d6 to cast [[Snuff]].[^a] Again.[^a] A bell \x07 and a \uffff.\n\n" +
	"[far](<https://example.test/a b|c?é=[1]%#x#y>), [near](https://no_such.test/), [post](mailto:me@example.test)\n\n" +
	"<details><summary>Folded</summary>Yet read.</details>\n\n> [!warning] Mind\n> In a box.\n\n" +
	"<dl><dt><h3>A lone term</h3></dt></dl>\n\n<ul>Stray<li>Item</li></ul>\n\n<ruby>Bare</ruby> <span lang=en-a_b dir=RTL>turned</span>\n\n" +
	"<figure>One<figcaption>Between</figcaption><p>Two</p></figure>\n\n<pre><p>Inside</p></pre>\n\n" +
	"<table><tr><td colspan=0>a</td></tr><thead><tr><th>Late</th></tr></thead><caption>Last</caption></table>\n\n" +
	"<img src=\"data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7\" width=\"50%\" alt=\"A dot\">\n\n" +
	"## Later\n\nMore.[^b]\n\n[^a]: First note, of [[Snuff]].\n[^b]: Second note.\n"

func writeEPUB(t *testing.T, book string) (file string, data []byte) {
	file = filepath.Join(t.TempDir(), "book.epub")
	if out, err := exec.Command("rulewright", "epub", book, "-o", file).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return file, data
}

func awkwardBook(t *testing.T) string {
	dir := illustratedBook(t)
	save(t, filepath.Join(dir, "odds.md"), awkwardChapter)
	return dir
}

// An epub is the files of one, by name, with every address that they lead to and every place that they have.
type epub struct {
	files         map[string]string
	links, places []string
}

// readEPUB fails unless each page is well-formed XML with no script, and each link within the book leads somewhere.
func readEPUB(t *testing.T, data []byte) epub {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	e := epub{files: map[string]string{}}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		name := path.Base(file.Name)
		e.files[name], e.places = string(content), append(e.places, name)
		if ending := path.Ext(name); ending == ".xhtml" || ending == ".opf" {
			e.readXML(t, name)
		}
	}
	slices.Sort(e.places)
	if len(slices.Compact(slices.Clone(e.places))) != len(e.places) {
		t.Error("a page has an id twice")
	}
	for _, link := range e.links {
		if _, found := slices.BinarySearch(e.places, link); !found {
			t.Errorf("%s is not there", link)
		}
	}
	return e
}

func (e *epub) readXML(t *testing.T, name string) {
	for decoder := xml.NewDecoder(strings.NewReader(e.files[name])); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		element, _ := token.(xml.StartElement)
		if element.Name.Local == "script" || element.Name.Local == "button" {
			t.Errorf("%s has a %s", name, element.Name.Local)
		}
		for _, a := range element.Attr {
			switch key := a.Name.Local; {
			case key == "id":
				e.places = append(e.places, name+"#"+a.Value)
			case key == "href" && strings.HasPrefix(a.Value, "#"):
				e.links = append(e.links, name+a.Value)
			case key == "src", key == "href" && !strings.Contains(a.Value, ":"):
				e.links = append(e.links, a.Value)
			}
		}
	}
}

// text returns all the pages of the book's text.
func (e epub) text() (all string) {
	for name, content := range e.files {
		if strings.HasPrefix(name, "text-") {
			all += content
		}
	}
	return all
}

func expectAll(t *testing.T, what, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %s", what, want)
		}
	}
}

func TestAnEPUBHasTheWholeBookAndTheSameBytesEachTime(t *testing.T) {
	dir := awkwardBook(t)
	_, data := writeEPUB(t, dir)
	if _, again := writeEPUB(t, dir); !bytes.Equal(data, again) {
		t.Error("a second run gave other bytes")
	}
	if got := string(data[30:58]); got != "mimetypeapplication/epub+zip" {
		t.Errorf("the file starts with %q", got)
	}
	e := readEPUB(t, data)
	expectAll(t, "the package", e.files["package.opf"], "<dc:title>Lantern</dc:title>", "<dc:creator>A. Wick</dc:creator>",
		"<dc:rights>Free to copy &amp; share.</dc:rights>", `properties="cover-image"`, `media-type="font/ttf"`, ">alternativeText<")
	expectAll(t, "the credits", e.files["credits.xhtml"], "By A. Wick and B. Tallow", "Version 1.2", `href="https://example.test/lantern/"`)
	expectAll(t, "the contents", e.files["contents.xhtml"], ">Foreword<", ">1. Charms<", ">A. Names<", ">Index<")
	expectAll(t, "the style", e.files["style.css"], `body { font-family: "book-text"`)
	expectAll(t, "the text", e.text(), "Odds &amp; &lt;Ends&gt;</h1>", "Roll 2d6 to cast <a", `<article class="card"`, `alt="The map" src="picture-`,
		`href="https://example.test/a%20b%7Cc?%C3%A9=%5B1%5D%25#x%23y"`, "near (https://no_such.test/)", `style="width: 50%"`,
		`role="doc-noteref" id="mark-2" href="#note-2">2</a>`, `href="#mark-2">2.</a> Second note.`,
		"Yet read.", "A lone term", "Stray", "Bare", "Between", "Inside", "Late", "Last")
	if len(data) > 600_000 {
		t.Errorf("the file has %d bytes, so its pictures are no modest copies", len(data))
	}
}

func TestEveryEntryIsWhereTheEPUBsIndexSays(t *testing.T) {
	for _, name := range []string{"heartlands", "t13-annexes"} {
		_, data := writeEPUB(t, name)
		e := readEPUB(t, data)
		var index struct {
			Lines []struct {
				Name    string `xml:",chardata"`
				Address string `xml:"href,attr"`
			} `xml:"body>section>ul>li>a"`
		}
		if err := xml.Unmarshal([]byte(e.files["index-1.xhtml"]), &index); err != nil {
			t.Fatal(err)
		}
		found := map[string]bool{}
		for _, line := range index.Lines {
			page, id, _ := strings.Cut(line.Address, "#")
			_, there, _ := strings.Cut(e.files[page], ` id="`+id+`"`)
			there = strings.NewReplacer("&#39;", "'", "&amp;", "&").Replace(there[:min(len(there), 200)])
			found[line.Name] = found[line.Name] || strings.Contains(there, ">"+line.Name+"<")
		}
		for entry := range compiled(t, name).All() {
			if !found[entry.Name] {
				t.Errorf("%s: the index does not lead to %s", name, entry.Name)
			}
		}
	}
}

func TestEPUBCheckPassesAnAwkwardBook(t *testing.T) {
	browsertest.Slow(t)
	const jar = "/usr/share/java/epubcheck.jar"
	if _, err := os.Stat(jar); err != nil {
		t.Skip("this test needs Debian's epubcheck")
	}
	file, _ := writeEPUB(t, awkwardBook(t))
	if out, err := exec.Command("java", "-XX:TieredStopAtLevel=1", "-jar", jar, "--failonwarnings", file).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
