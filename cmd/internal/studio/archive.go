package studio

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// The limits on a folder or a zip. page/folder.js has the same, and docs/studio.md states them.
const (
	mostBytes = 256 << 20
	mostFiles = 50_000
)

// mostNesting is for a zip alone, since a real folder has its system's limit.
const mostNesting = 32

// LeftOut is a pattern, for Go and for the page, of the paths that the studio does not take in. Its group has the name of a
// tool's store, which can be huge and which the writer is told of. The rest is litter. Any other hidden file is kept.
const LeftOut = `(?:^|/)(?:(node_modules|\.(?:git|hg|svn|jj|venv|(?:[\w-]+[-_])?cache))|__MACOSX|\.DS_Store|\._[^/]*|[^/]*\.crswap)(?:/|$)`

var leftOut = lazy.Regexp(LeftOut)

func pack(files Files) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = file.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// unpack returns a zip's files, and the names of the stores that it left out.
func unpack(data []byte) (files Files, stores []string, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, fmt.Errorf("it is not a zip, or is damaged (%w)", err)
	}
	var wanted []*zip.File
	room := uint64(mostBytes)
	for _, file := range archive.File {
		if file.Name = path.Clean(strings.ReplaceAll(file.Name, `\`, "/")); !file.Mode().IsRegular() {
			continue
		} else if !fs.ValidPath(file.Name) {
			return nil, nil, fmt.Errorf("it holds %q, which is no name within a folder, or is not in UTF-8", file.Name)
		} else if match := leftOut.FindStringSubmatch(file.Name); match != nil {
			if match[1] != "" && !slices.Contains(stores, match[1]) {
				stores = append(stores, match[1])
			}
			continue
		} else if strings.Count(file.Name, "/") > mostNesting {
			return nil, nil, fmt.Errorf("its folders lie deeper within each other than the limit of %d", mostNesting)
		}
		// The reader refuses a file that is larger than it says.
		if wanted = append(wanted, file); file.UncompressedSize64 > room {
			return nil, nil, fmt.Errorf("it holds more than the limit of %d MB", mostBytes>>20)
		} else if len(wanted) > mostFiles {
			return nil, nil, fmt.Errorf("it holds more than the limit of %d files", mostFiles)
		}
		room -= file.UncompressedSize64
	}
	files = Files{}
	for _, file := range wanted {
		content, err := file.Open()
		if err == nil {
			files[file.Name], err = io.ReadAll(content)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s in it is damaged or locked (%w)", file.Name, err)
		}
	}
	return files, stores, nil
}

// isChapter reports whether a file may be a chapter. Markdown in a hidden folder, such as .trash, is only carried along.
func isChapter(name string) bool {
	return markdown.IsFile(name) && !strings.Contains("/"+name, "/.")
}

// unwrap enters the folder that holds all the files, however deep, and returns its name or "".
func unwrap(files Files) (folder string, within Files) {
	for {
		top, inner := "", Files{}
		for name, data := range files {
			first, rest, nested := strings.Cut(name, "/")
			if !nested || top != "" && first != top {
				return folder, files
			}
			top, inner[rest] = first, data
		}
		if top == "" {
			return folder, files
		}
		folder, files = top, inner
	}
}

func hasSettings(files Files) bool {
	return files[source.BookFile] != nil || files[source.SystemFile] != nil
}
