package lsp

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/watch"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/editor"
)

// A workspace is the editor's open documents, and the books that they are in.
type workspace struct {
	// changed wakes the publisher. It holds one signal, however many changes there were.
	changed chan struct{}

	mu        sync.Mutex
	roots     []string             // the editor's folders, as URIs
	documents map[string]*document // by URI
	books     map[string]*book     // by name
	// edition counts the changes, in the editor and on disk.
	edition int
}

type document struct {
	uri     string
	version protocol.Integer
	text    string
	// in is the zero file while the document is in no book.
	in file
}

// A book is read again when it is asked for after a change.
type book struct {
	name, spelt string

	mu      sync.Mutex
	cache   compiler.Cache
	watcher *watch.Watcher
	sources *source.Book
	edition int
	view    *view
	// last is the newest view while the folders stay open, and rewritten has the files that have changed on disk since.
	last      *view
	rewritten []string
}

// A view is a book as one edition of the workspace had it.
type view struct {
	*editor.Book
	name, spelt string
	open        map[file]document
}

func newWorkspace() *workspace {
	return &workspace{changed: make(chan struct{}, 1), documents: map[string]*document{}, books: map[string]*book{}}
}

// change applies an edit to the workspace, which outdates every view.
func (w *workspace) change(edit func()) {
	w.mu.Lock()
	edit()
	w.edition++
	w.mu.Unlock()
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// adopt finds the book of a URI, and keeps it. The caller holds the lock.
func (w *workspace) adopt(uri string) file {
	in, spelt, ok := locate(uri)
	if !ok {
		return file{}
	}
	if w.books[in.book] == nil {
		w.books[in.book] = &book{name: in.book, spelt: spelt}
	}
	return in
}

// relocate finds each document's book afresh, since a book.toml may have come or gone.
func (w *workspace) relocate() {
	for _, doc := range w.documents {
		doc.in = w.adopt(doc.uri)
	}
}

func (w *workspace) didOpen(params protocol.DidOpenTextDocumentParams) (any, error) {
	item := params.TextDocument
	w.change(func() { w.documents[item.URI] = &document{item.URI, item.Version, item.Text, w.adopt(item.URI)} })
	return nil, nil
}

// didChangeParams has whole texts, which is what the server asks for.
type didChangeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier
	ContentChanges []protocol.TextDocumentContentChangeEventWhole
}

func (w *workspace) didChange(params didChangeParams) (any, error) {
	w.change(func() {
		if doc, changes := w.documents[params.TextDocument.URI], params.ContentChanges; doc != nil && len(changes) > 0 {
			doc.text, doc.version, doc.in = changes[len(changes)-1].Text, params.TextDocument.Version, w.adopt(doc.uri)
		}
	})
	return nil, nil
}

func (w *workspace) didClose(params protocol.DidCloseTextDocumentParams) (any, error) {
	w.change(func() { delete(w.documents, params.TextDocument.URI) })
	return nil, nil
}

func (w *workspace) didSave(any) (any, error) {
	w.change(w.relocate)
	return nil, nil
}

// didChangeFiles hears of what our own watchers may miss, as on a network's drive. An open document's text is known already.
func (w *workspace) didChangeFiles(params protocol.DidChangeWatchedFilesParams) (any, error) {
	w.mu.Lock()
	books := slices.Collect(maps.Values(w.books))
	isNews := slices.ContainsFunc(params.Changes, func(event protocol.FileEvent) bool {
		return event.Type != protocol.FileChangeTypeChanged || w.documents[event.URI] == nil
	})
	w.mu.Unlock()
	for i := 0; isNews && i < len(books); i++ {
		books[i].onDisk(nil)
	}
	return w.didSave(nil)
}

// viewOf returns the book that a URI is in, and the file's name there. The view is nil if there is none.
func (w *workspace) viewOf(uri string) (*view, string) {
	w.mu.Lock()
	in := w.adopt(uri)
	book := w.books[in.book]
	w.mu.Unlock()
	if book == nil {
		return nil, ""
	}
	return w.view(book), in.name
}

