package output

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
)

// A Summary counts what a commit did.
type Summary struct {
	// Files is the size of the build, of which Changed were new or different.
	Files, Changed int
	Removed        int
}

// Commit moves the build into place, and removes the files that an earlier
// build wrote and this one did not. If it is cut short, every file is whole,
// old or new, and the next commit finishes the work.
func (f *Folder) Commit() (Summary, error) {
	summary := Summary{Files: len(f.written), Changed: f.staged}
	var stale []string
	for v := range f.earlier.all {
		if !f.written.has(v.name) && !f.isUnstable(v.name) {
			stale = append(stale, v.name)
		}
	}
	if f.staged == 0 && len(stale) == 0 && !f.interrupted && f.unstableIsWhole() {
		return summary, nil
	}

	unstable, err := f.stageUnstable()
	if err != nil {
		return summary, err
	}
	listed := f.written.bytes()
	journal := slices.Concat(f.earlier.bytes(), listed, unstable.bytes())
	// Windows does not rename a folder that is open.
	f.closeSubfolders()
	// Both lists are staged first, so that a full disk stops the commit before it starts.
	if err := f.root.WriteFile(path.Join(staging, journalFile), journal, 0o666); err != nil {
		return summary, f.cannotWrite(journalFile, err)
	}
	if err := f.root.WriteFile(path.Join(staging, listFile), listed, 0o666); err != nil {
		return summary, f.cannotWrite(listFile, err)
	}

	if err := f.rename(path.Join(staging, journalFile), journalFile); err != nil {
		return summary, err
	}
	if summary.Removed, err = f.remove(stale); err != nil {
		return summary, err
	}
	if _, err := f.remove(f.earlierUnstable()); err != nil {
		return summary, err
	}
	if err := f.moveIn("."); err != nil {
		return summary, err
	}
	if old, _ := f.root.ReadFile(listFile); !bytes.Equal(old, listed) {
		if err := f.rename(path.Join(staging, listFile), listFile); err != nil {
			return summary, err
		}
	}
	f.beforeChange()
	return summary, f.root.Remove(journalFile)
}

// remove removes files that a build wrote, and the folders that this leaves empty. It does so even if a file
// has changed, as when git rewrites its line ends, because a page that stayed would still be published.
func (f *Folder) remove(names []string) (removed int, err error) {
	folders := map[string]bool{}
	for _, name := range names {
		folders[path.Dir(name)] = true
		if !f.isPlainFile(name) {
			continue
		}
		f.beforeChange()
		if err := f.root.Remove(name); err != nil {
			return removed, err
		}
		removed++
	}
	for folder := range folders {
		for ; folder != "."; folder = path.Dir(folder) {
			if info, err := f.root.Lstat(folder); err == nil && info.IsDir() && f.root.Remove(folder) != nil {
				break // it is not empty
			}
		}
	}
	return removed, nil
}

// isPlainFile reports whether a name leads to a regular file through no link. A link is the user's.
func (f *Folder) isPlainFile(name string) bool {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if info, err := f.root.Lstat(folder); err != nil || !info.IsDir() {
			return false
		}
	}
	info, err := f.root.Lstat(name)
	return err == nil && info.Mode().IsRegular()
}

// moveIn moves the staged files of a subfolder into place. A folder that is new
// moves whole, so that a first build takes a few renames, whatever its size.
func (f *Folder) moveIn(folder string) error {
	entries, err := fs.ReadDir(f.root.FS(), stagedPath(folder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if entry.IsDir() && f.exists(name) {
			err = f.moveIn(name)
		} else {
			err = f.rename(stagedPath(name), name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) exists(name string) bool {
	_, err := f.root.Lstat(name)
	return !errors.Is(err, fs.ErrNotExist)
}

func (f *Folder) rename(from, to string) error {
	f.beforeChange()
	if err := f.root.Rename(from, to); err != nil {
		return f.cannotWrite(to, errors.Unwrap(err))
	}
	return nil
}
