package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"
	"syscall"

	"github.com/rulewright/rulewright/internal/lazy"
)

// temporaryName holds the id of this process, by which another tells a file that is in use from litter.
func temporaryName() string { return fmt.Sprintf(".rulewright-%d-%s", os.Getpid(), rand.Text()) }

var temporary = lazy.Regexp(`^\.rulewright-(\d+)-[A-Z2-7]+$`)

// Sweep removes the temporary files that killed commands left in some folders of dir.
func Sweep(dir string, folders ...string) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return // there is nothing to sweep, or whoever writes there next will say why not
	}
	defer root.Close()
	writing.Lock()
	defer writing.Unlock()
	for _, folder := range folders {
		sweep(root, folder)
	}
}

// sweep fails no command: litter that cannot be listed or removed does no harm.
func sweep(root *os.Root, folder string) {
	files, _ := fs.ReadDir(root.FS(), folder)
	for _, file := range files {
		if match := temporary.FindStringSubmatch(file.Name()); match != nil && !isAnotherProcess(match[1]) {
			_ = root.Remove(path.Join(folder, file.Name()))
		}
	}
}

// isAnotherProcess reports whether an id is that of a running process other than this one.
// In a container, each run may have the same id.
func isAnotherProcess(digits string) bool {
	id, err := strconv.Atoi(digits)
	if err != nil || id == os.Getpid() {
		return false
	}
	process, err := os.FindProcess(id) // only Windows fails here for one that has ended
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
