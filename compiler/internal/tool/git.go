package tool

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulewright/rulewright/compiler/internal/report"
)

// withGit adds a folder's .gitignore to the tools above it. It takes the place of an outer one, whose lines it may overrule.
func withGit(folder Folder, above []*Tool) []*Tool {
	const file = ".gitignore"
	if !folder.holds(file) {
		return above
	}
	source := folder.Read(path.Join(folder.Path, file))
	if source == nil {
		return above
	}
	git, tools := newTool("git", folder, file), slices.Clone(above)
	var lines []ignoreLine
	if i := slices.IndexFunc(tools, func(t *Tool) bool { return t.ignored != nil }); i >= 0 {
		lines, tools = slices.Clip(tools[i].ignored.lines), slices.Delete(tools, i, i+1)
	}
	git.ignored = newIgnoreList(append(lines, ignoreLines(source.Text, git.folder, git.File)...))
	git.folder, git.hides = ".", git.ignored.why
	return append(tools, git)
}

// An ignoreLine is a line in the format of .gitignore.
type ignoreLine struct {
	// why names the line, and is empty for one that starts with a ! to bring files back.
	why string
	// pattern is for paths from folder if it is anchored, and else for the last part of a path.
	folder, pattern       string
	anchored, onlyFolders bool
}

// ignoreLines reads the lines that hold for a folder. Where is what messages call the text.
func ignoreLines(text, folder, where string) (lines []ignoreLine) {
	for written := range strings.Lines(text) {
		written = strings.TrimRight(written, " \t\n")
		if written == "" || written[0] == '#' {
			continue
		}
		pattern, negated := strings.CutPrefix(Fold(written), "!")
		if strings.HasSuffix(pattern, `\`) { // it kept a space from being trimmed
			pattern += " "
		}
		line := ignoreLine{folder: folder}
		if !negated {
			line.why = where + " has the line " + report.Quote(written)
		}
		pattern, line.onlyFolders = strings.CutSuffix(pattern, "/")
		if strings.HasSuffix(pattern, "/**") { // which to git does not match the folder itself
			pattern += "/*"
		}
		line.anchored, line.pattern = strings.Contains(pattern, "/"), literalBraces.Replace(strings.TrimPrefix(pattern, "/"))
		if doublestar.ValidatePattern(line.pattern) {
			lines = append(lines, line)
		}
	}
	return lines
}

var literalBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

// An ignoreList remembers its answer for each folder.
type ignoreList struct {
	lines   []ignoreLine
	folders map[string]string
}

func newIgnoreList(lines []ignoreLine) *ignoreList {
	return &ignoreList{lines, map[string]string{".": ""}}
}

// why returns the line that ignores a file, or "".
func (l *ignoreList) why(name string) string { return l.judge(name, false) }

// judge lets the last line that matches decide. Nothing comes back from a folder that is ignored.
func (l *ignoreList) judge(name string, isFolder bool) string {
	parent := path.Dir(name)
	if _, known := l.folders[parent]; !known {
		l.folders[parent] = l.judge(parent, true)
	}
	if why := l.folders[parent]; why != "" {
		return why
	}
	for _, line := range slices.Backward(l.lines) {
		subject, within := under(line.folder, name)
		if !line.anchored {
			subject = path.Base(name)
		}
		if within && (isFolder || !line.onlyFolders) && doublestar.MatchUnvalidated(line.pattern, subject) {
			return line.why
		}
	}
	return ""
}
