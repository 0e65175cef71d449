// Package typeset runs Typst.
package typeset

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

var errNoTypst = errors.New("a PDF needs Typst 0.15 or later on the PATH: get it from https://typst.app/open-source, " +
	"or with \"brew install typst\", \"winget install Typst.Typst\" or \"conda install -c conda-forge typst\"")

// A Refusal is what Typst said of a source that it would not set, a line for each mistake.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Check says how to get Typst, if there is none.
func Check() error {
	if _, err := exec.LookPath("typst"); err != nil {
		return errNoTypst
	}
	return nil
}

// PDF sets the files that site.Typst made. The warnings are for the writer.
func PDF(ctx context.Context, files map[string][]byte) (pdf []byte, warnings []string, err error) {
	if err := fit(files, machineMemory()); err != nil {
		return nil, nil, err
	}
	dir, err := os.MkdirTemp("", "rulewright-pdf-")
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	f := folder(dir)
	for name, data := range files {
		if err := f.write(name, data); err != nil {
			return nil, nil, err
		}
	}
	if warnings, err = f.dropBadPictures(ctx, files); err != nil {
		return nil, nil, err
	}
	letters, err := f.missingLetters(ctx, files)
	if err != nil {
		return nil, nil, err
	}
	pdf, said, err := f.compile(ctx, "book.typ")
	if _, refused := errors.AsType[Refusal](err); err != nil && !refused {
		return nil, nil, err
	}
	warnings = append(warnings, letters...)
	if err == nil && said != "" {
		warnings = append(warnings, strings.Split(said, "\n")...)
	}
	return pdf, warnings, err
}

// HasFonts reports whether some of the files are fonts.
func HasFonts(files map[string][]byte) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(files)), func(name string) bool {
		return slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(path.Ext(name)))
	})
}

// fontFolders returns the flags that give Typst the book's fonts. Any such flag takes the place of TYPST_FONT_PATHS, so they repeat it.
func fontFolders() []string {
	flags := []string{"--font-path=."}
	for _, dir := range filepath.SplitList(os.Getenv("TYPST_FONT_PATHS")) {
		if whole, err := filepath.Abs(dir); err == nil && dir != "" {
			flags = append(flags, "--font-path="+whole)
		}
	}
	return flags
}

// A folder has all that Typst may read, other than fonts.
type folder string

func (f folder) write(name string, data []byte) error {
	file := filepath.Join(string(f), filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}

// offline keeps Typst from fetching packages, for which it has no flag of its own. Before it connects
// to anything, Typst reads the certificate that it was given, and a folder can never be read as one.
const offline = "--cert=."

var failedFetch = lazy.Regexp(`(?m)error: failed to download package.*$`)

// compile returns a file's PDF and Typst's messages.
func (f folder) compile(ctx context.Context, name string, flags ...string) (pdf []byte, said string, err error) {
	args := []string{offline, "compile", "--root=.", "--package-path=packages", "--package-cache-path=packages", "--diagnostic-format=short"}
	typst := exec.CommandContext(ctx, "typst", slices.Concat(args, fontFolders(), flags, []string{"--format=pdf", name, "-"})...)
	var messages strings.Builder
	typst.Dir, typst.Stderr = string(f), &messages
	pdf, err = typst.Output()
	said = strings.TrimSpace(messages.String())
	said = failedFetch.ReplaceAllString(said, "error: a theme cannot use a package, since a book is set without the network")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 && ctx.Err() == nil {
		return nil, said, Refusal(said)
	} else if ok && ctx.Err() == nil && (!exit.Exited() || strings.Contains(said, "memory allocation")) {
		return nil, said, fmt.Errorf("the computer stopped Typst (%w), most likely for want of memory: %s", err, adviceOnSize)
	} else if err != nil {
		return nil, said, errors.New(strings.TrimSpace(fmt.Sprintf("Typst did not finish: %v\n%s", err, said)))
	}
	return pdf, said, nil
}
