package privacy

// Each output of a book, unpacked so that its words can be looked for.

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/zlib"
	"context"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/cmd/internal/build"
	"github.com/rulewright/rulewright/cmd/internal/cli"
	"github.com/rulewright/rulewright/cmd/internal/preview"
	"github.com/rulewright/rulewright/cmd/internal/server"
	"github.com/rulewright/rulewright/cmd/internal/studio"
	"github.com/rulewright/rulewright/site"
)

type files map[string][]byte

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, folder fs.FS) files {
	all := files{}
	must(t, fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			all[name], err = fs.ReadFile(folder, name)
		}
		return err
	}))
	return all
}

func (f files) save(t *testing.T) (dir string) {
	dir = t.TempDir()
	for name, data := range f {
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	return dir
}

// attempt carries out a command, and returns its status and all that it printed.
func attempt(t *testing.T, args ...string) (status int, printed []byte) {
	t.Helper()
	out, err := os.Create(filepath.Join(t.TempDir(), "printed"))
	must(t, err)
	status = cli.Run(args, out, out)
	must(t, out.Close())
	printed, err = os.ReadFile(out.Name())
	must(t, err)
	return status, printed
}

// run is attempt for a command that must succeed.
func run(t *testing.T, args ...string) []byte {
	t.Helper()
	status, printed := attempt(t, args...)
	if status != 0 {
		t.Fatalf("%s ends with %d: %s", args, status, printed)
	}
	return printed
}

// built returns the files of a build. Its index is compressed, so "hits" has the words that it finds.
func built(t *testing.T, out string, args ...string) files {
	run(t, append([]string{"build", "-o", out}, args...)...)
	outputs := read(t, os.DirFS(out))
	index, err := site.OpenIndex(filepath.Join(out, build.IndexDir))
	must(t, err)
	defer index.Close()
	for _, word := range []string{private, secret, public} {
		hits, err := index.Search(word, 1)
		if must(t, err); len(hits) > 0 {
			outputs["hits"] = append(outputs["hits"], word...)
		}
	}
	return outputs
}

// served returns what the server gives a player's phone: word of the build, the workshop, and the pages at the addresses of some builds.
func served(t *testing.T, dir string, secrets bool, builds ...files) files {
	listener, err := server.Listen("127.0.0.1:0")
	must(t, err)
	book, err := preview.Open(dir, "", secrets, func(*preview.State) {})
	must(t, err)
	defer book.Close()
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, listener, book) }()
	defer func() { stop(); must(t, <-ended) }()

	addresses := map[string]bool{"_serve/events": true, "_serve/workshop/forms": true, "workshop": true, "rulebook.html": true}
	for _, outputs := range builds {
		for name := range outputs {
			if page, inSite := strings.CutPrefix(name, "site/"); inSite {
				addresses[page] = true
			}
		}
	}
	answers := files{}
	for address := range addresses {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, listener.URL()+address, nil)
		must(t, err)
		request.Header.Set("Via", "1.1 relay") // so it does not come from the writer's own computer
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		var answer []byte
		for lines := bufio.NewReader(response.Body); err == nil && (address != "_serve/events" || !bytes.Contains(answer, []byte("data: "))); {
			var line []byte
			line, err = lines.ReadBytes('\n')
			answer = append(answer, line...)
		}
		if must(t, response.Body.Close()); response.StatusCode != http.StatusNotFound {
			answers[address] = answer
		}
	}
	return answers
}

// downloads returns what the studio gives, other than the sources.
func downloads(t *testing.T, book files, secrets bool) files {
	var session studio.Session
	outputs := files{}
	for _, what := range []string{"rulebook", "EPUB", "site", "data"} {
		reply, err := session.Answer(studio.Request{Question: "download", Book: "id", Folder: "notes", Text: what, Secrets: secrets, Changes: book})
		must(t, err)
		book = nil
		for name, data := range reply.Files {
			if outputs[name] = data; strings.HasSuffix(name, ".zip") || strings.HasSuffix(name, ".epub") {
				archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
				must(t, err)
				maps.Copy(outputs, read(t, archive))
			}
		}
	}
	return outputs
}

var wordBreak = regexp.MustCompile(`[\s\x{AD}\x{2060}-]+`)

// printed sets a PDF, and returns its parts.
func printed(t *testing.T, args ...string) files {
	for _, program := range []string{"typst", "pdftotext", "pdftohtml", "pdfinfo"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("this test needs %s on the PATH", program)
		}
	}
	name := filepath.Join(t.TempDir(), "book.pdf")
	run(t, append([]string{"pdf", "-o", name}, args...)...)
	pdf, err := os.ReadFile(name)
	must(t, err)
	read := func(program string, args ...string) []byte {
		reader := exec.Command(program, args...)
		reader.Stdin = bytes.NewReader(pdf)
		out, err := reader.Output()
		if err != nil {
			t.Fatal(program, err)
		}
		return out
	}
	_, outline, _ := bytes.Cut(read("pdftohtml", "-xml", "-i", "-l", "1", "-stdout", "-", "book"), []byte("<outline>"))
	return files{
		"text":     wordBreak.ReplaceAll(read("pdftotext", "-raw", "-", "-"), nil),
		"outline":  outline,
		"metadata": append(read("pdfinfo", "-"), read("pdfinfo", "-meta", "-")...),
		"objects":  objects(pdf),
	}
}

var hexString = regexp.MustCompile(`<(?:[0-9A-Fa-f]{2})+>`)

// objects returns a PDF with its streams and strings unpacked, for what no viewer lists: pictures' descriptions and links' addresses.
func objects(pdf []byte) []byte {
	all := bytes.Clone(pdf)
	for _, stream := range bytes.Split(pdf, []byte("\nstream\n"))[1:] {
		if inflater, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			data, _ := io.ReadAll(inflater)
			all = append(all, data...)
		}
	}
	return hexString.ReplaceAllFunc(all, func(digits []byte) []byte {
		utf16, _ := hex.DecodeString(string(digits[1 : len(digits)-1]))
		return bytes.ReplaceAll(utf16, []byte{0}, nil)
	})
}
