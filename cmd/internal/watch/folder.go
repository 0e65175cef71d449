package watch

import (
	"io/fs"
	"path"
	"path/filepath"
)

// Folder returns files, which stands for the absolute path dir, with every
// read watched.
func (w *Watcher) Folder(dir string, files fs.FS) fs.FS {
	w.want(dir)
	return folder{w, dir, files}
}

type folder struct {
	watcher *Watcher
	dir     string
	files   fs.FS
}

// want watches a file, the folders above it, and what it links to.
func (f folder) want(name string) {
	if !fs.ValidPath(name) || f.watcher.wants(filepath.Join(f.dir, name)) {
		return
	}
	for part := name; part != "."; part = path.Dir(part) {
		f.watcher.want(filepath.Join(f.dir, part))
	}
	if f.watcher.isPlain(filepath.Join(f.dir, name)) {
		return
	}
	if target, err := filepath.EvalSymlinks(filepath.Join(f.dir, name)); err == nil && target != filepath.Join(f.dir, name) {
		f.watcher.wantTarget(target)
	}
}

func (f folder) Open(name string) (fs.File, error) {
	f.want(name)
	return f.files.Open(name)
}

func (f folder) Stat(name string) (fs.FileInfo, error) {
	f.want(name)
	return fs.Stat(f.files, name)
}

func (f folder) ReadDir(name string) ([]fs.DirEntry, error) {
	f.want(name)
	f.watcher.list(filepath.Join(f.dir, name))
	entries, err := fs.ReadDir(f.files, name)
	if dir := filepath.Join(f.dir, name); name == "." || f.watcher.isPlain(dir) {
		f.watcher.notePlain(dir, entries)
	}
	return entries, err
}
