package cli

import (
	"fmt"
	"path/filepath"
	"sync/atomic"

	"github.com/rulewright/rulewright/cmd/internal/safefile"
)

// A scaling shows how far a PDF or an EPUB has come with its pictures, and holds its warnings back until that line is gone.
type scaling struct {
	*console
	status   atomic.Value
	stop     func()
	warnings []string
}

func (c *console) startScaling() *scaling {
	s := &scaling{console: c}
	s.status.Store("Laying the book out")
	s.stop = c.err.Progress(func() string { return fmt.Sprint(s.status.Load()) })
	return s
}

func (s *scaling) progress(done, total int) {
	s.status.Store(fmt.Sprintf("Scaling pictures: %d of %d", done, total))
}

func (s *scaling) warn(message string) { s.warnings = append(s.warnings, message) }

func (s *scaling) finish() {
	s.stop()
	for _, warning := range s.warnings {
		s.err.Line("warning: %s", warning)
	}
}

// fileName gives the game master's copy a name of its own, since the players' file may be a published one.
func (f editionFlags) fileName(stem, ending string) string {
	if f.Secrets {
		stem += "-secrets"
	}
	return stem + ending
}

// writeBookFile replaces the last such file only once the new one is whole.
func writeBookFile(path string, data []byte) error {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if isFile(dir, name) {
		return safefile.Replace(dir, name, data)
	}
	return safefile.Create(dir, map[string][]byte{name: data})
}
