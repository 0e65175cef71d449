package output

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// Unstable returns the path at which to make the subfolder name, for a library
// that writes its own files and never the same bytes twice. The subfolder must
// follow from the build's other files, for the earlier one is kept if none of
// them changed. It lists its files itself, so that the folder's list is stable.
//
// Call Unstable at most once, before any Write.
func (f *Folder) Unstable(name string) (string, error) {
	f.unstable, f.lastUnstable = name, list{}
	live, err := f.openLive(name)
	if err != nil {
		return "", err
	}
	if live != nil {
		defer live.Close()
		if _, err := f.lastUnstable.read(live, listFile); err != nil {
			return "", err
		}
		if sum, ok := checksumOf(live, listFile); ok {
			f.lastUnstable.add(path.Join(name, listFile), sum)
		}
		f.earlier.addAll(f.lastUnstable)
	}
	return filepath.Join(f.dir, stagedPath(name)), nil
}

func (f *Folder) isUnstable(name string) bool {
	return f.unstable != "" && strings.HasPrefix(name, f.unstable+"/")
}

func (f *Folder) earlierUnstable() []string {
	var names []string
	for v := range f.earlier.all {
		if f.isUnstable(v.name) {
			names = append(names, v.name)
		}
	}
	return names
}

func (f *Folder) unstableIsWhole() bool {
	for v := range f.lastUnstable.all {
		if sum, ok := checksumOf(f.root, v.name); !ok || sum != v.sum {
			return false
		}
	}
	return f.unstable == "" || len(f.lastUnstable) > 1
}

// stageUnstable lists the new subfolder's files, in the subfolder and for the journal.
func (f *Folder) stageUnstable() (list, error) {
	files := list{}
	if f.unstable == "" {
		return files, nil
	}
	err := fs.WalkDir(f.root.FS(), stagedPath(f.unstable), func(staged string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(staged, stagedPath(".")+"/")
		if entry.IsDir() {
			_, err := f.subfolder(name)
			return err
		}
		if f.exists(name) && !f.earlier.has(name) {
			return f.inTheWay(name)
		}
		sum, _ := checksumOf(f.root, staged)
		files.add(name, sum)
		return nil
	})
	if err != nil {
		return nil, err
	}
	name, data := path.Join(f.unstable, listFile), files.bytes()
	if err := f.root.WriteFile(stagedPath(name), data, 0o666); err != nil {
		return nil, f.cannotWrite(name, err)
	}
	files.add(name, checksum(data))
	return files, nil
}
