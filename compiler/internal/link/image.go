package link

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"html"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/picture"
)

var imageTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".bmp"}

// isImage goes by a name's ending, after which a style sheet's #class may stand.
func isImage(name string) bool {
	name, _, _ = strings.Cut(name, "#")
	return slices.Contains(imageTypes, strings.ToLower(path.Ext(strings.TrimSpace(name))))
}

// Images gathers the pictures that one book's chapters show.
type Images struct {
	// Files has their contents by their paths in the site.
	Files map[string][]byte

	read     func(name string) ([]byte, error)
	listed   func() paths[string]
	mutex    sync.Mutex
	gathered map[string]gathered // by path in the book
}

// gathered is an image's path in the site, or why it has none.
type gathered struct {
	path string
	err  error
	// unfit says that the file was read, but may hold what is private.
	unfit bool
}

func newImages(book Book) *Images {
	listed := sync.OnceValue(func() paths[string] {
		listed := paths[string]{}
		for _, name := range book.Files.Others {
			listed.add(name, name)
		}
		return listed
	})
	return &Images{Files: map[string][]byte{}, read: book.Read, listed: listed, gathered: map[string]gathered{}}
}

// find returns the path of the listed file that a chapter means by a name, or "".
func (m *Images) find(name string, chapter *outline.Chapter) string {
	folder := path.Dir(chapter.Path)
	if found := m.listed().find(name, folder); found != nil {
		return found[0]
	}
	return m.listed().at(path.Join(stem(chapter.Path), name)) // from where MkDocs and Hugo publish the page
}

// address gathers an image, and returns its path in the site or "".
func (m *Images) address(chapter *outline.Chapter, written string, at report.Place, problems *report.List) string {
	name := path.Join(path.Dir(chapter.Path), written)
	if strings.HasPrefix(written, "/") {
		name = path.Join(".", written)
	}
	if !slices.Contains(imageTypes, strings.ToLower(path.Ext(name))) {
		problems.Add(report.BadImage, at, "%s is not an image that browsers show", report.Quote(written)).
			Advise("save it as %s", spelling.Join(imageTypes, "or"))
		return ""
	}
	// The path as it stands comes first, since it may lead into a folder that is not listed.
	image := m.gather(name)
	if errors.Is(image.err, fs.ErrNotExist) || errors.Is(image.err, fs.ErrInvalid) || errors.Is(image.err, load.ErrExcluded) {
		if listed := m.find(written, chapter); listed != "" {
			name, image = listed, m.gather(listed)
		}
	}
	switch {
	case errors.Is(image.err, fs.ErrInvalid):
		problems.Add(report.BadImage, at, "the image %s is outside the book's folder", report.Quote(written)).
			Advise("copy it beside the chapter, and give its name")
	case errors.Is(image.err, fs.ErrNotExist):
		problems.Add(report.BadImage, at, "there is no image %s", report.Quote(written)).
			Advise("check its name, and that it is in the book's folder and not excluded")
	case image.unfit:
		problems.Add(report.BadImage, at, "the image %s is left out: %v", report.Quote(name), image.err).
			Advise("open it in a picture editor, and export it as a PNG or a JPEG").Severity = dsl.Warning
	case image.err != nil:
		problems.Add(report.BadImage, at, "the image %s cannot be read: %v", report.Quote(name), image.err).
			Advise("put the file itself in the book's folder")
	}
	return image.path
}

// gather reads each file once.
func (m *Images) gather(name string) gathered {
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		return gathered{err: fs.ErrInvalid}
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	image, known := m.gathered[name]
	if known {
		return image
	}
	var data []byte
	if data, image.err = m.read(name); image.err == nil {
		data, _, image.err = picture.Clean(data)
		image.unfit = image.err != nil
	}
	if image.err == nil {
		// The checksum keeps two files of one name apart, in any order of reading.
		extension := path.Ext(name)
		slug := shortSlug(strings.TrimSuffix(path.Base(name), extension), "image")
		image.path = "assets/images/" + slug + "-" + checksum(data) + strings.ToLower(extension)
		m.Files[image.path] = data
	}
	m.gathered[name] = image
	return image
}

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:5])
}

// onDisk is the start of an address that only the writer's computer can open.
var onDisk = lazy.Regexp(`(?i)^(?:[a-z]|file):`)

// image returns what the address of a Markdown image becomes. One that leads nowhere is shown as its words.
func (t *text) image(chapter *outline.Chapter, mark dialect.Mark) string {
	name, anchor, local := localPath(mark.Text)
	if onDisk.MatchString(mark.Text) {
		name = mark.Text
	} else if !local {
		return chapter.Slice(mark.Span)
	} else if anchor != "" && !isImage(name) {
		name += "#" + anchor
	}
	return cmp.Or(t.Index.Images.address(chapter, name, chapter.Place(mark.Span), t.problems), chapter.Slice(mark.Span))
}

// embedImage writes an ![[image]], after whose name may come words that describe it.
func (t *text) embedImage(chapter *outline.Chapter, mark dialect.Mark) {
	name, label := splitLink(mark.Text)
	name, _, _ = strings.Cut(strings.TrimSpace(name), "#")
	words := cmp.Or(dialect.Plain(label), strings.TrimSuffix(path.Base(name), path.Ext(name)))
	switch address := t.Index.Images.address(chapter, name, chapter.Place(mark.Span), t.problems); {
	case address == "" || t.plain:
		t.write(Escape(words))
	case mark.Width == 0:
		t.write("![" + Escape(words) + "](" + address + ")")
	default:
		t.write(`<img src="` + address + `" alt="` + html.EscapeString(words) + `" width="` + strconv.Itoa(mark.Width) + `">`)
	}
}
