package art

import (
	"sync"
	"sync/atomic"
)

// cacheBytes bounds the copies that a cache holds in memory.
const cacheBytes = 96 << 20

// A Cache keeps what is known of pictures from one edition of a book for the next. It goes by their paths, in which
// the compiler puts a checksum. The zero Cache is ready, and safe for concurrent use.
type Cache struct {
	// Earlier, if there, returns the file that an earlier build wrote for a path of the site, or nil. Copies are then not held in memory.
	Earlier func(path string) []byte

	mutex    sync.Mutex
	pictures map[string]*entry
	copies   map[string][]byte
	// order has the paths of the copies, the oldest first, and held counts their bytes.
	order []string
	held  int
}

// An entry is what has been found out about one picture.
type entry struct {
	reading, scaling sync.Mutex
	facts            *facts
	// ending is that of its copies.
	ending atomic.Pointer[string]
}

func (c *Cache) entry(name string) *entry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.pictures == nil {
		c.pictures, c.copies = map[string]*entry{}, map[string][]byte{}
	}
	if c.pictures[name] == nil {
		c.pictures[name] = &entry{}
	}
	return c.pictures[name]
}

func (c *Cache) get(path string) []byte {
	if c.Earlier != nil {
		return c.Earlier(path)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.copies[path]
}

// recall returns all of a picture's copies, or nil.
func (c *Cache) recall(name string, widths []int) []File {
	for _, ending := range []string{".jpg", ".png"} {
		var files []File
		for _, width := range widths {
			if data := c.get(copyPath(name, width, ending)); data != nil {
				files = append(files, File{copyPath(name, width, ending), width, data})
			}
		}
		if len(files) == len(widths) {
			return files
		}
	}
	return nil
}

func (c *Cache) keep(files []File) {
	if c.Earlier != nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, file := range files {
		if c.copies[file.Path] == nil {
			c.copies[file.Path], c.order, c.held = file.Data, append(c.order, file.Path), c.held+len(file.Data)
		}
	}
	for ; c.held > cacheBytes; c.order = c.order[1:] {
		c.held -= len(c.copies[c.order[0]])
		delete(c.copies, c.order[0])
	}
}
