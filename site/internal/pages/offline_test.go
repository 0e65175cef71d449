package pages_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/rulewright/rulewright/site"
)

func TestWholeBookWorksOfflineAfterOneVisit(t *testing.T) {
	_, out := build(t, "lantern")
	everyEngineServed(t, out, func(h *host, r reader) {
		release := h.hold(r.t, "charm/long-vigil.html")
		r.visit("index.html")
		r.See(".offline-note", "Saving for use offline")
		r.Wait(`((done) => done > 0.5 && done < 1)($(".offline-note progress").value)`)
		release()
		r.Expect(".offline-note, .offline", "Ready for use offline.", "Ready for use offline.")
		r.Wait("navigator.serviceWorker.controller")
		h.Close()

		r.visit("")
		r.search("vigil")
		r.See("h1", "Long Vigil")
		r.See(".offline", "Ready for use offline")
		r.Expect(".toast, .offline-note:not(:empty)")
		r.visit("charm?circle=Third&show-as=cards")
		r.Wait(`$(".results img").naturalWidth > 0`)
	})
}

func TestSiteCanBeInstalled(t *testing.T) {
	_, out := build(t, "lantern")
	_, r := serve(t, out)
	r.install()
	var install struct{ InstallabilityErrors []any }
	if r.DevTools("Page.getInstallabilityErrors", nil, &install); len(install.InstallabilityErrors) > 0 {
		t.Errorf("the site cannot be installed: %v", install)
	}
}

func TestOnlyTheBuildsBytesAreKept(t *testing.T) {
	_, out := build(t, "lantern")
	const page = "site/charm/moth-call.html"
	damaged := maps.Clone(out)
	damaged[page] = bytes.ReplaceAll(out[page], []byte("Every moth"), []byte("Every goth"))
	h, r := serve(t, damaged)
	r.visit("index.html")
	r.See(".offline-note", "Not ready for use offline")

	h.publish(out)
	r.install()
	h.Close()
	r.visit("charm/moth-call.html")
	r.See(".card p", "Every moth")
}

func TestEmptiedCacheFillsAgain(t *testing.T) {
	_, out := build(t, "lantern")
	h, r := serve(t, out)
	r.install()
	r.Run("for (const name of await caches.keys()) await caches.delete(name)")
	r.install()
	h.Close()
	r.visit("charm/moth-call.html")
	r.See("h1", "Moth Call")
}

func TestNewBuildReplacesTheOld(t *testing.T) {
	result := compile(t, "lantern")
	h, r := serve(t, render(t, result.Book, site.Options{Assets: result.Assets}))
	r.visit("charm/огненный-шар.html")
	r.Wait("navigator.serviceWorker.controller")

	result.Book.Entries["charm"][1].Text = "It freezes."
	h.publish(render(t, result.Book, site.Options{}))
	r.visit("charm/огненный-шар.html")
	r.See(".card p", "It freezes.")
	r.Wait(`caches.keys().then(([name]) => caches.open(name)).then(cache => cache.keys())
		.then(keys => !keys.some(({url}) => url.includes("map.svg")))`)
	h.mu.Lock()
	defer h.mu.Unlock()
	if slices.Contains(h.asked, "assets/site.css") {
		t.Errorf("files that had not changed were fetched again: %q", h.asked)
	}
}

func TestLivePreviewInstallsNothing(t *testing.T) {
	_, out := build(t, "lantern")
	out["site/index.html"] = bytes.Replace(out["site/index.html"], []byte("</head>"), []byte(`<meta name="rulewright-live"></head>`), 1)
	_, r := serve(t, out)
	r.visit("index.html")
	r.See(".scheme", "")
	r.Wait(`navigator.serviceWorker.getRegistrations().then(all => all.length === 0) `)
	r.Wait(`!document.querySelector("link[rel=manifest]")`)
}
