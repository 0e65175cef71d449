package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/rulewright/rulewright/cmd/internal/starter"
)

const installStep = "Install Rulewright"

type workflow struct {
	Env  map[string]string
	Jobs map[string]struct {
		Steps []struct {
			Name, Uses, Run string
			With            map[string]string
		}
	}
}

// runWorkflow runs the commands of the build job in a clone, and returns the folder that the job would upload.
// The program under test stands in for the one that it would install.
func runWorkflow(t *testing.T, clone string) (uploaded string, log []byte, err error) {
	text, err := os.ReadFile(filepath.Join(clone, starter.WorkflowFile))
	var flow workflow
	if err != nil || yaml.Unmarshal(text, &flow) != nil {
		t.Fatalf("the workflow cannot be read: %v\n%s", err, text)
	}
	temp := t.TempDir()
	env := append(os.Environ(), "RUNNER_TEMP="+temp)
	for name, value := range flow.Env {
		env = append(env, name+"="+value)
	}
	for _, step := range flow.Jobs["build"].Steps {
		if strings.HasPrefix(step.Uses, "actions/upload-pages-artifact@") {
			uploaded = strings.Replace(step.With["path"], "${{ runner.temp }}", temp, 1)
		} else if step.Run != "" && step.Name != installStep {
			shell := exec.Command("bash", "-e", "-c", step.Run)
			shell.Dir, shell.Env = clone, env
			if log, err = shell.CombinedOutput(); err != nil {
				return "", log, err
			}
		}
	}
	return uploaded, log, nil
}

var fromTheHostsTop = regexp.MustCompile(`(?:href|src|action)="/`)

func TestTheWorkflowUploadsTheSiteAndNothingPrivate(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("this test needs bash on the PATH")
	}
	for _, folder := range []string{".", "heartlands", "-our games/Ann's $1 #2: é"} {
		repository := t.TempDir()
		book := filepath.Join(repository, folder)
		save(t, filepath.Join(repository, ".git/HEAD"), "")
		save(t, filepath.Join(book, "ferry.md"), "# Ferry\n\nPay the toll. %% zorblat %%\n")
		save(t, filepath.Join(book, "plot.md"), "---\npublish: false\n---\nzorblat\n")
		if out, err := exec.Command("rulewright", "init", book, "--github-pages").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		uploaded, log, err := runWorkflow(t, repository)
		if err != nil {
			t.Fatalf("%s: %v\n%s", folder, err, log)
		}
		site, all := os.DirFS(uploaded), ""
		_ = fs.WalkDir(site, ".", func(name string, _ fs.DirEntry, _ error) error {
			data, _ := fs.ReadFile(site, name)
			all += string(data)
			return nil
		})
		if _, err := fs.Stat(site, "index.html"); err != nil || !strings.Contains(all, "Pay the toll.") {
			t.Errorf("%s: what is uploaded is not the book's site: %v", folder, err)
		}
		if strings.Contains(all, "zorblat") || fromTheHostsTop.MatchString(all) {
			t.Errorf("%s: the site has what is private, or an address that would fail under the repository's name", folder)
		}

		save(t, filepath.Join(book, "book.toml"), "title = \n")
		if _, log, err := runWorkflow(t, repository); err == nil || !strings.Contains(string(log), "::error file=") {
			t.Errorf("%s: a book with an error should stop the job, and be marked: %v\n%s", folder, err, log)
		}
	}
}

func TestTheWorkflowInstallsOnlyFromTheSourceThatIsNamed(t *testing.T) {
	for _, program := range []string{"bash", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("this test needs %s on the PATH", program)
		}
	}
	// A folder stands in for the repository's address, and a function for Go.
	repository := t.TempDir()
	save(t, filepath.Join(repository, "which"), "the tagged code")
	run := func(script string, env ...string) (string, error) {
		shell := exec.Command("bash", "-e", "-c", script)
		shell.Dir, shell.Env = repository, append(os.Environ(), append(env, "RUNNER_TEMP="+t.TempDir())...)
		out, err := shell.CombinedOutput()
		return string(out), err
	}
	const commit = "git add which; git -c user.name=A -c user.email=a@example.org commit -qm A"
	if out, err := run("git init -q; " + commit + "; git tag v1; echo later code >which; " + commit); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const address = "https://example.org/rulewright.git"
	for from, want := range map[string]string{"": "::error file=", address: "later code", address + "#v1": "the tagged code"} {
		text, err := starter.Workflow(".", from)
		var flow workflow
		if err != nil || yaml.Unmarshal(text, &flow) != nil {
			t.Fatalf("the workflow cannot be read: %v\n%s", err, text)
		}
		install := ""
		for _, step := range flow.Jobs["build"].Steps {
			if step.Name == installStep {
				install = step.Run
			}
		}
		out, err := run("go() { cat which; }\n"+install,
			"SOURCE="+strings.Replace(flow.Env["SOURCE"], address, repository, 1), "VERSION="+flow.Env["VERSION"])
		if !strings.Contains(out, want) || (err != nil) != (from == "") {
			t.Errorf("from %q: %v\n%s", from, err, out)
		}
	}
	for _, from := range []string{"latest", "http://example.org/a", address + "#-x", address + "#${{ a }}"} {
		if _, err := starter.Workflow(".", from); err == nil {
			t.Errorf("%q is taken for a source", from)
		}
	}
}
