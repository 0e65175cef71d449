package load

// The one step that decides which files are in a book.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Reason says why a file is left out.
type Reason struct {
	// Sort is what to call all such notes, with the word "note" in it. It is empty for a file that nobody would expect in the book.
	Sort string
	// Why is about this file, and Remedy says how to publish it.
	Why, Remedy string
	// Settings is the path of the other tool's settings that decided, or "".
	Settings string
	// Secret says that the game master's copy has the file.
	Secret bool
	// KeepsNoID says that the file is no part of the book, rather than a part that is not published.
	KeepsNoID bool
}

// Drawing is why the note that holds an Excalidraw drawing is left out.
var Drawing = &Reason{Why: "it is an Excalidraw drawing, which is shown as the picture that it exports"}

const bringBack = `name them in book.toml, as in include = ["**", "my-folder"]`

// ReasonFor says why the file at a path is left out, whether it is there or not, or returns nil.
func (b *Book) ReasonFor(name string) *Reason {
	if reason, listed := b.reasons[tool.Fold(name)]; listed {
		return reason
	} else if g := b.secretFiles.Covering(name); g != nil && !b.KeepSecrets {
		return secret("[secrets] has " + report.Quote(g.Value))
	}
	return b.bySettings(&File{Path: name})
}

func (b *Book) selectByPath(files []*File) {
	leaveOut(files, b.bySettings, nil)
	leaveOut(files, inPrivateFolder, b.include)
	leaveOut(files, byTools, b.include)
	for _, file := range files {
		file.Read = file.Note && file.LeftOut == nil
	}
}

// Select leaves out the files that front matter says are not published, and the secrets. Documents has the notes by their paths.
func (b *Book) Select(listing *Listing, documents map[string]*dialect.Document) {
	files, marks, notes := listing.Files, map[string]mark{}, tool.Notes{}
	onlyMarked, optedIn := b.publish == "marked", ""
	for _, file := range files {
		if doc := documents[file.Path]; doc != nil {
			notes[tool.Fold(file.Path)], marks[file.Path] = doc, markOf(doc)
			if marks[file.Path].published && b.publish == "" && !onlyMarked {
				onlyMarked, optedIn = true, ", as "+report.Quote(file.Path)+" has"
			}
		}
		file.Secret = marks[file.Path].secret || b.secretFiles.Covering(file.Path) != nil
	}
	leaveOut(files, func(file *File) *Reason {
		if key := marks[file.Path].hiddenBy; key != "" {
			return &Reason{Sort: "unpublished note", Why: "its front matter has " + key, Remedy: "take the mark out of their front matter"}
		}
		return nil
	}, nil)
	leaveOut(files, func(file *File) *Reason {
		return firstTool(file, func(t *tool.Tool) string { return t.HidesNote(file.Path, notes) })
	}, b.include)
	leaveOut(files, func(file *File) *Reason {
		switch {
		case file.Secret && !b.KeepSecrets && marks[file.Path].secret:
			return secret("its front matter has secret: true")
		case file.Secret && !b.KeepSecrets:
			return secret("[secrets] has " + report.Quote(b.secretFiles.Covering(file.Path).Value))
		case documents[file.Path] != nil && documents[file.Path].FrontMatter.Get("excalidraw-plugin").Text != "":
			return Drawing
		case file.Note && onlyMarked && !file.Secret && !marks[file.Path].published:
			return &Reason{
				Sort: "note without publish: true", Why: "its front matter has no publish: true" + optedIn,
				Remedy: `put publish = "all" in book.toml`,
			}
		}
		return nil
	}, nil)
	b.reasons = make(map[string]*Reason, len(files))
	for _, file := range files {
		// Of two paths that differ only in letter case, one that is left out decides.
		if folded := tool.Fold(file.Path); b.reasons[folded] == nil {
			b.reasons[folded] = file.LeftOut
		}
		if !file.Note && file.LeftOut == nil {
			listing.Others = append(listing.Others, file.Path)
		}
	}
}

// SelectedAlike reports whether [Book.Select] would go the same way with one text of a note as with another.
func SelectedAlike(a, b *dialect.Document) bool {
	matter := func(doc *dialect.Document) string { return doc.Source.Text[:doc.FrontMatter.Span.End] }
	return matter(a) == matter(b) && markOf(a) == markOf(b)
}

func secret(why string) *Reason {
	return &Reason{Sort: "secret note", Why: why, Remedy: "add --secrets for the game master's copy", Secret: true}
}

// leaveOut applies a rule to the files that are still in the book. A pattern of include brings back what it covers if the rule would
// leave it nothing: so "scratch" brings back that folder, and "**" or "rules" brings back nothing that lies among published notes.
func leaveOut(files []*File, rule func(*File) *Reason, include settings.Globs) {
	files = lists.Filter(files, func(file *File) bool { return file.LeftOut == nil })
	for _, file := range files {
		file.LeftOut = rule(file)
	}
	var back []*File
	for _, g := range include {
		covered := lists.Filter(files, func(file *File) bool { return g.Covers(file.Path) })
		hasNotes := slices.ContainsFunc(covered, func(file *File) bool { return file.Note })
		if !slices.ContainsFunc(covered, func(file *File) bool { return file.LeftOut == nil && file.Note == hasNotes }) {
			back = append(back, covered...)
		}
	}
	for _, file := range back {
		file.LeftOut = nil
	}
}

func (b *Book) bySettings(file *File) *Reason {
	reason := func(why string) *Reason {
		return &Reason{Sort: "excluded note", Why: why, Remedy: "change include or exclude in book.toml", KeepsNoID: true}
	}
	if g := b.exclude.Covering(file.Path); g != nil {
		return reason("exclude has " + report.Quote(g.Value))
	} else if file.Note && b.include != nil && b.include.Covering(file.Path) == nil {
		return reason("no pattern of include matches it")
	}
	return nil
}

func inPrivateFolder(file *File) *Reason {
	for folder := range strings.SplitSeq(path.Dir(file.Path), "/") {
		// Writers put marks and numbers before a folder's name to sort it.
		if strings.EqualFold(strings.Trim(folder, "0123456789 _-.()[]"), "private") {
			return &Reason{Sort: "note in a private folder", Why: "it is in the folder " + report.Quote(folder), Remedy: bringBack}
		}
	}
	return nil
}

func byTools(file *File) *Reason {
	if file.Note && slices.ContainsFunc(file.tools, func(t *tool.Tool) bool { return t.OutlineNote == file.Path }) {
		return &Reason{Why: "it is the list of the book's pages"}
	}
	return firstTool(file, func(t *tool.Tool) string { return t.Hides(file.Path) })
}

func firstTool(file *File, hides func(*tool.Tool) string) *Reason {
	for _, t := range file.tools {
		if why := hides(t); why != "" {
			return &Reason{
				Sort: fmt.Sprintf("note that %s ignores", t.Name), Why: fmt.Sprintf("%s leaves it out: %s", t.Name, why),
				Remedy: bringBack, Settings: t.File, KeepsNoID: strings.Contains("/"+file.Path, "/_drafts/"),
			}
		}
	}
	return nil
}
