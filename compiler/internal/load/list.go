package load

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/markdown"
)

// OutputMarker is the file by which a folder of output is known.
const OutputMarker = ".rulewright-output"

// A Listing has a book's files.
type Listing struct {
	// Files is in the order of their names, which is the order in which ids are given.
	Files []*File
	// Others has the paths of the files that are no notes and not left out, which chapters may show or link to.
	Others []string
	// Places is what [Book.Arrange] makes of contents.
	Places Places
	// Tools has the other tools by the paths of the folders that hold their settings.
	Tools map[string][]*tool.Tool
}

// A File is a note, a picture or any other file, or a folder that is not looked into.
type File struct {
	Path string
	// Note says that it is Markdown, and Read that its text is wanted, if only so that both copies of a book have the same ids.
	Note, Read bool
	// LeftOut is nil for a file that is in the book.
	LeftOut *Reason
	// Secret says that only the game master's copy has it.
	Secret bool

	tools []*tool.Tool
	entry fs.DirEntry
}

// Notes returns the paths of the notes that are read.
func (l Listing) Notes() []string {
	return lists.Map(lists.Filter(l.Files, func(f *File) bool { return f.Read }), func(f *File) string { return f.Path })
}

// A lister walks a book's folder.
type lister struct {
	*Book
	Listing
	// troubles has what is wrong with each folder or its tools' settings, which matters only if the book has files from there.
	troubles map[string]*report.List
	problems *report.List
}

// List finds the book's files, and leaves out those that their paths say are not published. [Book.Select] then goes by their texts.
func (b *Book) List(problems *report.List) Listing {
	if b.SystemOnly {
		return Listing{}
	} else if b.Only != "" {
		return Listing{Files: []*File{{Path: b.Only, Note: true, Read: true}}}
	}
	l := lister{Book: b, Listing: Listing{Tools: map[string][]*tool.Tool{}}, troubles: map[string]*report.List{}, problems: problems}
	l.walk(".", nil)
	slices.SortFunc(l.Files, func(x, y *File) int { return spelling.ComparePaths(x.Path, y.Path) })
	b.selectByPath(l.Files)
	l.report(".")
	for _, file := range l.Files {
		switch {
		case !file.Note && file.LeftOut == nil:
			l.warnOfSkipped(file)
		case file.Read && !utf8.ValidString(file.Path):
			problems.Add(report.Encoding, l.start(file.Path), "this file's name is not valid UTF-8").Advise("rename it")
			file.Read = false
		case file.Read:
			for folder := path.Dir(file.Path); folder != "." && len(l.troubles) > 0; folder = path.Dir(folder) {
				l.report(folder)
			}
		}
	}
	return l.Listing
}

func (l *lister) start(name string) report.Place {
	return report.Start(l.Label(strings.ToValidUTF8(name, "?")))
}

func (l *lister) report(folder string) {
	if troubles := l.troubles[folder]; troubles != nil {
		*l.problems = append(*l.problems, *troubles...)
		delete(l.troubles, folder)
	}
}

func (l *lister) walk(folder string, tools []*tool.Tool) {
	entries, err := fs.ReadDir(l.Folder, folder)
	if err != nil && (folder == "." || l.isWanted(folder, tools)) {
		l.problems.Add(report.Unreadable, l.start(folder), "this folder cannot be read: %v", cause(err)).
			Advise("make it readable, or move it out of the book")
	}
	here := l.toolFolder(folder, entries, &report.List{})
	if folder == "." {
		here.Parent = l.parentOfDocs(here.Problems)
	}
	above := tools
	tools = tool.Find(here, above)
	l.Tools[folder] = lists.Filter(tools, func(t *tool.Tool) bool { return !slices.Contains(above, t) })
	if len(*here.Problems) > 0 {
		l.troubles[folder] = here.Problems
	}
	patterns := slices.Concat(l.include, l.exclude, l.secretFiles)
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		patterns.Use(name)
		if entry.IsDir() {
			if why := l.foreign(name); why != "" {
				l.Files = append(l.Files, &File{Path: name, LeftOut: &Reason{Why: why}})
			} else {
				l.walk(name, tools)
			}
		} else if !strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(entry.Name(), "~$") {
			l.Files = append(l.Files, &File{Path: name, Note: isNote(name, here.Names), tools: tools, entry: entry})
		}
	}
}

