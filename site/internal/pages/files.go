package pages

import (
	"io/fs"
	"iter"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rulewright/rulewright/internal/parallel"
	"github.com/rulewright/rulewright/site/internal/markup"
	"github.com/rulewright/rulewright/site/internal/offline"
)

const (
	// siteFolder holds every file but singlePath.
	siteFolder = "site/"
	singlePath = "rulebook.html"

	workerURL    = "sw.js"
	searchFolder = "assets/search/"
)

// A file is one of the site's, not yet rendered. Whoever calls render may keep what it returns.
type file struct {
	url    string
	render func(w *worker) ([]byte, error)
}

// series names every file that is no picture, and holds neither the whole book nor its index. A
// single file is looked for in this order, so those that are slow to name come last.
func (s *site) series() []iter.Seq[file] {
	return []iter.Seq[file]{
		readyFiles("", s.theme.files), s.otherAssets, s.coverPage, s.creditsPage, s.changesPage, s.chapterPages, s.viewPages,
		s.formsPage, s.namesakePages, s.listPages, s.entryPages, s.cardScripts, lateFiles("", s.installable), s.mentionPages, s.indexPages,
	}
}

// newFile returns a file that cannot fail to render.
func newFile(url string, render func(w *worker) []byte) file {
	return file{url, func(w *worker) ([]byte, error) { return render(w), nil }}
}

// plainPage is a page that belongs to no chapter. Its sidebar marks the link to current.
func (s *site) plainPage(url, title, current string, main func(out *markup.Fragment)) file {
	return newFile(url, func(w *worker) []byte {
		f := s.newFrame(rootOf(url), current, -1)
		s.begin(w, f, subject{title: title, url: url})
		main(&w.main)
		return w.finish(f)
	})
}

func readyFiles(folder string, files map[string][]byte) iter.Seq[file] {
	return lateFiles(folder, func() (map[string][]byte, error) { return files, nil })
}

// lateFiles are made together. If that fails, they are one file whose rendering does.
func lateFiles(folder string, load func() (map[string][]byte, error)) iter.Seq[file] {
	return func(yield func(file) bool) {
		files, err := load()
		if err != nil {
			yield(file{render: func(*worker) ([]byte, error) { return nil, err }})
			return
		}
		for name, data := range files {
			if !yield(file{folder + name, func(*worker) ([]byte, error) { return data, nil }}) {
				return
			}
		}
	}
}

// Files renders a book's files, all of them or one. It is safe for concurrent use.
type Files struct{ site *site }

// New renders nothing yet.
func New(in Input) (Files, error) {
	s, err := newSite(in)
	return Files{s}, err
}

// One renders the file that [Files.All] gives that path, or returns [fs.ErrNotExist].
func (f Files) One(path string) (data []byte, err error) {
	s, series := f.site, f.site.series()
	url, inSite := strings.CutPrefix(path, siteFolder)
	switch {
	case path == singlePath:
		return s.singleFile()
	case !inSite || url == "":
		return nil, fs.ErrNotExist
	case url == printURL:
		return s.whole().page, nil
	case url == workerURL:
		return s.writeAllButWorker(func(string, []byte) error { return nil })
	case strings.HasPrefix(url, searchFolder):
		series = []iter.Seq[file]{lateFiles(searchFolder, s.search)}
	}
	if data, err := s.picture(url); data != nil || err != nil {
		return data, err
	}
	for _, files := range series {
		for file := range files {
			if file.url == url || file.url == "" {
				return file.render(&worker{})
			}
		}
	}
	return nil, fs.ErrNotExist
}

// All writes site/… and rulebook.html.
func (f Files) All(write func(path string, data []byte) error) error {
	script, err := f.site.writeAllButWorker(write)
	if err != nil {
		return err
	}
	return write(siteFolder+workerURL, script)
}

// writeAllButWorker returns the service worker, which has a checksum of every other file of the site.
func (s *site) writeAllButWorker(write func(path string, data []byte) error) ([]byte, error) {
	var inventory offline.Inventory
	// The pictures go before the pages, which may need to know how their copies came out.
	if err := s.writePictures(&inventory, write); err != nil {
		return nil, err
	}
	// The index goes next, since it is made on one core and would otherwise end last.
	s.rendersAll.Store(true)
	if _, err := s.search(); err != nil {
		return nil, err
	}
	put := func(url string, data []byte) error {
		inventory.Add(url, data)
		return write(siteFolder+url, data)
	}
	// Few jobs run at once, so that the long ones that use one core are not crowded out to the end.
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	group.Go(func() error {
		if err := put(printURL, s.whole().page); err != nil {
			return err
		}
		single, err := s.singleFile()
		if err != nil {
			return err
		}
		return write(singlePath, single)
	})
	for _, series := range append(s.series(), lateFiles(searchFolder, s.search)) {
		group.Go(func() error {
			files := slices.Collect(series)
			return parallel.With(len(files), func(w *worker, i int) error {
				w.main, w.page = w.main[:0], w.page[:0]
				data, err := files[i].render(w)
				if err != nil {
					return err
				}
				return put(files[i].url, data)
			})
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return inventory.Worker(s.theme.worker)
}