// view reads a book with the unsaved texts laid over it, unless nothing has changed.
// It returns nil for a book that is no longer there.
func (w *workspace) view(b *book) *view {
	b.mu.Lock()
	defer b.mu.Unlock()
	w.mu.Lock()
	edition, open := w.edition, map[file]document{}
	for _, doc := range w.documents {
		open[doc.in] = *doc
	}
	w.mu.Unlock()
	if b.view != nil && b.edition == edition {
		return b.view
	}
	b.edition, b.view = edition, nil
	if b.sources == nil && w.watch(b) != nil {
		return nil
	}
	overlay := func(folder fs.FS, name string) fs.FS {
		texts := map[string]string{}
		for in, doc := range open {
			if in.book == name {
				texts[in.name] = doc.text
			}
		}
		return editor.Overlay(folder, texts)
	}
	opts := b.sources.Options
	opts.Cache, opts.Secrets = &b.cache, true // a writer edits their secrets too
	openBase := opts.Open
	opts.Open = func(from, ref string) (fs.FS, string, error) {
		folder, name, err := openBase(from, ref)
		return overlay(folder, name), name, err
	}
	if edited, known := b.editedSinceLast(open); known {
		opts.Earlier, opts.Edited = b.last.Result, edited
	}
	if read, err := editor.Open(overlay(b.sources.FS, b.name), opts); err == nil {
		b.view = &view{read, b.name, b.spelt, open}
	}
	b.last, b.rewritten = b.view, nil
	return b.view
}

// editedSinceLast returns the book's files whose texts may differ from those of the last view, if no other book's do.
func (b *book) editedSinceLast(open map[file]document) (edited []string, known bool) {
	if b.last == nil {
		return nil, false
	}
	edited = slices.Clone(b.rewritten)
	for _, documents := range []map[file]document{open, b.last.open} {
		for in := range documents {
			was, now := b.last.open[in], open[in]
			if was.uri == now.uri && was.text == now.text || in == (file{}) {
				continue
			} else if in.book != b.name {
				return nil, false
			}
			edited = append(edited, in.name)
		}
	}
	return edited, true
}

// onDisk takes the files that have new texts, or nil if anything may have changed.
func (b *book) onDisk(rewritten []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rewritten = append(b.rewritten, rewritten...); rewritten == nil {
		b.close()
	}
}

// watch opens a book's folders, which stay open until more than a text in them changes.
func (w *workspace) watch(b *book) (err error) {
	b.close()
	b.watcher, err = watch.New(watch.MayChangeBook, func(rewritten []string) {
		b.onDisk(watch.Within(b.name, rewritten))
		w.change(w.relocate)
	})
	if err == nil {
		b.sources, err = b.watcher.Open(b.name, "")
	}
	return err
}

func (b *book) close() {
	if b.watcher != nil {
		go b.watcher.Close() // Linux takes tens of milliseconds over it
	}
	if b.sources != nil {
		_ = b.sources.Close() // they were only read
	}
	b.watcher, b.sources, b.last = nil, nil, nil
}

// openBooks returns the books that have an open document.
func (w *workspace) openBooks() (books []*book, edition int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, doc := range w.documents {
		if book := w.books[doc.in.book]; book != nil && !slices.Contains(books, book) {
			books = append(books, book)
		}
	}
	slices.SortFunc(books, func(a, b *book) int { return strings.Compare(a.name, b.name) })
	return books, w.edition
}

func (w *workspace) closeBooks() {
	w.mu.Lock()
	books := slices.Collect(maps.Values(w.books))
	w.mu.Unlock()
	for _, book := range books {
		book.onDisk(nil)
	}
}

// uri addresses a place's file as the editor does, if it has it open.
func (v *view) uri(at editor.Place) string {
	if doc, open := v.open[file{cmp.Or(at.Base, v.name), at.File}]; open {
		return doc.uri
	}
	return uriOf(cmp.Or(at.Base, v.spelt), at.File)
}
