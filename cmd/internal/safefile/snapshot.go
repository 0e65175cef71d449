package safefile

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"
	"testing/fstest"

	"github.com/rulewright/rulewright/internal/markdown"
)

// A Snapshot is a folder whose chapters and settings stay as they were when first
// opened. Edits that are worked out from it can so be held to what was read.
type Snapshot struct {
	folder fs.FS
	mutex  sync.Mutex
	read   map[string][]byte
	listed []string
}

// NewSnapshot reads nothing yet.
func NewSnapshot(folder fs.FS) *Snapshot {
	return &Snapshot{folder: folder, read: map[string][]byte{}, listed: []string{"."}}
}

// Open reads a whole chapter, so ask [Snapshot.Stat] for its size first.
func (s *Snapshot) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(s.folder, name); err != nil || info.IsDir() || !markdown.IsFile(name) && path.Ext(name) != ".toml" {
		return s.folder.Open(name)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.read[name] == nil {
		data, err := fs.ReadFile(s.folder, name)
		if err != nil {
			return nil, err
		}
		s.read[name] = data
	}
	return fstest.MapFS{name: {Data: s.read[name]}}.Open(name)
}

// Stat implements [fs.StatFS].
func (s *Snapshot) Stat(name string) (fs.FileInfo, error) {
	s.mutex.Lock()
	data := s.read[name]
	s.mutex.Unlock()
	if data != nil {
		return fstest.MapFS{name: {Data: data}}.Stat(name)
	}
	return fs.Stat(s.folder, name)
}

// ReadDir implements [fs.ReadDirFS].
func (s *Snapshot) ReadDir(name string) ([]fs.DirEntry, error) {
	s.mutex.Lock()
	s.listed = append(s.listed, name)
	s.mutex.Unlock()
	return fs.ReadDir(s.folder, name)
}

// Lstat implements [fs.ReadLinkFS].
func (s *Snapshot) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(s.folder, name) }

// ReadLink implements [fs.ReadLinkFS].
func (s *Snapshot) ReadLink(name string) (string, error) { return fs.ReadLink(s.folder, name) }

// Write gives files that were read new content, as [Apply] does, in the folder
// dir that the snapshot is of. It also sweeps each folder that was listed.
func (s *Snapshot) Write(dir string, files map[string][]byte) error {
	Sweep(dir, slices.Compact(slices.Sorted(slices.Values(s.listed)))...)
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(files)) {
		changes = append(changes, Change{name, s.read[name], files[name]})
	}
	return Apply(dir, changes...)
}
