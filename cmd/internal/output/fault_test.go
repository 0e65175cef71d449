//go:build unix

package output

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// TestMain lets the tests below run a build in a process that they can kill or starve.
func TestMain(m *testing.M) {
	fault, dir := os.Getenv("OUTPUT_TEST_FAULT"), os.Getenv("OUTPUT_TEST_DIR")
	if fault == "" {
		os.Exit(m.Run())
	}
	if err := faultyBuild(dir, fault); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func faultyBuild(dir, fault string) error {
	f, err := Open(dir, func() {})
	if err != nil {
		return err
	}
	defer f.Close()
	build := maps.Clone(second)
	switch fault {
	case "no room for a page":
		build["site/big.html"] = strings.Repeat("x", 100)
		fallthrough
	case "no room for the lists":
		// Past this size a write stops half way, as it does on a full disk.
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 50, Max: 50}); err != nil {
			return err
		}
	default:
		steps, _ := strconv.Atoi(fault)
		f.beforeChange = func() {
			if steps--; steps < 0 {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				select {}
			}
		}
	}
	if err := stage(f, build); err != nil {
		return err
	}
	_, err = f.Commit()
	return err
}

func runFaulty(dir, fault string) (string, error) {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "OUTPUT_TEST_FAULT="+fault, "OUTPUT_TEST_DIR="+dir)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestKilledAtEveryStep(t *testing.T) {
	own := files{"site/mine.html": "mine"}
	for name, next := range map[string]files{"the old book": first, "the new book": second, "another": {"x": "x", "index/store/9": "i9"}} {
		t.Run("then "+name, func(t *testing.T) {
			for step := 0; ; step++ {
				dir := t.TempDir()
				mustBuild(t, dir, first)
				put(t, dir, own)
				out, err := runFaulty(dir, strconv.Itoa(step))
				if err == nil {
					if step < 8 {
						t.Fatalf("the commit took only %d steps", step)
					}
					return
				}
				if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.Exited() {
					t.Fatalf("step %d: not killed: %v\n%s", step, err, out)
				}
				for name, text := range contents(t, dir) {
					if !strings.HasPrefix(name, ".") && text != first[name] && text != second[name] && text != own[name] {
						t.Errorf("step %d left %s holding %q", step, name, text)
					}
				}
				mustBuild(t, dir, next)
				expect(t, dir, next, own)
			}
		})
	}
}

func TestAFullDiskLeavesTheLastGoodOutput(t *testing.T) {
	for fault, file := range map[string]string{"no room for a page": "site/big.html", "no room for the lists": listFile} {
		dir := t.TempDir()
		mustBuild(t, dir, first)
		out, err := runFaulty(dir, fault)
		if err == nil || !strings.Contains(out, "cannot write") || !strings.Contains(out, file) || strings.Contains(out, staging) {
			t.Errorf("%s: got %v and %q, want a message that names %s", fault, err, out, file)
		}
		expect(t, dir, first)
		mustBuild(t, dir, second)
		expect(t, dir, second)
	}
}
