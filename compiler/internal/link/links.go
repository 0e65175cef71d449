package link

import (
	"cmp"
	"path"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/markdown"
)

// nowhere is the address of a link that is shown as its words.
const nowhere = "#"

// link writes a [[link]] or an ![[embed]]. One that is broken is left as its words.
func (t *text) link(chapter *outline.Chapter, mark dialect.Mark) {
	written, label := splitLink(mark.Text)
	if mark.Kind == dialect.MarkEmbed && isImage(written) {
		if t.hidesFile(chapter, written, chapter.Place(mark.Span)) {
			t.write(Escape(dialect.Plain(label)))
		} else {
			t.embedImage(chapter, mark)
		}
		return
	}
	name := outline.Stated{Text: dialect.Plain(written), At: chapter.Place(mark.Span)}
	r := t.Index.resolveName(written, chapter)
	if t.drawing(chapter, mark, r) || r.found == nil && r.leftOut == nil && t.attachment(chapter, name, label) {
		return
	}
	t.reportLink(chapter, mark, name, r)
	t.shown.headings(written, r)
	if len(r.found) > 1 {
		r.found = nil
	}
	if mark.Kind == dialect.MarkEmbed {
		if followsWord(chapter, mark) {
			t.write("!")
		} else if r.leftOut != nil || r.found != nil && r.lacks == "" && t.embed(chapter, mark, r.found[0]) {
			return
		}
	}
	shown := cmp.Or(dialect.Plain(label), t.shownName(name.Text, r))
	if r.found == nil {
		t.write(Escape(shown))
	} else if !t.writeTableRoll(mark, shown, r.found[0]) {
		t.writeLink(Escape(shown), r.found[0].id)
	}
}

// shownName returns the words of a link that has no label. A name is shown as
// typed, to fit its sentence. An id or a path is not for readers.
func (t *text) shownName(name string, r resolution) string {
	if !strings.ContainsAny(name, "/#") && stem(name) == name {
		return name
	}
	if r.found == nil || r.lacks != "" {
		file, anchor, _ := strings.Cut(name, "#")
		if r.leftOut != nil || strings.HasPrefix(anchor, "^") {
			return path.Base(stem(cmp.Or(file, anchor)))
		}
		return strings.TrimPrefix(name, "#")
	}
	found := r.found[0]
	if found.entry != nil {
		found.title = t.Final.Entry(found.id).Name
	} else if block := found.note.BlockAt(found.at); block.Kind == dialect.BlockHeading && found.at == block.Span.Start {
		found.title = dialect.Plain(found.note.Slice(block.Content)) // it may stand within an entry
	}
	if key(name) == key(found.title) && !strings.HasPrefix(name, "#") {
		return name
	}
	return found.title
}

func (t *text) reportLink(chapter *outline.Chapter, mark dialect.Mark, name outline.Stated, r resolution) {
	switch {
	case r.leftOut != nil:
		reportHidden(name, r.leftOut, t.problems)
	case r.lacks != "":
		t.problems.Add(report.BrokenLink, name.At, "%s has no heading or block %s", r.found[0].title, report.Quote(r.lacks)).
			Advise("check the spelling, or link to the whole note")
	case len(r.found) > 1:
		ambiguous(name, r.names(), t.problems)
	case r.found == nil:
		problem := t.problems.Add(report.BrokenLink, name.At, "no entry, section or note is called %s", report.Quote(name.Text))
		written, _ := splitLink(mark.Text)
		opener, _, _ := strings.Cut(chapter.Slice(mark.Span), "[[")
		t.suggestions().ask(problem, t.Index, name, "", opener+"[[", strings.TrimPrefix(mark.Text, written)+"]]")
	}
}

// names returns a sure name for each target. That of a note is its path, which the writer's other tools know too.
func (r resolution) names() (names []string) {
	for _, found := range r.found {
		if found.at == wholeNote {
			found.id = stem(found.note.Path)
		}
		names = append(names, found.id)
	}
	return names
}

// attachment writes a [[link]] to a file that is no note, and reports whether it is one.
func (t *text) attachment(chapter *outline.Chapter, name outline.Stated, label string) bool {
	file, _, _ := strings.Cut(name.Text, "#")
	address, exists := t.fileAddress(chapter, file, name.At)
	if shown := Escape(cmp.Or(dialect.Plain(label), path.Base(file))); exists && (t.plain || address == nowhere) {
		t.write(shown)
	} else if exists {
		t.write("[" + shown + "](" + address + ")")
	}
	return exists
}

// fileAddress returns the address of a file that is no note, and whether the book has it. Only images are published.
func (t *text) fileAddress(chapter *outline.Chapter, name string, at report.Place) (address string, exists bool) {
	if path.Ext(name) != "" && !markdown.IsFile(name) && t.hidesFile(chapter, name, at) {
		return nowhere, true
	} else if path.Ext(name) == "" || t.Index.Images.find(name, chapter) == "" {
		return "", false
	}
	if isImage(name) {
		return cmp.Or(t.picture(chapter, name, at), nowhere), true
	}
	t.problems.Add(report.DeadAddress, at, "%s is neither a note nor an image, so it is not published", report.Quote(name)).
		Advise(`put it on the web, and link to it there with "https://"`)
	return nowhere, true
}

// address returns what the address of a Markdown link becomes.
func (t *text) address(chapter *outline.Chapter, mark dialect.Mark) string {
	stated := outline.Stated{Text: mark.Text, At: chapter.Place(mark.Span)}
	var r resolution
	name, anchor, local := localPath(mark.Text)
	if id, direct := strings.CutPrefix(mark.Text, "rule:"); direct {
		r = t.Index.resolveID(id)
	} else if !local {
		return chapter.Slice(mark.Span)
	} else if address, exists := t.fileAddress(chapter, name, stated.At); exists {
		return address
	} else {
		r = t.Index.resolvePath(name, anchor, chapter)
		t.shown.headings(mark.Text, r)
	}
	// A note may have a kind's name, but only the list takes a query.
	if r.leftOut == nil && (r.found == nil || r.lacks != "") || strings.Contains(mark.Text, "?") {
		if address := t.listAddress(stated); address != "" {
			return address
		}
	}
	switch {
	case r.leftOut != nil:
		reportHidden(stated, r.leftOut, t.problems)
		return nowhere
	case r.found == nil:
		t.problems.Add(report.DeadAddress, stated.At, "%s is nothing in this book, so the link is shown as text", report.Quote(mark.Text)).
			Advise(`link an entry or a section as [[Name]], or start a web address with "https://"`)
		return nowhere
	case r.lacks != "":
		t.problems.Add(report.DeadAddress, stated.At,
			"%s has no heading %s, so the link leads to its top", r.found[0].title, report.Quote(r.lacks)).
			Advise("check the words after the #")
	}
	t.addLink(r.found[0].id)
	return "rule:" + r.found[0].id
}
