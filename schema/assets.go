package schema

import "io/fs"

// Assets has the files that a book's outputs carry: its pictures, its fonts and its style sheet under assets/, by their
// paths in the site, and under print/ what only its theme.typ names. Each is a function that returns the file, which
// the caller must not change, so that a book's photographs need not all be in memory.
type Assets map[string]func() ([]byte, error)

// Add puts in a file that is in memory.
func (a Assets) Add(path string, data []byte) { a[path] = func() ([]byte, error) { return data, nil } }

// Read returns a file, or an error that is [fs.ErrNotExist] if there is none of that path.
func (a Assets) Read(path string) ([]byte, error) {
	if read := a[path]; read != nil {
		return read()
	}
	return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
}
