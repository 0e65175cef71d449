package link

import (
	"cmp"
	"path"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
)

// drawingEnd ends the name of an Excalidraw drawing, before any ".md".
const drawingEnd = ".excalidraw"

// exportEnds are what the plugin adds to a drawing's name for the picture that it exports.
var exportEnds = []string{".svg", ".png", ".light.svg", ".light.png", ".dark.svg", ".dark.png"}

// drawing shows an Excalidraw drawing as its exported picture, and reports whether a link is to one.
func (t *text) drawing(chapter *outline.Chapter, mark dialect.Mark, r resolution) bool {
	written, label := splitLink(mark.Text)
	file, _, _ := strings.Cut(written, "#")
	name := stem(strings.TrimSpace(file))
	if r.leftOut != load.Drawing && (r.leftOut != nil || r.found != nil || !strings.HasSuffix(name, drawingEnd)) {
		return false
	}
	bare := strings.TrimSuffix(name, drawingEnd)
	words := cmp.Or(dialect.Plain(label), path.Base(bare))
	for _, end := range exportEnds {
		picture := cmp.Or(t.Index.Images.find(name+end, chapter), t.Index.Images.find(bare+end, chapter))
		switch {
		case picture == "":
			continue
		case mark.Kind == dialect.MarkEmbed:
			mark.Text = "/" + picture + "|" + words
			t.embedImage(chapter, mark)
		default:
			t.attachment(chapter, outline.Stated{Text: "/" + picture, At: chapter.Place(mark.Span)}, words)
		}
		return true
	}
	t.problems.Add(report.BadImage, chapter.Place(mark.Span), "the drawing %s has no exported picture", report.Quote(name)).
		Advise(`turn on "Auto-export SVG" in Excalidraw's settings, and save the drawing again`).Severity = dsl.Warning
	t.write(Escape(words))
	return true
}
