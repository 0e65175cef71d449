package compiler

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/textfile"
)

// Fix applies the [dsl.Diagnostic.Certain] replacements in a book's own files.
// It also takes out of system.toml the keys that earlier releases needed. It returns the files that would change,
// as [Format] does, and the diagnostics that it mended. Mending one mistake may bring another to light.
func Fix(folder fs.FS, opts Options) (changed map[string][]byte, mended []dsl.Diagnostic, err error) {
	result, err := Compile(folder, opts)
	if err != nil {
		return nil, nil, err
	}
	diagnostics := result.Diagnostics
	if top := layer.Of(result).Top(); top != nil {
		diagnostics = slices.Concat(diagnostics, top.Book.Migrations)
		slices.SortStableFunc(diagnostics, report.Compare)
	}
	byFile := map[string][]dsl.Diagnostic{}
	// From the end, so that the columns still to come are not moved.
	for _, d := range slices.Backward(diagnostics) {
		if d.Certain && isOwn(folder, d.File) && (len(mended) == 0 || !overlaps(d, mended[len(mended)-1])) {
			byFile[d.File], mended = append(byFile[d.File], d), append(mended, d)
		}
	}
	slices.Reverse(mended)
	changed = map[string][]byte{}
	for file, diagnostics := range byFile {
		data, err := fs.ReadFile(folder, file)
		if err != nil {
			return nil, nil, err
		}
		if changed[file], err = applyReplacements(data, diagnostics); err != nil {
			return nil, nil, err
		}
	}
	return changed, mended, nil
}

// applyReplacements edits the file's own lines, since a diagnostic's Source hides comments.
func applyReplacements(data []byte, diagnostics []dsl.Diagnostic) ([]byte, error) {
	text, err := dsl.Decode(data)
	if err != nil {
		return nil, err
	}
	const gone = "\x00" // which no text holds
	lines := strings.Split(text, "\n")
	for _, d := range diagnostics {
		if d.Line > len(lines) || d.EndColumn-1 > utf8.RuneCountInString(lines[d.Line-1]) {
			return nil, fmt.Errorf("%s changed while it was being checked", d.File)
		}
		line := []rune(lines[d.Line-1])
		lines[d.Line-1] = cmp.Or(string(line[:d.Column-1])+d.Replacement+string(line[d.EndColumn-1:]), gone)
	}
	return textfile.Rewrite(data, strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == gone }), "\n"))
}

// isOwn tells the book's files from its bases', whose names start with their book's.
func isOwn(folder fs.FS, file string) bool {
	_, err := fs.Stat(folder, file)
	return err == nil
}

func overlaps(first, second dsl.Diagnostic) bool {
	return first.File == second.File && first.Line == second.Line && first.EndColumn > second.Column
}
