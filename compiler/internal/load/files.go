package load

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/parallel"
)

// The limits on what is read. docs/diagnostics.md states them.
const (
	maxSettingsBytes = 1 << 20
	maxFileBytes     = 32 << 20
	maxBookBytes     = 128 << 20
	maxLines         = 2_000_000
	MaxChapters      = 50_000
	// MaxEntries also bounds a book's headings, which can be counted before any is parsed.
	MaxEntries = 200_000
)

// tooLarge refuses a file, with the remedy for one of its sort.
func tooLarge(name string, limit int) error {
	hint := "split it into smaller ones"
	switch ending := strings.ToLower(path.Ext(name)); {
	case limit == maxSettingsBytes:
		hint = "take out the settings and comments that the book does not need"
	case limit == maxBookBytes:
		hint = `take "previous" out of book.toml, and give the file to "rulewright build --since"`
	case ending == ".css" || ending == ".typ":
		hint = "move the pictures and fonts that are written out in it to files of their own"
	}
	return report.Errorf(hint, "it is larger than the limit of %d MB", limit>>20)
}

// ErrExcluded is why a file that the book leaves out cannot be read.
var ErrExcluded = errors.New("it is left out of the book")

// Read returns one of the book's files.
func (b *Book) Read(name string) ([]byte, error) {
	if b.ReasonFor(name) != nil {
		return nil, ErrExcluded
	}
	return b.read(name, maxFileBytes)
}

func (b *Book) read(name string, limit int) ([]byte, error) {
	// Opening a pipe would wait for ever.
	info, err := fs.Stat(b.Folder, name)
	switch {
	case err != nil:
		return nil, cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > int64(limit):
		return nil, tooLarge(name, limit)
	}
	file, err := b.Folder.Open(name)
	if err != nil {
		return nil, cause(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	data := make([]byte, info.Size())
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) { // an editor is saving it
		err = nil
	}
	return data[:n], cause(err)
}

// cause drops the operation and the path, which the diagnostic gives.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// Label returns the name by which diagnostics know one of the book's files.
func (b *Book) Label(name string) string { return path.Join(b.Prefix, name) }

// source returns a file's text, or reports why it has none.
func (b *Book) source(name string, limit int, problems *report.List) *dsl.Source {
	start := report.Start(b.Label(name))
	data, err := b.read(name, limit)
	if large, ok := errors.AsType[report.Advised](err); ok {
		problems.Add(report.Limit, start, "this file is not read: %v", err).Advise("%s", large.Hint)
		return nil
	} else if err != nil {
		problems.Add(report.Unreadable, start, "this file cannot be read: %v", err).
			Advise("put the file itself, not a link to it, in the book's folder")
		return nil
	}
	text, err := dsl.Decode(data)
	if bad, ok := errors.AsType[*dsl.DecodeError](err); ok {
		problems.Add(report.Encoding, start, "%s", bad.Message).Advise("save the file again as UTF-8").Line = bad.Line
		return nil
	}
	if strings.Count(text, "\n") > maxLines {
		problems.Add(report.Limit, start, "this file has more lines than the limit of %d", maxLines).Advise("split it into smaller ones")
		return nil
	}
	return dsl.NewSource(b.Label(name), text)
}

// Theme returns the text of one of the book's own style files, or "".
func (b *Book) Theme(name string, problems *report.List) string {
	if _, err := fs.Lstat(b.Folder, name); err != nil || b.Only != "" || b.SystemOnly {
		return ""
	}
	if source := b.source(name, maxFileBytes, problems); source != nil {
		return source.Text
	}
	return ""
}

// A Chapter is a Markdown file's text.
type Chapter struct {
	// Path is within the book.
	Path    string
	Source  *dsl.Source
	Options dialect.Options
}

// options returns how the book's chapters are read. A vault's are read as its settings say.
func (b *Book) options() dialect.Options {
	options := dialect.Options{Folds: b.AsNotes, SecretBoxes: b.secretBoxes, KeepSecrets: b.KeepSecrets}
	if !b.AsNotes {
		return options
	}
	var vault struct{ StrictLineBreaks bool }
	if data, err := b.read(".obsidian/app.json", maxSettingsBytes); err == nil && json.Unmarshal(data, &vault) == nil {
		options.LineBreaks = !vault.StrictLineBreaks
	}
	return options
}

// readAhead reads files side by side until they pass a book's limit, and returns a function for each that gives it.
func (b *Book) readAhead(names []string) []func() (*dsl.Source, report.List) {
	reads := make([]func() (*dsl.Source, report.List), len(names))
	var size atomic.Int64
	parallel.Each(len(names), func(i int) {
		reads[i] = sync.OnceValues(func() (source *dsl.Source, problems report.List) {
			if b.Unchanged != nil {
				source = b.Unchanged(names[i])
			}
			if source == nil {
				source = b.source(names[i], maxFileBytes, &problems)
			}
			if source != nil {
				size.Add(int64(len(source.Text)))
			}
			return source, problems
		})
		if size.Load() <= maxBookBytes && len(names) <= MaxChapters {
			reads[i]()
		}
	})
	return reads
}

// Chapters reads the files of those names, and reports whether it could read them all.
func (b *Book) Chapters(names []string, problems *report.List) (chapters []Chapter, whole bool) {
	size, lines, headings, options := 0, 0, 0, b.options()
	reads := b.readAhead(names)
	for i, name := range names {
		source, found := reads[i]()
		if *problems = append(*problems, found...); source == nil {
			continue
		}
		size, lines, headings = size+len(source.Text), lines+strings.Count(source.Text, "\n"), headings+strings.Count(source.Text, "\n#")
		if limit := limitPassed(size, lines, headings, len(names)); limit != "" {
			problems.Add(report.Limit, report.Start(source.File), "here the book passes the limit of %s", limit).
				Advise("divide it into several books")
			return nil, false
		}
		chapters = append(chapters, Chapter{name, source, options})
	}
	return chapters, len(chapters) == len(names)
}

// limitPassed names the limit on a whole book that these counts pass, or returns "".
func limitPassed(size, lines, headings, chapters int) string {
	switch {
	case chapters > MaxChapters:
		return fmt.Sprintf("%d chapters", MaxChapters)
	case size > maxBookBytes:
		return fmt.Sprintf("%d MB of text", maxBookBytes>>20)
	case lines > maxLines:
		return fmt.Sprintf("%d lines", maxLines)
	case headings > MaxEntries:
		return fmt.Sprintf("%d headings", MaxEntries)
	}
	return ""
}

// Unread yields the text of each note that is left out by its path. A text is empty if it cannot be read, or
// comes after more of them than a book may have.
func (b *Book) Unread(listing Listing) iter.Seq2[*File, string] {
	return func(yield func(*File, string) bool) {
		room := maxBookBytes
		for _, file := range listing.Files {
			if !file.Note || file.Read || file.LeftOut == nil {
				continue
			}
			data, _ := b.read(file.Path, min(room, maxFileBytes))
			text, _ := dsl.Decode(data)
			if room -= len(data); !yield(file, text) {
				return
			}
		}
	}
}
