package typeset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
)

// watchNetwork sends every request that Typst makes to a proxy on this machine, which counts it and turns it away.
func watchNetwork(t *testing.T) *atomic.Int32 {
	var requests atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	for name, value := range map[string]string{"http_proxy": proxy.URL, "https_proxy": proxy.URL, "all_proxy": proxy.URL, "no_proxy": ""} {
		t.Setenv(name, value)
		t.Setenv(strings.ToUpper(name), value)
	}
	return &requests
}

func TestAThemeCannotMakeTypstFetchAPackage(t *testing.T) {
	if Check() != nil {
		t.Skip("this test needs typst on the PATH")
	}
	requests := watchNetwork(t)
	themes := []string{
		`#import "@preview/any:1.0.0"`,
		`#import ("@pre" + "view/any:1.0.0") as any`,
		`#include "\u{40}preview/any:1.0.0"`,
		`#context eval("import \"" + str.from-unicode(64) + "preview/any:1.0.0\"")`,
	}
	for _, theme := range themes {
		_, _, err := PDF(t.Context(), map[string][]byte{"book.typ": []byte(`#include "theme.typ"`), "theme.typ": []byte(theme)})
		refusal, _ := errors.AsType[Refusal](err)
		if !strings.HasPrefix(string(refusal), "theme.typ:1:") || !strings.Contains(string(refusal), "a theme cannot use a package") {
			t.Errorf("%s: got %v", theme, err)
		}
	}
	if n := requests.Load(); n != 0 {
		t.Fatalf("Typst made %d requests", n)
	}

	// Left to itself Typst does ask, which shows that the proxy would have seen it.
	typst := exec.Command("typst", "compile", "--package-cache-path", t.TempDir(), "--format=pdf", "-", "-")
	typst.Stdin = strings.NewReader(themes[1])
	if out, _ := typst.CombinedOutput(); requests.Load() == 0 {
		t.Errorf("the proxy saw no request from a plain run of Typst:\n%s", out)
	}
}

func TestABookThatCannotFitIsRefusedWithAdvice(t *testing.T) {
	var photograph bytes.Buffer
	if err := png.Encode(&photograph, image.NewGray(image.Rect(0, 0, 2000, 1000))); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"book.typ": make([]byte, 8e6), "book.json": []byte(`{"pages": 1400}`)}
	if err := fit(files, 4e9); err == nil || !strings.Contains(err.Error(), "1400 pages or so would take Typst about 7.2 GB") ||
		!strings.Contains(err.Error(), "--only") {
		t.Errorf("with 4 GB: got %v", err)
	}
	if err := errors.Join(fit(files, 7.6e9), fit(files, 0)); err != nil {
		t.Errorf("with 6 GB, or an unknown amount: got %v", err)
	}
	for i := range 100 {
		files[fmt.Sprintf("pictures/%d.png", i)] = photograph.Bytes()
	}
	if fit(files, 7.6e9) == nil {
		t.Error("pictures took no memory")
	}
}