// isNote reports whether a file is a chapter. Beside a database, Notion may export a copy with the rows that its view hides.
func isNote(name string, neighbours []string) bool {
	if !markdown.IsNotionDatabase(name) {
		return markdown.IsFile(name)
	}
	view, isCopy := strings.CutSuffix(path.Base(name), "_all.csv")
	return !isCopy || !slices.Contains(neighbours, view+".csv")
}

// isWanted reports whether a note in a folder would be read.
func (l *lister) isWanted(folder string, tools []*tool.Tool) bool {
	note := &File{Path: folder + "/note.md", Note: true, tools: tools}
	return l.bySettings(note) == nil && inPrivateFolder(note) == nil && byTools(note) == nil
}

func (b *Book) toolFolder(folder string, entries []fs.DirEntry, problems *report.List) tool.Folder {
	read := func(name string) *dsl.Source {
		if _, err := fs.Lstat(b.Folder, name); errors.Is(err, fs.ErrNotExist) || !fs.ValidPath(name) {
			return nil
		}
		return b.source(name, maxSettingsBytes, problems)
	}
	return tool.Folder{Path: folder, Names: lists.Map(entries, fs.DirEntry.Name), Read: read, Problems: problems}
}

// parentOfDocs returns the folder that holds a book whose own is called docs, or nil.
func (b *Book) parentOfDocs(problems *report.List) *tool.Folder {
	if b.open == nil || path.Base(strings.ReplaceAll(b.Name, `\`, "/")) != "docs" {
		return nil
	}
	folder, name, err := b.open(b.Name, "..")
	if err != nil {
		return nil
	}
	entries, _ := fs.ReadDir(folder, ".") // one that cannot be listed has no settings to follow
	return new((&Book{Folder: folder, Prefix: name}).toolFolder(".", entries, problems))
}

// warnOfSkipped reports a file from which its writer may expect chapters.
func (l *lister) warnOfSkipped(file *File) {
	name, extension := file.Path, path.Ext(file.Path)
	if l.include != nil && l.include.Covering(name) == nil {
		return
	}
	if strings.EqualFold(extension, ".txt") && markdown.IsFile(strings.TrimSuffix(name, extension)) {
		l.problems.Add(report.SkippedFile, l.start(name), "this file's name ends in .txt, so it is not read as a chapter").
			Advise("rename it to end in .md")
	} else if file.entry.Type()&fs.ModeSymlink != 0 && l.foreign(name) == "" {
		if info, err := fs.Stat(l.Folder, name); err == nil && info.IsDir() || err != nil && extension == "" {
			l.problems.Add(report.SkippedFile, l.start(name), "links to folders are not followed, so no chapter is read from this one").
				Advise("move the folder into the book, or make it a book that this one extends")
		}
	}
}

func isNeverRead(folder string) bool {
	base := path.Base(folder)
	return strings.HasPrefix(base, ".") || base == "node_modules" || base == "__MACOSX" || folder == "dist"
}

// foreign says why a folder is no part of the book, or returns "".
func (b *Book) foreign(folder string) string {
	holds := func(name string) bool {
		_, err := fs.Stat(b.Folder, path.Join(folder, name))
		return err == nil
	}
	switch {
	case isNeverRead(folder):
		return "no folder of that name is read"
	case holds(OutputMarker), path.Base(folder) == "_site" && holds("../_config.yml"):
		return "it is the output of a build"
	case holds("book.toml"):
		return "it is another book"
	}
	return ""
}

// hasNotes reports whether the folder has any Markdown file.
func (b *Book) hasNotes() (found bool) {
	_ = fs.WalkDir(b.Folder, ".", func(name string, file fs.DirEntry, err error) error {
		switch {
		case err != nil, name == ".":
		case file.IsDir() && b.foreign(name) != "":
			return fs.SkipDir
		case !file.IsDir() && markdown.IsFile(name) && !strings.HasPrefix(file.Name(), "."):
			found = true
			return fs.SkipAll
		}
		return nil //nolint:nilerr // listing the book reports it
	})
	return found
}
