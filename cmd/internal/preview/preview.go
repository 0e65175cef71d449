// Package preview keeps a book built in memory, and builds it again whenever
// its sources change.
package preview

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/watch"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/site"
)

// A State is the outcome of one build.
type State struct {
	// Edition is the last good build, or nil if there has been none.
	Edition *Edition
	// Failed says that this build gave no edition.
	Failed      bool
	Diagnostics []dsl.Diagnostic
	// Err is trouble that is no mistake in the book, such as an unreadable file.
	Err  error
	Took time.Duration
	// Outdated is closed when a newer state takes this one's place.
	Outdated chan struct{}
}

// A Preview is a book that is kept built. It is safe for concurrent use.
type Preview struct {
	// Folder is where chapters can be added. It is empty for a bundled book and
	// for a single file.
	Folder string
	// Secrets says that this is the game master's copy.
	Secrets bool

	// name and extends are as [source.Open] takes them.
	name, extends string
	// settings has the files that keep others out of the book. Built without one, as
	// in the middle of a save by rename, the book would show what it excludes.
	settings []string
	built    func(*State)
	state    atomic.Pointer[State]

	mu       sync.Mutex
	cache    compiler.Cache
	pictures site.Cache
	// watcher and book serve the last whole build, and the edits since. Both are nil once the preview is closed.
	watcher *watch.Watcher
	book    *source.Book
	// last is the newest result, or nil if the newest build gave none.
	last *compiler.Result
}

// Open builds the book that [source.Open] finds, and calls built after that and
// every later build. A book with mistakes is no error: the state has them.
func Open(name, extends string, secrets bool, built func(*State)) (*Preview, error) {
	book, err := source.Open(name, extends)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	// These names hold even while a save by rename has book.toml missing.
	p := &Preview{Secrets: secrets, name: book.Options.Name, extends: book.Options.Extends, built: built}
	if book.Options.File == "" {
		p.Folder = book.Dir
	}
	p.state.Store(&State{Outdated: make(chan struct{})})
	p.Change(func() bool { return true })
	return p, nil
}

// State returns the outcome of the newest build.
func (p *Preview) State() *State { return p.state.Load() }

// Change calls edit while no build or other edit runs. If edit reports that it
// changed the sources, the book is built again. Change returns the state that
// the edit led to.
func (p *Preview) Change(edit func() bool) *State {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !edit() {
		return p.State()
	}
	return p.rebuild(nil)
}

// rebuild takes the files that have new texts, or nil if anything may have changed. The caller holds the lock.
func (p *Preview) rebuild(edited []string) *State {
	start, old := time.Now(), p.State()
	state := &State{Edition: old.Edition, Failed: true, Outdated: make(chan struct{})}
	if state.Err = p.build(state, edited); state.Err == nil {
		state.Err = p.watcher.Err()
	}
	state.Took = time.Since(start)
	p.state.Store(state)
	close(old.Outdated)
	p.built(state)
	return state
}

// Close stops watching.
func (p *Preview) Close() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.book != nil {
		err = p.book.Close()
	}
	if p.watcher != nil {
		err = errors.Join(err, p.watcher.Close())
	}
	p.watcher, p.book, p.last = nil, nil, nil
	return err
}

func (p *Preview) build(state *State, edited []string) error {
	if edited == nil || p.last == nil {
		if err := p.openAfresh(); err != nil {
			return err
		}
	}
	book := *p.book
	book.Options.Earlier, book.Options.Edited, p.last = p.last, edited, nil
	result, err := book.Compile()
	if err != nil {
		return err
	}
	if gone := p.missingSettings(result); gone != "" {
		return fmt.Errorf("%s is gone: put it back, or start the preview again to do without it", book.Path(gone))
	}
	p.last = result
	if state.Diagnostics = result.Diagnostics; result.Failed() {
		return nil
	}
	edition, err := newEdition(result, &p.pictures)
	if err == nil {
		state.Edition, state.Failed = edition, false
	}
	return err
}

// missingSettings returns a file of settings that the last build followed and that is now gone, or "".
func (p *Preview) missingSettings(result *compiler.Result) string {
	holds := func(name string) bool { return p.Folder != "" && name != "" && source.Holds(p.Folder, name) }
	if gone := lists.Find(p.settings, func(name string) bool { return !holds(name) }); gone != "" {
		return gone
	}
	names := append(lists.Map(result.LeftOut, func(omission compiler.Omission) string { return omission.Settings }), source.BookFile)
	slices.Sort(names)
	p.settings = lists.Filter(slices.Compact(names), holds)
	return ""
}

// openAfresh gives a whole build its own watcher, so that none is left holding a folder that has moved.
func (p *Preview) openAfresh() (err error) {
	var watcher *watch.Watcher
	watcher, err = watch.New(watch.MayChangeBook, func(rewritten []string) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.watcher == watcher {
			p.rebuild(watch.Within(p.Folder, rewritten))
		}
	})
	if err != nil {
		return err
	}
	if p.watcher != nil {
		go p.watcher.Close() // Linux takes tens of milliseconds over it
	}
	if p.book != nil {
		_ = p.book.Close() // its folders were only read
	}
	p.watcher, p.last = watcher, nil
	if p.book, err = watcher.Open(p.name, p.extends); err == nil {
		p.book.Options.Cache, p.book.Options.Secrets = &p.cache, p.Secrets
	}
	return err
}
