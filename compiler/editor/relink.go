package editor

import (
	"path"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
)

// Relink returns the edits that make each link lead where it did in an earlier state of the book, in which
// chapters had other titles. A link that still holds, as one by a file's name does, is left alone.
func (b *Book) Relink(earlier *Book) (edits []Edit) {
	if b.top == nil || earlier.top == nil {
		return nil
	}
	for _, chapter := range b.top.Chapters {
		old := earlier.chapters[chapter.Path]
		if old == nil {
			continue
		}
		for _, use := range b.top.Uses(chapter) {
			written := chapter.Slice(use.Name)
			switch use.Mark.Kind {
			case dialect.MarkLink, dialect.MarkEmbed:
				if name := b.nameOf(earlier.top.Resolve(written, old), written, chapter); name != written {
					edits = append(edits, Edit{b.place(chapter.Source, use.Name), name})
				}
			case dialect.MarkAddress:
				if _, anchor, _ := strings.Cut(written, "#"); earlier.isFormerAnchor(anchor, use.Target) {
					span := dsl.Span{Start: use.Name.End - len(anchor), End: use.Name.End}
					edits = append(edits, Edit{b.place(chapter.Source, span), spelling.Slug(use.Target.Title)})
				}
			}
		}
	}
	return edits
}

// nameOf returns the words nearest to those written that still lead to an earlier target, or else those written.
func (b *Book) nameOf(target link.Target, written string, from *outline.Chapter) string {
	if target.ID == "" {
		return written
	}
	retitled := func(part string) string {
		if now := b.chapters[target.Chapter.Path]; now != nil && spelling.Slug(part) == spelling.Slug(target.Chapter.Sections[0].Title) {
			return now.Sections[0].Title
		}
		return part
	}
	file, anchor, anchored := strings.Cut(written, "#")
	if anchored {
		anchor = "#" + retitled(anchor)
	}
	byPath := strings.TrimSuffix(target.Chapter.Path, path.Ext(target.Chapter.Path))
	for _, name := range []string{written, file + anchor, retitled(file) + anchor, byPath + anchor, target.ID} {
		if (name == written || !strings.ContainsAny(name, "[]|")) && b.top.Resolve(name, from).ID == target.ID {
			return name
		}
	}
	return written
}

// isFormerAnchor reports whether an anchor spells the title that a later book's chapter had in this one.
func (b *Book) isFormerAnchor(anchor string, later link.Target) bool {
	if anchor == "" || later.Chapter == nil || b.chapters[later.Chapter.Path] == nil {
		return false
	}
	was := b.chapters[later.Chapter.Path].Sections[0]
	return later.ID == was.ID && spelling.Slug(anchor) == spelling.Slug(was.Title) && spelling.Slug(anchor) != spelling.Slug(later.Title)
}
