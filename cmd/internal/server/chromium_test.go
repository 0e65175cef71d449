package server

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A tab is the one page of a Chromium with a fresh profile. An exception in
// one of its scripts fails the test.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func openTab(t testing.TB, width int) tab {
	t.Helper()
	programs := []string{"chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(programs, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		t.Skip("this test needs Chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(programs[found]))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleException {
				t.Errorf("exception at %s: %s", message.URL, message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		stopAllocator()
		<-heard
	})
	// The browser lives as long as the context of its first action.
	_, err := chromedp.Run(ctx, chromedp.EmulateViewport(int64(width), 844))
	must(t, err)
	return tab{t, ctx}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	_, err := chromedp.Run(ctx, chromedp.Steps(steps...))
	must(b.t, err)
}

// wait waits until a JavaScript expression is true, even across a reload. In
// it, $ is querySelector.
func (b tab) wait(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience/2)
	defer cancel()
	for {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool](
			"(async ($) => Boolean(await ("+expression+")))((s) => document.querySelector(s))", chromedp.EvalAwaitPromise))
		if holds {
			return
		}
		select {
		case <-ctx.Done():
			text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
			b.t.Fatalf("never true: %s (%v)\n%.3000s", expression, err, text)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always has a JSON form
	return string(quoted)
}

// see waits until a visible element holds some words, or has them as its value.
func (b tab) see(selector, words string) {
	b.t.Helper()
	b.wait("((e) => e.checkVisibility() && (e.value || e.textContent).includes(" + quote(words) + "))($(" + quote(selector) + "))")
}

// fill types into an element, key by key. In a menu, that picks the option.
func (b tab) fill(selector, text string) {
	b.t.Helper()
	b.wait("($(" + quote(selector) + ").focus(), $(" + quote(selector) + ").select?.(), true)")
	b.do(chromedp.KeyEvent(text))
}

func (b tab) click(selector string) {
	b.t.Helper()
	b.wait("($(" + quote(selector) + ").scrollIntoView({block: 'center'}), true)")
	b.do(chromedp.Click(chromedp.CSS(selector)))
}
