// Package epub writes a book as EPUB 3.
package epub

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io/fs"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/volume"
)

// Options are those of package site.
type Options struct {
	Theme    fs.FS
	Assets   schema.Assets
	Previous *schema.Book
	Progress func(done, total int)
	Warn     func(message string)
}

// A publication is an EPUB on its way.
type publication struct {
	*volume.Volume
	// files has all that the package lists, with the pages in the order in which they are read.
	files []file
	// pageOf has the page that holds each anchor, and pictures the file of each picture that can be shown, by its path in the site.
	pageOf, pictures map[string]string
	// shown counts the book's pictures, and described those that have a description.
	shown, described int
}

// A file's name is its path below the package's own folder, and needs no escaping.
type file struct {
	name, mediaType, properties string
	data                        []byte
}

const (
	folder    = "EPUB/"
	container = `<?xml version="1.0" encoding="UTF-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="` + folder + `package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
`
)

// Write returns the EPUB of a book.
func Write(book *schema.Book, opts Options) ([]byte, error) {
	p := &publication{Volume: volume.Whole(book, opts.Assets, opts.Previous), pageOf: map[string]string{}, pictures: map[string]string{}}
	if err := p.addPictures(opts); err != nil {
		return nil, err
	}
	if err := p.addStyle(opts); err != nil {
		return nil, err
	}
	chapters := p.divide()
	p.addFront()
	for _, chapter := range chapters {
		p.addChapter(chapter)
	}
	p.addIndex()
	return p.pack()
}

// identifier is a UUID made from the content. No date tells one edition from the next, so this must.
func (p *publication) identifier() string {
	hash := sha256.New()
	for _, f := range p.files {
		hash.Write(f.data)
	}
	sum := hash.Sum(nil)
	sum[6], sum[8] = sum[6]&0x0f|0x80, sum[8]&0x3f|0x80 // version 8, whose bits are the maker's own
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func (p *publication) pack() ([]byte, error) {
	const (
		mediaType = "application/epub+zip"
		firstDay  = 1<<5 | 1 // of 1980, the earliest that a zip can say
	)
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	// Readers look for these bytes at a fixed place, so they come first, uncompressed and with no extra field.
	w, err := archive.CreateRaw(&zip.FileHeader{
		Name: "mimetype", ModifiedDate: firstDay, ReaderVersion: 10, CRC32: crc32.ChecksumIEEE([]byte(mediaType)),
		CompressedSize64: uint64(len(mediaType)), UncompressedSize64: uint64(len(mediaType)),
	})
	if err == nil {
		_, err = w.Write([]byte(mediaType))
	}
	add := func(name string, data []byte) {
		if err == nil {
			w, err = archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, ModifiedDate: firstDay})
		}
		if err == nil {
			_, err = w.Write(data)
		}
	}
	add("META-INF/container.xml", []byte(container))
	add(folder+"package.opf", p.packageDocument())
	for _, f := range p.files {
		add(folder+f.name, f.data)
	}
	if err == nil {
		err = archive.Close()
	}
	return out.Bytes(), err
}

// wellFormed takes out the characters that XML forbids.
func wellFormed(xml string) []byte {
	return []byte(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff {
			return -1
		}
		return r
	}, xml))
}
