package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/rulewright/rulewright/schema"
)

// A buildProgress counts what a build has written. It is safe for concurrent use.
type buildProgress struct {
	// pictures has the book's, by their paths in the output.
	pictures            map[string]bool
	files, picturesDone atomic.Int64
	// singleFile is the size of rulebook.html.
	singleFile atomic.Int64
}

func newBuildProgress(assets schema.Assets) *buildProgress {
	p := &buildProgress{pictures: map[string]bool{}}
	for name := range assets {
		if strings.HasPrefix(name, "assets/images/") {
			p.pictures["site/"+name] = true
		}
	}
	return p
}

func (p *buildProgress) wrote(path string, size int) {
	if p.files.Add(1); p.pictures[path] {
		p.picturesDone.Add(1)
	} else if path == "rulebook.html" {
		p.singleFile.Store(int64(size))
	}
}

func (p *buildProgress) String() string {
	if done := int(p.picturesDone.Load()); done < len(p.pictures) {
		return fmt.Sprintf("Building: %d of %d pictures", done, len(p.pictures))
	}
	return fmt.Sprintf("Building: %d files", p.files.Load())
}

// mostToSend is about the largest attachment that mail takes, once it is encoded.
const mostToSend = 18_000_000

// advice says how to read a build whose single file has that size.
func advice(folder string, size int64) string {
	site, single := filepath.Join(folder, "site"), filepath.Join(folder, "rulebook.html")
	open, megabytes := fmt.Sprintf("Open %s in a browser", filepath.Join(site, "index.html")), max(0.1, float64(size)/1e6)
	if size > mostToSend {
		return fmt.Sprintf("%s. At %.0f MB, %s is too large for mail or a chat: put %s on the web instead.", open, megabytes, single, site)
	}
	return fmt.Sprintf("%s, or send %s to a phone (%.1f MB).", open, single, megabytes)
}
