package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rulewright": main})
}

// TestScripts runs testdata/script. Each script finds testdata/lantern, a small
// book, in its folder.
func TestScripts(t *testing.T) {
	lantern, err := filepath.Abs("testdata/lantern")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// The race detector would otherwise sleep for a second at each exit.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.CopyFS(filepath.Join(env.WorkDir, "lantern"), os.DirFS(lantern))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "uncomment": uncomment, "backdate": backdate, "touched": touched, "repeat": repeat,
		},
	})
}

// status N COMMAND… runs a command that must exit with status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

var commentArrow = regexp.MustCompile(`(?m)^(<!--|-->)\n`)

// uncomment FILE deletes the lines that hold only a comment's arrow.
func uncomment(ts *testscript.TestScript, _ bool, args []string) {
	text := commentArrow.ReplaceAllString(ts.ReadFile(args[0]), "")
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// repeat N FILE replaces a file with N copies of its text, each "#N" numbered.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	times, err := strconv.Atoi(args[0])
	ts.Check(err)
	var text strings.Builder
	for n, once := 0, ts.ReadFile(args[1]); n < times; n++ {
		text.WriteString(strings.ReplaceAll(once, "#N", strconv.Itoa(n)))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(text.String()), 0o666))
}

var longAgo = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

// backdate DIR makes every file in a folder old.
func backdate(ts *testscript.TestScript, _ bool, args []string) {
	eachFile(ts, args[0], func(name string, _ fs.FileInfo) {
		ts.Check(os.Chtimes(filepath.Join(ts.MkAbs(args[0]), name), longAgo, longAgo))
	})
}

// touched DIR prints the files of a folder that were written since backdate.
func touched(ts *testscript.TestScript, _ bool, args []string) {
	out := ts.Stdout()
	eachFile(ts, args[0], func(name string, info fs.FileInfo) {
		if !info.ModTime().Equal(longAgo) {
			_, err := out.Write([]byte(name + "\n"))
			ts.Check(err)
		}
	})
}

func eachFile(ts *testscript.TestScript, dir string, visit func(name string, info fs.FileInfo)) {
	ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			visit(name, info)
		}
		return err
	}))
}
