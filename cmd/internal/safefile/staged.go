package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// A staged change has its new content in a temporary file, ready to take the file's place.
type staged struct {
	Change
	root      *os.Root
	temporary string
	// foreign says that the file is another user's, and a rename would take it from them.
	foreign bool
}

func (s *staged) path() string { return filepath.Join(s.root.Name(), s.File) }

// followLinks makes a replacement name the file that a link leads to.
func (s *staged) followLinks() error {
	if s.Before == nil || s.After == nil {
		return nil
	}
	dir, err := filepath.EvalSymlinks(s.root.Name())
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(filepath.Join(dir, s.File))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s %w", s.path(), ErrChanged)
	} else if err != nil {
		return err
	}
	name, err := filepath.Rel(dir, target)
	s.File = filepath.ToSlash(name)
	return err
}

func (s *staged) stage() error {
	if s.After == nil {
		return nil
	}
	var was fs.FileInfo
	var err error
	mode := fs.FileMode(0o666)
	if s.Before == nil {
		if err = s.verify(); err == nil {
			err = CannotWriteIn(filepath.Dir(s.path()), s.root.MkdirAll(path.Dir(s.File), 0o777))
		}
	} else if was, err = s.root.Stat(s.File); err == nil {
		if mode = was.Mode().Perm(); mode&0o200 == 0 {
			err = fmt.Errorf("%s is read-only", s.path())
		}
	}
	if err != nil {
		return err
	}
	name := path.Join(path.Dir(s.File), temporaryName())
	file, err := s.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return CannotWriteIn(filepath.Dir(s.path()), err)
	}
	s.temporary = name
	if _, err = file.Write(s.After); was != nil {
		s.foreign = !keepOwner(file, was)
		err = errors.Join(err, file.Chmod(mode))
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("cannot write %s: %w", s.path(), err)
	}
	return nil
}

// verify fails unless the file holds what the change expects.
func (s *staged) verify() error {
	if s.Before == nil {
		_, err := s.root.Lstat(s.File)
		if err == nil {
			return existsError(s.path())
		} else if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	}
	now, err := s.root.ReadFile(s.File)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !bytes.Equal(now, s.Before) {
		return fmt.Errorf("%s %w", s.path(), ErrChanged)
	}
	return err
}

func (s *staged) commit() error {
	// No system can compare and rename in one step, so look once more at the last moment.
	switch err := s.verify(); {
	case err != nil:
		return err
	case s.After == nil:
		return s.root.Remove(s.File)
	case s.foreign:
		return s.overwrite()
	case s.Before == nil:
		// Unlike a rename, a link never takes a name that is in use. But not every disk has links.
		if err := s.root.Link(s.temporary, s.File); errors.Is(err, fs.ErrExist) {
			return existsError(s.path())
		} else if err == nil {
			return nil
		}
	}
	if err := s.root.Rename(s.temporary, s.File); err != nil {
		return fmt.Errorf("cannot write %s: %w", s.path(), err)
	}
	s.temporary = ""
	return nil
}

// overwrite writes into the file itself. Until that is whole again, a whole copy has a name that no sweep removes.
func (s *staged) overwrite() error {
	wholeCopy := s.temporary + "-" + path.Base(s.File)
	if err := s.root.Rename(s.temporary, wholeCopy); err != nil {
		return err
	}
	s.temporary = ""
	err := s.root.WriteFile(s.File, s.After, 0)
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("cannot write %s, whose text is kept in %s: %w", s.path(), wholeCopy, err)
	}
	return errors.Join(err, s.root.Remove(wholeCopy))
}

func (s *staged) discard() error {
	if s.temporary == "" {
		return nil
	}
	return s.root.Remove(s.temporary)
}
