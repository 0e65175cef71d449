package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/content"
)

func run(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("rulewright", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("rulewright %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	_, list, _ := strings.Cut(run(t, "--help"), "Commands:")
	commands := regexp.MustCompile(`(?m)^  (\w+)`).FindAllStringSubmatch(list, -1)
	if len(commands) < 8 {
		t.Fatalf("found only the commands %v", commands)
	}
	for _, command := range commands {
		if !regexp.MustCompile(`Examples?:\s+rulewright ` + command[1]).MatchString(run(t, command[1], "--help")) {
			t.Errorf("%s --help has no example", command[1])
		}
	}
}

var invalidOnWindows = regexp.MustCompile(`(?i)[<>:"\\|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

func TestEveryBundledGameCanBeExtended(t *testing.T) {
	for _, game := range content.Names() {
		t.Run(game, func(t *testing.T) {
			book, out := t.TempDir(), t.TempDir()
			run(t, "init", book, "--extends", game)
			run(t, "build", book, "--strict", "-o", out)

			seen := map[string]bool{}
			err := fs.WalkDir(os.DirFS(out), ".", func(name string, entry fs.DirEntry, err error) error {
				if err == nil && name != "." && (invalidOnWindows.MatchString(entry.Name()) || seen[strings.ToLower(name)]) {
					t.Errorf("%s cannot be a file's name on every disk", name)
				}
				seen[strings.ToLower(name)] = true
				return err
			})
			if err != nil {
				t.Fatal(err)
			}

			before := run(t, "check", book)
			chapters, _ := filepath.Glob(filepath.Join(book, "*.md"))
			for _, chapter := range chapters {
				text, _ := os.ReadFile(chapter)
				save(t, chapter, commentArrow.ReplaceAllString(string(text), ""))
			}
			// A copied entry may draw a warning, as for a value that no two may share.
			if after := run(t, "check", book); after == before {
				t.Errorf("the examples add no entry: %s", after)
			}
		})
	}
}
