package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// MakeFolder makes a folder, and those above it, unless it is there.
func MakeFolder(dir string) error { return CannotWriteIn(dir, os.MkdirAll(dir, 0o777)) }

// CannotWriteIn names the folder in an error of the system's, which may name a temporary file or nothing. Nil stays nil.
func CannotWriteIn(dir string, err error) error {
	if err == nil {
		return nil
	} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write in the folder %s: %w", dir, err)
}
