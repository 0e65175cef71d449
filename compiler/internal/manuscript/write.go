package manuscript

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A writer prints chapters as Markdown.
type writer struct {
	*linker
	files map[string][]byte
	out   strings.Builder
	// here is the id of the chapter being written.
	here string
	// widths has the width of the marker of each list that is open.
	widths []int
	// footnotes numbers those that were met, and due has those not yet printed.
	footnotes map[string]int
	due       []string
	// sizes has the length of each footnote of any chapter, and repeated counts
	// the bytes of those that another chapter prints again.
	sizes    map[string]int
	repeated int
	// images has each image's path in the book, by its key in the document.
	images map[string]string
}

func (m *importer) write(chapters []*chapter) map[string][]byte {
	w := &writer{linker: m.newLinker(chapters), files: map[string][]byte{}, sizes: map[string]int{}, images: map[string]string{}}
	for _, c := range chapters {
		w.out.Reset()
		w.here, w.footnotes = "chapter/"+c.slug, map[string]int{}
		w.print(c.blocks)
		w.files[c.file] = []byte(w.out.String() + "\n")
	}
	w.noteUnknown()
	return w.files
}

func (w *writer) print(blocks []*block) {
	for i, b := range blocks {
		if b.isHeading() {
			w.printFootnotes()
		}
		if i > 0 {
			w.out.WriteString(w.between(blocks[i-1], b))
		}
		w.block(b)
	}
	w.printFootnotes()
}

// between returns what parts two blocks.
func (w *writer) between(above, b *block) string {
	alike := above.Shape == document.Paragraph && b.Shape == document.Paragraph && above.Quoted == b.Quoted
	continues := alike && above.Depth == b.Depth && b.Marker == "" && !b.spelt
	switch {
	case continues && b.Join == document.Wrapped && !above.fields:
		return "\n"
	case continues && b.Join == document.Broken && !above.fields:
		return "\\\n"
	case alike && above.Marker != "" && b.Marker != "" &&
		(b.Marker == document.Bullet || b.Marker == "1." || b.Depth < above.Depth+when(above.Marker != document.Bullet, 1)):
		return "\n"
	case above.Quoted && b.Quoted && b.Join != document.Apart:
		return "\n>\n"
	}
	return "\n\n"
}

func (w *writer) block(b *block) {
	margin, first := w.margins(b)
	switch b.Shape {
	case document.Heading:
		title := w.inline(unstyled(b.Text))
		if strings.HasSuffix(title, "#") {
			title = title[:len(title)-1] + `\#`
		}
		w.out.WriteString(strings.Repeat("#", b.Level) + " " + title)
	case document.Rule:
		w.out.WriteString("* * *")
	case document.Table:
		w.table(b.Rows)
	case document.Markdown:
		w.out.WriteString(first + strings.ReplaceAll(w.inline(b.Text), "\n", "\n"+margin))
	case document.Code:
		code := b.Text.String()
		fence := strings.Repeat("`", max(3, longestTicks(code)+1))
		w.out.WriteString(first + strings.ReplaceAll(fence+"\n"+code+"\n"+fence, "\n", "\n"+margin))
	default:
		text := w.link(b.Text, w.here)
		if b.fields {
			text = b.Text.Restyled(func(s *document.Style) { s.Link = "" })
		}
		w.out.WriteString(first + escapeStart(w.inline(text)))
	}
}

// margins returns what starts each line of a block, and what starts its first.
func (w *writer) margins(b *block) (margin, first string) {
	if b.Quoted {
		margin = "> "
	}
	w.widths = w.widths[:min(max(b.Depth-when(b.Marker != "" || b.spelt, 1), 0), len(w.widths))]
	for _, width := range w.widths {
		margin += strings.Repeat(" ", width)
	}
	if b.spelt {
		w.widths = append(w.widths, 0)
	}
	if b.Marker == "" {
		return margin, margin
	}
	w.widths = append(w.widths, len(b.Marker)+1)
	return margin + strings.Repeat(" ", len(b.Marker)+1), margin + b.Marker + " "
}

func (w *writer) table(rows [][]document.Text) {
	columns := len(slices.MaxFunc(rows, func(a, b []document.Text) int { return len(a) - len(b) }))
	for i, row := range rows {
		if i > 0 {
			w.out.WriteByte('\n')
		}
		for _, cell := range row {
			if i > 0 {
				cell = w.link(cell, w.here)
			} else {
				cell = cell.Restyled(func(s *document.Style) { s.Link = "" })
			}
			w.out.WriteString("| " + inCell.Replace(w.inline(cell)) + " ")
		}
		// Only the header needs all its cells, but short rows are easier to edit whole.
		if i == 0 || columns <= 16 {
			w.out.WriteString(strings.Repeat("| ", columns-len(row)))
		}
		if w.out.WriteByte('|'); i == 0 {
			w.out.WriteString("\n|" + strings.Repeat("---|", columns))
		}
	}
}

var inCell = strings.NewReplacer("|", `\|`, "\n", "<br>")

// printFootnotes ends a section with its footnotes.
func (w *writer) printFootnotes() {
	for i := 0; i < len(w.due); i++ {
		note := w.inline(w.link(oneLine(w.Footnotes[w.due[i]]), w.here))
		fmt.Fprintf(&w.out, "\n\n[^%d]: %s", w.footnotes[w.due[i]], escapeStart(note))
	}
	w.due = nil
}

func (w *writer) footnote(key string) string {
	if w.footnotes[key] == 0 {
		size, printed := w.sizes[key]
		if !printed {
			if w.Footnotes[key].Tidy() == nil {
				return ""
			}
			w.sizes[key] = len(w.Footnotes[key].String())
		} else if w.repeated += size; w.repeated > document.MaxText {
			w.Notef(0, "shared footnotes pass the limit of %d MB, so later chapters leave out those that an earlier one has", document.MaxText>>20)
			return ""
		}
		w.footnotes[key], w.due = len(w.footnotes)+1, append(w.due, key)
	}
	return fmt.Sprintf("[^%d]", w.footnotes[key])
}

var svg = lazy.Regexp(`\A\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*|<!DOCTYPE[^>]*>\s*)*<svg\b`)

// image adds an image to the book's files, named after its content so that the
// next draft gives it the same name.
func (w *writer) image(span document.Span) string {
	path, known := w.images[span.Image]
	if data := w.Images[span.Image]; !known {
		format, _ := strings.CutPrefix(http.DetectContentType(data), "image/")
		if svg.Match(data) {
			format = "svg"
		}
		if slices.Contains([]string{"png", "jpeg", "gif", "webp", "svg"}, format) {
			sum := sha256.Sum256(data)
			path = fmt.Sprintf("images/%x.%s", sum[:6], format)
			w.files[path] = data
		} else {
			w.Notef(0, "the image %q is left out, since browsers cannot show its format: insert it as a PNG or a JPEG", span.Image)
		}
		w.images[span.Image] = path
	}
	alt := strings.Join(strings.Fields(span.Alt), " ")
	switch {
	case span.Verbatim:
		return path
	case path == "":
		return escape(alt, true)
	}
	return "![" + escape(alt, true) + "](" + path + ")"
}
