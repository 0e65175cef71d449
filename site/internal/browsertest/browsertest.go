// Package browsertest drives a real Chromium for the site's tests. Every tab
// fails its test on a console error, and on a request that leaves its site.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is generous, since it only bounds a test that is already failing.
const patience = 90 * time.Second

// Writer returns a function that writes a build's files under dir.
func Writer(dir string) func(path string, data []byte) error {
	return func(path string, data []byte) error {
		file := filepath.Join(dir, filepath.FromSlash(path))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		return os.WriteFile(file, data, 0o644)
	}
}

// FileURL returns the file:// URL of an absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// A Tab is the one page of a browser with a fresh profile.
type Tab struct {
	t    testing.TB
	ctx  context.Context
	base string

	mu       sync.Mutex
	faults   []string
	requests []string
}

// Open starts Chromium for the length of the test, or skips the test if there
// is none. The tab may request only what starts with base: the URL of a site's
// folder, with its last slash, or of a single file.
func Open(t testing.TB, base string) *Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program(t)), chromedp.WindowSize(1280, 900))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	tab := &Tab{t: t, ctx: ctx, base: base}
	logged := make(chan struct{})
	messages := chromedp.Console(ctx)
	go func() {
		defer close(logged)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException {
				tab.fault("console error at %s: %s", message.URL, message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		stopAllocator()
		<-logged
		tab.mu.Lock()
		defer tab.mu.Unlock()
		for _, fault := range tab.faults {
			t.Error(fault)
		}
	})
	if err := chromedp.Listen(ctx, tab.observe); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return tab
}

func program(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("this test needs Chromium on the PATH")
	return ""
}

func (tab *Tab) observe(event any) {
	sent, ok := event.(*network.EventRequestWillBeSent)
	if !ok || strings.HasPrefix(sent.Request.URL, "data:") {
		return
	}
	if !strings.HasPrefix(sent.Request.URL, tab.base) {
		tab.fault("a request left %s: %s", tab.base, sent.Request.URL)
	}
	tab.mu.Lock()
	defer tab.mu.Unlock()
	tab.requests = append(tab.requests, strings.TrimPrefix(sent.Request.URL, tab.base))
}

func (tab *Tab) fault(format string, args ...any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	tab.faults = append(tab.faults, fmt.Sprintf(format, args...))
}

// Requests returns what the tab has asked for so far, relative to its base.
func (tab *Tab) Requests() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.Clone(tab.requests)
}

// Run runs an action in the tab and returns its value.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return value
}

// Eval returns the value of a JavaScript expression, awaiting a promise.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Do runs actions in the tab.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(steps...))
}

// Go loads a page afresh, by its URL relative to the tab's base.
func (tab *Tab) Go(relative string) {
	tab.t.Helper()
	if strings.Contains(relative, "#") {
		// A change of fragment alone would load nothing.
		tab.Do(chromedp.Navigate("about:blank"))
	}
	tab.Do(chromedp.Navigate(tab.base + relative))
}

// Wait waits until a JavaScript expression is true. Unlike chromedp.Poll, it
// outlasts a navigation, and works while the page's own scripts are off.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	var err error
	if !Eventually(func() (holds bool) {
		ctx, cancel := context.WithTimeout(tab.ctx, patience)
		defer cancel()
		holds, err = chromedp.Run(ctx, chromedp.Evaluate[bool]("(async () => Boolean(await ("+expression+")))()", chromedp.EvalAwaitPromise))
		return holds
	}) {
		tab.t.Fatalf("never true: %s (last error: %v)", expression, err)
	}
}

// Eventually asks until the answer is yes, and reports whether it ever was.
func Eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience / 3); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Texts returns the text of each visible element that a CSS selector matches.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, `[...document.querySelectorAll(`+Quote(selector)+`)]
		.filter(e => e.checkVisibility()).map(e => e.textContent.trim())`)
}

// Quote returns text as a JavaScript string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always has a JSON form
	return string(quoted)
}

// Screen sets the width of the window and its colour scheme. A narrow window
// is a phone's, with a touch screen.
func (tab *Tab) Screen(width int64, dark bool) {
	tab.t.Helper()
	var phone []chromedp.EmulateViewportOption
	if width < 600 {
		phone = append(phone, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait)
	}
	tab.Do(chromedp.EmulateViewport(width, 844, phone...))
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	if _, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}}); err != nil {
		tab.t.Fatal(err)
	}
}

// DisableScripts keeps the pages that follow from running their scripts.
func (tab *Tab) DisableScripts() {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		tab.t.Fatal(err)
	}
}

// InstallFaults returns Chromium's reasons for not offering to install the page.
func (tab *Tab) InstallFaults() []string {
	tab.t.Helper()
	result, err := chromedp.Call(tab.ctx, page.GetInstallabilityErrors, cdp.Empty{})
	if err != nil {
		tab.t.Fatal(err)
	}
	var faults []string
	for _, fault := range result.InstallabilityErrors {
		faults = append(faults, fault.ErrorID)
	}
	return faults
}
