// Package studio answers the requests of the studio's page about one book that
// is held in memory. The page keeps the files: each request brings those that
// have changed, and a reply that has files asks the page to change them.
package studio

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"
	"testing/fstest"
	"time"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/memfs"
)

// Files has contents by slash-separated path. In a list of changes, nil removes a file.
type Files = map[string][]byte

// A Request has a question, and what any question may need.
type Request struct {
	Question string `json:"question"`
	// Book tells one book from another. Folder is the name of its folder, which gives a book with no book.toml its title.
	Book   string          `json:"book"`
	Folder string          `json:"folder"`
	File   string          `json:"file"`
	At     editor.Position `json:"at"`
	Game   string          `json:"game"`
	Text   string          `json:"text"`
	Paths  []string        `json:"paths"`
	Body   json.RawMessage `json:"body"`
	// Secrets asks for the game master's copy of a download.
	Secrets bool `json:"secrets"`
	// Changes has the book's files that differ from those of the last request.
	// Given has the files that the question is about.
	Changes, Given Files `json:"-"`
}

// A Reply has a value that is fit for JSON, and files beside it.
type Reply struct {
	Value any
	Files Files
}

// A Session is the state between requests. The zero Session has a book with no files.
type Session struct {
	book, folder string
	files        fstest.MapFS
	cache        compiler.Cache
	// current is nil until a question needs the book as it now stands.
	current *edition
	// last is the newest result, unless a file has come or gone since. Edited has the files that have changed.
	last   *compiler.Result
	edited []string
	// sound is the last edition that had no errors, or nil.
	sound *edition
}

type question func(*Session, Request) (Reply, error)

var questions = map[string]question{
	"start": (*Session).start, "open": (*Session).open, "adopt": (*Session).adopt,
	"add": (*Session).add, "download": (*Session).download,
	"check": compiled((*Session).check), "complete": compiled((*Session).complete), "hover": compiled((*Session).hover),
	"locate": compiled((*Session).locate), "site": compiled((*Session).site), "workshop": compiled((*Session).workshop),
	"update": compiled((*Session).update), "move": compiled((*Session).move), "unlist": compiled((*Session).unlist),
	"retitle": compiled((*Session).retitle), "paragraph": compiled((*Session).paragraph),
	"details": (*Session).details, "set-details": compiled((*Session).setDetails),
	"kinds": compiled((*Session).kinds), "learn": (*Session).learn, "change-game": (*Session).changeGame,
	"receive": compiled((*Session).receive), "game": compiled((*Session).game),
}

// compiled gives a question the book as it now stands.
func compiled(answer func(*Session, *edition, Request) (Reply, error)) question {
	return func(s *Session, r Request) (Reply, error) {
		book, err := s.edition()
		if err != nil {
			return Reply{}, err
		}
		return answer(s, book, r)
	}
}

// Answer takes a request's changes, and then answers it. An error's text is for the writer.
func (s *Session) Answer(r Request) (Reply, error) {
	if r.Book != s.book {
		s.book, s.folder, s.current, s.last, s.sound = r.Book, r.Folder, nil, nil, nil
	}
	for name, data := range r.Changes {
		if s.edited = append(s.edited, name); data == nil || s.files[name] == nil {
			s.last = nil
		}
	}
	if len(r.Changes) > 0 {
		s.files, s.current = changed(s.files, r.Changes), nil
	}
	answer := questions[r.Question]
	if answer == nil {
		return Reply{}, fmt.Errorf("the studio has no answer to %q", r.Question)
	}
	return answer(s, r)
}

// changed leaves its argument as it was, since a compiled book may still read from it.
func changed(folder fstest.MapFS, changes Files) fstest.MapFS {
	next := fstest.MapFS{}
	maps.Copy(next, folder)
	for name, data := range changes {
		if data == nil {
			delete(next, name)
		} else {
			next[name] = &fstest.MapFile{Data: data, ModTime: time.Now()} // by which the compiler knows a picture that it has read
		}
	}
	return next
}

// options lets a book build on what is bundled, and on a folder within its own. The writer sees their secrets.
func (s *Session) options(files fs.FS) compiler.Options {
	own := "./" + s.folder // which no bundled book is called
	open := func(from, ref string) (fs.FS, string, error) {
		folder, name, err := content.Open(from, ref)
		if within := path.Join(".", strings.TrimPrefix(from, own), ref); err != nil {
			if _, missing := fs.Stat(files, within); missing == nil {
				folder, err = fs.Sub(files, within)
				name = strings.TrimSuffix(own+"/"+within, "/.")
			}
		}
		return folder, name, err
	}
	return compiler.Options{Name: own, Open: open, Cache: &s.cache, Secrets: true}
}

// with compiles the book as it would be after some changes.
func (s *Session) with(changes Files) (*editor.Book, error) {
	files := memfs.New(changed(s.files, changes))
	return editor.Open(files, s.options(files))
}
