// Package typeset runs Typst.
package typeset

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// A folder has all that Typst may read, other than fonts.
type folder string

func (f folder) write(name string, data []byte) error {
	path := filepath.Join(string(f), filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// offline keeps Typst from fetching packages, for which it has no flag of its own. Before it connects
// to anything, Typst reads the certificate that it was given, and a folder can never be read as one.
const offline = "--cert=."

var failedFetch = lazy.Regexp(`(?m)error: failed to download package.*$`)

// compile returns a file's PDF and Typst's messages.
func (f folder) compile(ctx context.Context, name string, flags ...string) (pdf []byte, said string, err error) {
	args := []string{offline, "compile", "--root=.", "--package-path=packages", "--package-cache-path=packages", "--diagnostic-format=short"}
	typst := exec.CommandContext(ctx, "typst", append(append(args, flags...), "--format=pdf", name, "-")...)
	var messages strings.Builder
	typst.Dir, typst.Stderr = string(f), &messages
	pdf, err = typst.Output()
	said = strings.TrimSpace(messages.String())
	said = failedFetch.ReplaceAllString(said, "error: a theme cannot use a package, since a book is set without the network")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 && ctx.Err() == nil {
		return nil, said, Refusal(said)
	} else if err != nil {
		return nil, said, errors.New(strings.TrimSpace(fmt.Sprintf("Typst did not finish: %v\n%s", err, said)))
	}
	return pdf, said, nil
}
