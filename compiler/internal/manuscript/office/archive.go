// Package office opens the zip of XML parts that a .docx or an .xlsx file is,
// within limits. Its errors are sentences about "it".
package office

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

// The limits on a document once it is unpacked.
const (
	maxUnpacked = 256 << 20
	maxMarkup   = 64 << 20
	maxElements = 2_000_000
	maxNesting  = 200
)

// An Archive is the zip file that a document is.
type Archive struct {
	parts map[string]*zip.File
	*used
}

// used counts towards the limits, for a file and the files within it.
type used struct {
	unpacked, markup uint64
	elements         int
}

// Open opens a file, which should be what sort says, such as "Word document".
func Open(data []byte, sort string) (*Archive, error) { return open(data, sort, &used{}) }

// OpenInner opens a file that lies in this one, and so shares its limits.
func (a *Archive) OpenInner(data []byte, sort string) (*Archive, error) {
	return open(data, sort, a.used)
}

func open(data []byte, sort string, spent *used) (*Archive, error) {
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("it is damaged, has a password, or is no %s: open it and save it again", sort)
	}
	// archive/zip refuses a part that is longer than it claims, so the claims can be trusted.
	a := &Archive{parts: map[string]*zip.File{}, used: spent}
	for _, part := range packed.File {
		if part.UncompressedSize64 > maxUnpacked-a.unpacked {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MB: shrink its images, or split it", maxUnpacked>>20)
		}
		a.unpacked += part.UncompressedSize64
		a.parts[strings.ToLower(part.Name)] = part
	}
	return a, nil
}

// Bytes returns a part, or nil if there is none of that name.
func (a *Archive) Bytes(name string) ([]byte, error) {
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
	return fmt.Errorf("its part %q is damaged: open the file and save it again", part)
}

// XML returns the root of a part, or nil if there is none of that name.
func (a *Archive) XML(name string) (*Element, error) {
	if part := a.parts[strings.ToLower(name)]; part != nil {
		if a.markup += part.UncompressedSize64; a.markup > maxMarkup {
			return nil, fmt.Errorf("its text unpacks to more than the limit of %d MB: split it", maxMarkup>>20)
		}
	}
	data, err := a.Bytes(name)
	if data == nil {
		return nil, err
	}
	open := []*Element{{}}
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(open[0].children) > 0 {
			return open[0].children[0], nil
		} else if err != nil {
			return nil, damaged(name)
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			if a.elements++; a.elements > maxElements {
				return nil, fmt.Errorf("it has more than the limit of %d elements: split it", maxElements)
			} else if len(open) > maxNesting {
				return nil, fmt.Errorf("it nests elements deeper than the limit of %d: take tables and boxes out of each other", maxNesting)
			}
			child := &Element{Name: token.Name.Local, attributes: token.Attr}
			parent.children, open = append(parent.children, child), append(open, child)
		case xml.EndElement:
			if open = open[:len(open)-1]; parent.Name == "AlternateContent" {
				open[len(open)-1].choose()
			}
		case xml.CharData:
			parent.Text = append(parent.Text, token...)
		}
	}
}

// AllXML reads every part that is XML, and returns a function that gives each by name.
func (a *Archive) AllXML() (func(name string) *Element, error) {
	roots := map[string]*Element{}
	for _, name := range slices.Sorted(maps.Keys(a.parts)) {
		if strings.HasSuffix(name, ".xml") {
			root, err := a.XML(name)
			if err != nil {
				return nil, err
			}
			roots[name] = root
		}
	}
	return func(name string) *Element { return roots[strings.ToLower(name)] }, nil
}

// A Relationship leads from a part to another, or to a URL.
type Relationship struct {
	Role, Target string
	External     bool
}

// Relationships returns a part's by their ids. The archive's own are those of "".
func (a *Archive) Relationships(part string) (map[string]Relationship, error) {
	folder, file := path.Split(part)
	root, err := a.XML(folder + "_rels/" + file + ".rels")
	found := map[string]Relationship{}
	for _, item := range root.All() {
		to := Relationship{path.Base(item.Attribute("Type")), item.Attribute("Target"), item.Attribute("TargetMode") == "External"}
		if absolute, ok := strings.CutPrefix(to.Target, "/"); ok && !to.External {
			to.Target = absolute
		} else if !to.External {
			to.Target = path.Join(folder, to.Target)
		}
		found[item.Attribute("Id")] = to
	}
	return found, err
}

// PartFor returns the name of the part that plays a role.
func PartFor(role string, among map[string]Relationship) string {
	name := ""
	for _, to := range among {
		if to.Role == role {
			name = max(name, to.Target)
		}
	}
	return name
}
