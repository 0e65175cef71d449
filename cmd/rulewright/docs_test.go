package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// TestDocs runs each page's examples from top to bottom, in a folder of its own.
//
// A fence with file=NAME is saved under that name, and one with append=NAME is
// added to the end of that file. In a console fence, each
// "$ rulewright …" is run and "$ cd DIR" obeyed. Every line shown under a command
// must be in what it prints, with "…" for any text. A command may fail only if
// its message is shown.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("this test needs sh on the PATH")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	if len(pages) == 0 {
		t.Fatal("no docs were found")
	}
	for _, page := range append(pages, readme...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			dir, saved := t.TempDir(), map[string]string{}
			for _, fence := range fences(t, page) {
				if attribute := fileAttribute.FindStringSubmatch(fence.info); attribute != nil {
					path := filepath.Join(dir, attribute[2])
					if attribute[1] == "append" {
						fence.body = saved[path] + "\n" + fence.body
					}
					saved[path] = fence.body
					save(t, path, fence.body)
				} else if fence.info == "console" {
					runConsole(t, &dir, fence.body)
				}
			}
		})
	}
}

var fileAttribute = regexp.MustCompile(`\b(file|append)=(\S+)`)

type fence struct{ info, body string }

func fences(t *testing.T, page string) []fence {
	source, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	var found []fence
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if block, ok := node.(*ast.FencedCodeBlock); ok && entering && block.Info != nil {
			found = append(found, fence{string(block.Info.Value(source)), string(block.Lines().Value(source))})
		}
		return ast.WalkContinue, nil
	})
	return found
}

func save(t *testing.T, path, body string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(body), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func runConsole(t *testing.T, dir *string, body string) {
	for _, example := range strings.Split("\n"+body, "\n$ ")[1:] {
		command, shown, _ := strings.Cut(example, "\n")
		if target, ok := strings.CutPrefix(command, "cd "); ok {
			*dir = filepath.Join(*dir, target)
		}
		// A server would never end; its own tests start and stop it.
		if strings.HasPrefix(command, "rulewright ") && !strings.HasPrefix(command, "rulewright serve") {
			runExample(t, *dir, command, strings.TrimSpace(shown))
		}
	}
}

func runExample(t *testing.T, dir, command, shown string) {
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	switch status := cmd.ProcessState.ExitCode(); {
	case status == 0, status == 1 && shown != "", status == 2 && strings.Contains(shown, "rulewright: "):
	default:
		t.Errorf("%s: %v\n%s", command, err, out)
		return
	}
	for line := range strings.Lines(shown) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(line)), "…", ".*")
		if !regexp.MustCompile(pattern).Match(out) {
			t.Errorf("%s does not print\n%s\nbut\n%s", command, strings.TrimSpace(line), out)
			return
		}
	}
}
