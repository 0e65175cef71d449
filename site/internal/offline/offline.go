// Package offline makes a site installable: its manifest, and the service
// worker that keeps a copy of its files.
package offline

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"sync"

	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/brand"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// An Inventory lists a site's files with their checksums, so that a reader
// fetches only those that a new build changed, and keeps none that arrives
// damaged. It is safe for concurrent use.
type Inventory struct {
	mu       sync.Mutex
	files    []string
	pictures [][]string
}

// The theme's sw.js works the same out from what it fetches.
func versioned(path string, data []byte) string {
	return path + "?" + strconv.FormatInt(int64(len(data)), 36) + "-" + strconv.FormatUint(uint64(crc32.ChecksumIEEE(data)), 36)
}

// Add records a file, by its path from the site's root.
func (inv *Inventory) Add(path string, data []byte) {
	file := versioned(path, data)
	inv.mu.Lock()
	defer inv.mu.Unlock()
	inv.files = append(inv.files, file)
}

// AddPicture records the sizes of one picture, the smallest first, which is the one that a reader keeps.
func (inv *Inventory) AddPicture(sizes []art.File) {
	files := lists.Map(sizes, func(f art.File) string { return versioned(f.Path, f.Data) })
	inv.mu.Lock()
	defer inv.mu.Unlock()
	inv.pictures = append(inv.pictures, files)
}

// Worker returns the service worker: the inventory, then the theme's script.
func (inv *Inventory) Worker(script []byte) ([]byte, error) {
	inv.mu.Lock()
	defer inv.mu.Unlock()
	slices.Sort(inv.files)
	slices.SortFunc(inv.pictures, slices.Compare)
	files, err := json.Marshal(inv.files)
	if err != nil {
		return nil, err
	}
	pictures, err := json.Marshal(append([][]string{}, inv.pictures...))
	return fmt.Appendf(nil, "const FILES = %s;\nconst PICTURES = %s;\n%s", files, pictures, script), err
}

// The sides of a site's icons, in pixels. Pages name the small one.
const (
	SmallIcon = 192
	largeIcon = 512
)

// Files returns the manifest and its icons, by their paths from the site's root.
func Files(info schema.Info, b brand.Brand, icon func(side int) art.File) (map[string][]byte, error) {
	files := map[string][]byte{}
	var icons []map[string]string
	for _, side := range []int{SmallIcon, largeIcon} {
		file := icon(side)
		described := map[string]string{"src": markup.Encode(file.Path), "sizes": fmt.Sprintf("%dx%[1]d", side), "type": art.MediaType(file.Path)}
		if info.Icon == "" { // ours keeps to the middle, and a book's own may not
			described["purpose"] = "any maskable"
		}
		if icons = append(icons, described); file.Path != info.Icon {
			files[file.Path] = file.Data
		}
	}
	manifest, err := json.Marshal(map[string]any{
		"name": info.Title, "description": info.Description, "lang": info.Language,
		"start_url": "index.html", "scope": "./", "display": "standalone",
		"theme_color": b.Color(), "background_color": "#faf7f0", "icons": icons,
	})
	files["manifest.webmanifest"] = manifest
	return files, err
}
