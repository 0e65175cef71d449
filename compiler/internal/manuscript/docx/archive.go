package docx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// The limits on a document once it is unpacked.
const (
	maxUnpacked = 256 << 20
	maxMarkup   = 64 << 20
	maxElements = 2_000_000
	maxNesting  = 200
)

// An archive is the zip file that a document is.
type archive struct {
	parts    map[string]*zip.File
	markup   uint64
	elements int
}

func openArchive(data []byte) (*archive, error) {
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is damaged, or is no Word document: open it and save it again as .docx")
	}
	// archive/zip refuses a part that is longer than it claims, so the claims can be trusted.
	a, left := &archive{parts: map[string]*zip.File{}}, uint64(maxUnpacked)
	for _, part := range packed.File {
		if part.UncompressedSize64 > left {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MB: shrink its images, or split it", maxUnpacked>>20)
		}
		left -= part.UncompressedSize64
		a.parts[strings.ToLower(part.Name)] = part
	}
	return a, nil
}

// bytes returns a part, or nil if there is none of that name.
func (a *archive) bytes(name string) ([]byte, error) {
	part := a.parts[strings.ToLower(name)]
	if part == nil {
		return nil, nil
	}
	content, err := part.Open()
	if err != nil {
		return nil, damaged(name)
	}
	defer content.Close()
	data := bytes.NewBuffer(make([]byte, 0, part.UncompressedSize64+bytes.MinRead))
	if _, err := data.ReadFrom(content); err != nil {
		return nil, damaged(name)
	}
	return data.Bytes(), nil
}

func damaged(part string) error {
	return fmt.Errorf("its part %q is damaged: open the document and save it again", part)
}

// An element is a node of a part's XML. Names are without their namespace. Its
// methods accept nil, which stands for an element that is not there.
type element struct {
	name       string
	attributes []xml.Attr
	children   []*element
	text       []byte
}

// xml returns the root of a part, or nil if there is none of that name.
func (a *archive) xml(name string) (*element, error) {
	if part := a.parts[strings.ToLower(name)]; part != nil {
		if a.markup += part.UncompressedSize64; a.markup > maxMarkup {
			return nil, fmt.Errorf("its text unpacks to more than the limit of %d MB: split it", maxMarkup>>20)
		}
	}
	data, err := a.bytes(name)
	if data == nil {
		return nil, err
	}
	open := []*element{{}}
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(open[0].children) > 0 {
			return open[0].children[0], nil
		} else if err != nil {
			return nil, damaged(name)
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			if a.elements++; a.elements > maxElements || len(open) > maxNesting {
				return nil, fmt.Errorf("it has more than the limit of %d elements, or nests them more than %d deep: split it", maxElements, maxNesting)
			}
			child := &element{name: token.Name.Local, attributes: token.Attr}
			parent.children, open = append(parent.children, child), append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
}

func (e *element) all() []*element {
	if e == nil {
		return nil
	}
	return e.children
}

// child follows a path of names.
func (e *element) child(names ...string) *element {
	if len(names) == 0 {
		return e
	}
	for _, child := range e.all() {
		if child.name == names[0] {
			return child.child(names[1:]...)
		}
	}
	return nil
}

// find returns the first element of that name at any depth.
func (e *element) find(name string) *element {
	for _, child := range e.all() {
		if child.name == name {
			return child
		}
		if found := child.find(name); found != nil {
			return found
		}
	}
	return nil
}

func (e *element) attribute(name string) string {
	if e != nil {
		for _, attribute := range e.attributes {
			if attribute.Name.Local == name {
				return attribute.Value
			}
		}
	}
	return ""
}

// value returns the "val" of the element at a path.
func (e *element) value(names ...string) string { return e.child(names...).attribute("val") }

// A relationship leads from a part to another, or to a URL.
type relationship struct {
	role, target string
	external     bool
}

// relationships returns a part's by their ids. The archive's own are those of "".
func (a *archive) relationships(part string) (map[string]relationship, error) {
	folder, file := path.Split(part)
	root, err := a.xml(folder + "_rels/" + file + ".rels")
	found := map[string]relationship{}
	for _, item := range root.all() {
		to := relationship{path.Base(item.attribute("Type")), item.attribute("Target"), item.attribute("TargetMode") == "External"}
		if absolute, ok := strings.CutPrefix(to.target, "/"); ok && !to.external {
			to.target = absolute
		} else if !to.external {
			to.target = path.Join(folder, to.target)
		}
		found[item.attribute("Id")] = to
	}
	return found, err
}

// partFor returns the name of the part that plays a role.
func partFor(role string, among map[string]relationship) string {
	name := ""
	for _, to := range among {
		if to.role == role {
			name = max(name, to.target)
		}
	}
	return name
}
