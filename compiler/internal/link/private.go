package link

// What becomes of a name that means something which is left out of the book.

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
)

// privateNames has what a book leaves out without an index of it. Each list is made when a name first leads nowhere.
type privateNames struct {
	// inNotes has the names in the notes that are not read, and inBoxes those in the secret boxes of the others, by their keys.
	inNotes  func() map[string]*load.Reason
	inBoxes  func() map[string]bool
	pictures func() paths[*load.Reason]
}

var secretBox = &load.Reason{Secret: true}

func (x *Index) newPrivateNames() privateNames {
	return privateNames{
		inNotes: sync.OnceValue(func() map[string]*load.Reason {
			names := map[string]*load.Reason{}
			for file, text := range x.book.Unread(x.book.Files) {
				eachName(text, func(name string) { names[anchorKey(name)] = file.LeftOut })
			}
			return names
		}),
		inBoxes: sync.OnceValue(func() map[string]bool {
			names := map[string]bool{}
			for _, chapter := range x.Chapters {
				eachSecretName(chapter, func(name string) { names[anchorKey(name)] = true })
			}
			return names
		}),
		pictures: sync.OnceValue(func() paths[*load.Reason] {
			pictures := paths[*load.Reason]{}
			for _, file := range x.book.Files.Files {
				if !file.Note && file.LeftOut != nil {
					pictures.add(file.Path, file.LeftOut)
				}
			}
			return pictures
		}),
	}
}

// eachName visits what may name something in a text that is not parsed: the start of each heading, bold line and row, a
// block's id, and the names in front matter. One too many only makes a warning of a broken link.
func eachName(text string, visit func(name string)) {
	listsNames := false
	for line := range strings.Lines(text) {
		line = strings.Trim(line, "> \t\n")
		label, value, _ := strings.Cut(line, ":")
		if item, isItem := strings.CutPrefix(line, "- "); isItem && listsNames {
			visit(item)
			continue
		}
		listsNames = slices.Contains([]string{"title", "name", "id", "alias", "aliases"}, strings.ToLower(label))
		switch {
		case listsNames:
			visit(value)
			for name := range strings.SplitSeq(value, ",") {
				visit(name)
			}
		case strings.HasPrefix(line, "#"), strings.HasPrefix(line, "**"), strings.HasPrefix(line, "|"):
			line = strings.TrimLeft(line, "#*| ")
			visit(line)
			visit(line[:strings.IndexAny(line+"|", "·•|*{(—–")])
		}
		if at := strings.LastIndexByte(line, '^'); at >= 0 {
			visit(line[at+1:])
		}
	}
}

func eachSecretName(chapter *outline.Chapter, visit func(name string)) {
	if chapter.SecretsLeftOut > 0 {
		for _, span := range chapter.Source.Comments() {
			eachName(chapter.Source.Text[span.Start:span.End], visit)
		}
	}
}

// Hides reports whether a name is that of something which is left out: an entry of a kind or, with no kind, anything.
func (x *Index) Hides(name, kind string) bool { return x.whyHidden(name, kind) != nil }

// whyHidden is [Index.Hides] with the reason, or nil.
func (x *Index) whyHidden(name, kind string) *load.Reason {
	chapter, anchor, _ := strings.Cut(name, "#")
	for layer := range x.layers {
		hidden := layer.hidden
		if hidden == nil {
			continue
		}
		for _, entry := range hidden.entries(name, kind) {
			if hidden.byID[entry.ID] == entry {
				return hidden.notes[entry.At.Source].leftOut
			}
		}
		if kind == "" {
			if titled := hidden.titled[key(name)]; titled != nil {
				return hidden.homes[titled[0]].leftOut
			} else if section := hidden.sections[chapter]; hidden.homes[section] != nil {
				return hidden.homes[section].leftOut
			} else if table := hidden.tables[name]; table != nil {
				return hidden.notes[table.Chapter.Source].leftOut
			}
		}
		bare := anchorKey(path.Base(chapter))
		if reason := layer.private.inNotes()[bare]; reason != nil {
			return reason
		} else if layer.private.inBoxes()[anchorKey(cmp.Or(anchor, bare))] {
			return secretBox
		}
	}
	return nil
}

// hasInSecretBox reports whether an anchor that a note lacks may be in one of its secret boxes.
func (n *note) hasInSecretBox(anchor string) bool {
	return n.SecretsLeftOut > 0 && n.index.private.inBoxes()[anchorKey(anchor[strings.LastIndexByte(anchor, '#')+1:])]
}

// reportHidden warns of a name that means something which is left out. A link to a secret is as its writer meant it.
func reportHidden(name outline.Stated, reason *load.Reason, problems *report.List) {
	if !reason.Secret {
		problems.Add(report.UnpublishedLink, name.At, "%s is left out of the book, so nothing of it is shown here", report.Quote(name.Text)).
			Advise("%s: publish it, or hide this between %%%% and %%%%", reason.Why)
	}
}

// hidesFile reports whether a name in a chapter means a picture or another file that is left out, and warns if so.
func (t *text) hidesFile(chapter *outline.Chapter, name string, at report.Place) bool {
	name, _, _ = strings.Cut(strings.TrimSpace(name), "#")
	folder, reason := path.Dir(chapter.Path), t.Index.book.ReasonFor(path.Join(path.Dir(chapter.Path), name))
	if listed := t.Index.Images.find(name, chapter); listed != "" && (reason == nil || !strings.Contains(name, "/")) {
		return false
	}
	for layer := range t.Index.layers {
		if found := layer.private.pictures().find(name, folder); found != nil && reason == nil {
			reason = found[0]
		}
		reason = cmp.Or(reason, layer.private.pictures().ending(name))
	}
	if reason != nil {
		reportHidden(outline.Stated{Text: name, At: at}, reason, t.problems)
	}
	return reason != nil
}

// imageAddress is [text.image], but gives no path for a picture that is left out.
func (t *text) imageAddress(chapter *outline.Chapter, mark dialect.Mark) string {
	if name, _, local := localPath(mark.Text); local && t.hidesFile(chapter, name, chapter.Place(mark.Span)) {
		return nowhere
	}
	return t.image(chapter, mark)
}

// asSecret puts a text in a secret box, for the game master's copy.
func asSecret(markdown string) string {
	return "<aside data-callout=\"secret\">\n\n<b>Secret</b>\n\n" + markdown + "\n\n" + boxEnd
}

// markSecret opens each page of a secret note with an empty box. One around the text would cost its headings their places.
func (n *note) markSecret() {
	if !n.secret {
		return
	}
	for _, section := range n.Sections {
		if section.Holds == nil && anchorOf(section.URL) == "" && n.entry == nil {
			section.Text = strings.TrimSpace(asSecret("") + "\n\n" + section.Text)
		}
	}
	for _, entry := range n.Entries {
		entry.Text = strings.TrimSpace(asSecret("") + "\n\n" + entry.Text)
	}
}
