package link

import (
	"cmp"
	"errors"
	"html"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/asset"
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// isImage goes by a name's ending, after which a style sheet's #class may stand.
func isImage(name string) bool {
	name, _, _ = strings.Cut(name, "#")
	return asset.IsPicture(strings.TrimSpace(name))
}

// Images gathers the pictures that one book's chapters show.
type Images struct {
	*asset.Set
	listed func() paths[string]
}

func newImages(book Book) *Images {
	listed := sync.OnceValue(func() paths[string] {
		listed := paths[string]{}
		for _, name := range book.Files.Others {
			listed.add(name, name)
		}
		return listed
	})
	return &Images{listed: listed, Set: asset.New(asset.Source{
		Folder: book.Folder, Name: book.Name, Read: book.Read,
		Listed: func(name string) bool { return listed().at(name) == name },
		Slug:   func(stem string) string { return shortSlug(stem, "image") },
	})}
}

// find returns the path of the listed file that a chapter means by a name, or "".
func (m *Images) find(name string, chapter *outline.Chapter) string {
	return m.findFrom(name, chapter.Path)
}

func (m *Images) findFrom(name, file string) string {
	if found := m.listed().find(name, path.Dir(file)); found != nil {
		return found[0]
	}
	// MkDocs and Hugo publish a page as a folder, and a path may start from there.
	return cmp.Or(m.listed().at(path.Join(stem(file), name)), m.listed().ending(name))
}

// Stated gathers the picture that a key of book.toml names, and returns its path in the site or "".
func (m *Images) Stated(name settings.Text, problems *report.List) string {
	if name.Value == "" {
		return ""
	}
	return m.addressFrom("book.toml", strings.ReplaceAll(name.Value, `\`, "/"), name.At, problems)
}

// picture gathers an image that a chapter shows, and returns its path in the site or "".
func (t *text) picture(chapter *outline.Chapter, written string, at report.Place) string {
	address := t.Index.Images.addressFrom(chapter.Path, written, at, t.problems)
	t.shown.picture(address)
	return address
}

func (m *Images) addressFrom(file, written string, at report.Place, problems *report.List) string {
	name := path.Join(path.Dir(file), written)
	if strings.HasPrefix(written, "/") {
		name = path.Join(".", written)
	}
	if !asset.IsPicture(name) {
		problems.Add(report.BadImage, at, "%s is not an image that browsers show", report.Quote(written)).
			Advise("save it as %s", spelling.Join(asset.PictureTypes, "or"))
		return ""
	}
	// The path as it stands comes first, since it may lead into a folder that is not listed.
	address, err := m.Picture(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) || errors.Is(err, load.ErrExcluded) {
		if listed := m.findFrom(written, file); listed != "" {
			name = listed
			address, err = m.Picture(listed)
		}
	}
	switch {
	case errors.Is(err, fs.ErrInvalid):
		problems.Add(report.BadImage, at, "the image %s is outside the book's folder", report.Quote(written)).
			Advise("copy it beside the chapter, and give its name")
	case errors.Is(err, fs.ErrNotExist):
		problems.Add(report.BadImage, at, "there is no image %s", report.Quote(written)).
			Advise("check its name, and that it is in the book's folder and not excluded")
	case errors.As(err, new(asset.TooLargeError)):
		problems.Add(report.Limit, at, "the image %s is not read: %v", report.Quote(name), err).
			Advise("scale it down in a picture editor")
	case errors.As(err, new(asset.UnfitError)):
		problems.Add(report.BadImage, at, "the image %s is left out: %v", report.Quote(name), err).
			Advise("open it in a picture editor, and export it as a PNG or a JPEG").Severity = dsl.Warning
	case err != nil:
		problems.Add(report.BadImage, at, "the image %s cannot be read: %v", report.Quote(name), err).
			Advise("%s", report.HintFor(err, "put the file itself in the book's folder"))
	}
	return address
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
	return cmp.Or(t.picture(chapter, name, chapter.Place(mark.Span)), chapter.Slice(mark.Span))
}

// embedImage writes an ![[image]], after whose name may come words that describe it.
func (t *text) embedImage(chapter *outline.Chapter, mark dialect.Mark) {
	written, width, side := dialect.CutPlacing(mark.Text)
	mark.Width = cmp.Or(mark.Width, width)
	name, label := splitLink(written)
	name, class, _ := strings.Cut(strings.TrimSpace(name), "#")
	if class == "left" || class == "right" {
		side = class
	}
	words := cmp.Or(dialect.Plain(label), strings.TrimSuffix(path.Base(name), path.Ext(name)))
	switch address := t.picture(chapter, name, chapter.Place(mark.Span)); {
	case address == "" || t.plain:
		t.write(Escape(words))
	case mark.Width == 0 && side == "":
		t.write("![" + Escape(words) + "](" + address + ")")
	default:
		t.write(`<img src="` + address + `" alt="` + html.EscapeString(words) + `"`)
		if mark.Width != 0 {
			t.write(` width="` + strconv.Itoa(mark.Width) + `"`)
		}
		if side != "" {
			t.write(` align="` + side + `"`)
		}
		t.write(">")
	}
}
