// Command bundle writes the studio as one file: its page, its scripts and the
// compiler as WebAssembly. "make studio" runs it, after installing the npm packages.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"html/template"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/rulewright/rulewright/cmd/internal/starter"
	"github.com/rulewright/rulewright/cmd/internal/studio"
	"github.com/rulewright/rulewright/content"
)

const (
	module          = "github.com/rulewright/rulewright/"
	compilerPackage = module + "cmd/internal/studio/wasm"
	mostBytes       = 13_000_000
)

// notInlined has the packages that do next to nothing while the writer types. Without inlining, they make the file much smaller.
var notInlined = []string{
	module + "cmd/...", module + "internal/tomledit", module + "compiler/internal/learn", module + "compiler/internal/reshape",
	module + "compiler/internal/emit", module + "compiler/internal/manuscript/...", module + "compiler/internal/tool",
	module + "compiler/internal/previous", module + "site/internal/epub", module + "site/internal/typst", module + "site/internal/volume",
	"github.com/xuri/...", "github.com/santhosh-tekuri/...", "github.com/RoaringBitmap/...", "github.com/blevesearch/zapx/...",
	module + "compiler/internal/system", module + "compiler/internal/settings", module + "compiler/editor", module + "site/internal/changes",
	"github.com/expr-lang/...", "github.com/pelletier/...", "github.com/goccy/...", "github.com/alecthomas/...", "github.com/microcosm-cc/...",
	"go/...", "net/...", "math/big", "encoding/xml", "text/...", "archive/zip",
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: bundle FILE")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Open %s in a browser.\n", os.Args[1])
}

// A game is a bundled book, or a system that has no chapters.
type game struct {
	Name, Title string
	HasChapters bool
}

func write(file string) error {
	folders, err := goCommand("env", "GOMOD", "GOROOT")
	if err != nil {
		return err
	}
	b := &bundle{root: filepath.Dir(folders[0]), goRoot: folders[1], libraries: map[string]string{}}
	page, err := template.ParseFiles(b.source("studio.html"))
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := page.Execute(&html, b); err != nil {
		return err
	}
	if html.Len() > mostBytes {
		return fmt.Errorf("the studio would have %d bytes, and may have %d", html.Len(), mostBytes)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, html.Bytes(), 0o666)
}

// goCommand runs go for WebAssembly, and returns the lines that it prints.
func goCommand(args ...string) ([]string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := command.Output()
	return strings.Split(strings.TrimSpace(string(out)), "\n"), err
}

// A bundle gives the page's template its parts.
type bundle struct {
	root, goRoot string
	// libraries has the folder of each library that a part has used so far, by name.
	libraries map[string]string
}

func (b *bundle) source(name string) string {
	return filepath.Join(b.root, "cmd/internal/studio/page", name)
}

// LeftOut returns the pattern of the paths that the page must not read from a folder.
func (*bundle) LeftOut() string { return studio.LeftOut }

// Games returns what is bundled, the default first and the bare systems last.
func (*bundle) Games() (games []game, err error) {
	var systems []game
	for _, name := range content.Names() {
		base, _, err := starter.Open(name)
		if err != nil {
			return nil, err
		}
		switch info := base.Book.Info; {
		case len(info.Bases) == 0:
			systems = append(systems, game{Name: name, Title: info.System})
		case name == content.Default:
			games = slices.Insert(games, 0, game{Name: name, Title: info.Bases[0], HasChapters: true})
		default:
			games = append(games, game{Name: name, Title: info.Bases[0], HasChapters: true})
		}
	}
	return append(games, systems...), nil
}

// Compiler returns the element that holds the WebAssembly, gzipped.
func (b *bundle) Compiler() (template.HTML, error) {
	dir, err := os.MkdirTemp("", "studio")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "compiler.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file}
	for _, pattern := range notInlined {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	if _, err := goCommand(append(args, compilerPackage)...); err != nil {
		return "", err
	}
	wasm, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // which is a valid level
	_, err = packer.Write(wasm)
	err = errors.Join(err, packer.Close())
	return template.HTML(`<script type="text/plain" id="compiler">` + asText(packed.Bytes()) + "</script>"), err
}

// asText puts seven bits in each character, since base64 would take the file past its limit.
// One that HTML would change or act on shares a character of two bytes with the next seven bits: its place in awkward stands above them.
func asText(data []byte) string {
	const awkward = "\x00\r<"
	var groups []byte
	bits, count := 0, 0
	for _, b := range data {
		for bits, count = bits<<8|int(b), count+8; count >= 7; count -= 7 {
			groups = append(groups, byte(bits>>(count-7))&0x7f)
		}
	}
	groups = append(groups, byte(bits<<(7-count))&0x7f)
	var text strings.Builder
	for i := 0; i < len(groups); i++ {
		switch place := strings.IndexByte(awkward, groups[i]); {
		case place < 0:
			text.WriteByte(groups[i])
		case i == len(groups)-1: // a place past the end stands for nothing
			text.WriteRune(rune(len(awkward)+1)<<7 | rune(groups[i]))
		default:
			i++
			text.WriteRune(rune(place+1)<<7 | rune(groups[i]))
		}
	}
	return text.String()
}

// Script returns an element with a module and all that it imports, whose exports become the global "exported".
// One with an id is kept as text, for the page to run elsewhere.
func (b *bundle) Script(name, id string) (template.HTML, error) {
	code, err := b.join(name)
	if id != "" {
		return template.HTML(`<script type="text/plain" id="` + id + `">` + code + "</script>"), err
	}
	return template.HTML("<script>" + code + "</script>"), err
}

// Style returns a style sheet and all that it imports.
func (b *bundle) Style(name string) (template.CSS, error) {
	code, err := b.join(name)
	return template.CSS(code), err
}

// join relies on esbuild to write no "</script" or "</style".
func (b *bundle) join(name string) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{b.source(name)},
		AbsWorkingDir:     b.root,
		NodePaths:         []string{filepath.Join(b.root, ".ci/node_modules")},
		Alias:             map[string]string{"go-runtime": filepath.Join(b.goRoot, "lib/wasm/wasm_exec.js")},
		Bundle:            true,
		Format:            api.FormatIIFE,
		GlobalName:        "exported",
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifySyntax:      true,
		MinifyIdentifiers: true,
		Metafile:          true,
	})
	if problems := append(result.Errors, result.Warnings...); len(problems) > 0 {
		return "", errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	for _, match := range npmPackage.FindAllStringSubmatch(result.Metafile, -1) {
		b.libraries[match[2]] = filepath.Join(b.root, match[1])
	}
	// After "<!--", HTML would take a later "<script" for the start of another.
	return strings.ReplaceAll(string(result.OutputFiles[0].Contents), "<!--", `\x3c!--`), nil
}
