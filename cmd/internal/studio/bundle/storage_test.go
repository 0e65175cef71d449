package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
)

// serveStudio returns a tab on a site of its own, whose storage is empty. The studio is its studio.html.
func serveStudio(t *testing.T, engine *browsertest.Engine) writer {
	file := studioFile(t)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/studio.html" {
			http.ServeFile(w, r, file)
		} else {
			http.ServeFile(w, r, filepath.Join("testdata", "blank.html"))
		}
	}))
	t.Cleanup(host.Close)
	return writer{engine.Open(t, host.URL+"/"), t}
}

// testdata/storage-1.json is what the first release left in a browser: a book with a picture, a deleted chapter, a draft in
// the workshop and a sentence that was typed as the tab closed; and a deleted book. Never edit it.
func TestWhatTheFirstReleaseStoredOpensWhole(t *testing.T) {
	stored := string(read(t, os.DirFS("testdata"), "storage-1.json"))
	browsertest.EachEngine(t, func(t *testing.T, engine *browsertest.Engine) {
		w := serveStudio(t, engine)
		w.Go("blank")
		w.Run(`const { local, stores } = JSON.parse(` + browsertest.Quote(stored) + `, (_, value) =>
				value?.map instanceof Array ? new Map(value.map) : value?.bytes ? Uint8Array.from(value.bytes, (c) => c.charCodeAt(0)) : value);
			Object.assign(localStorage, local);
			const request = indexedDB.open("rulewright-studio", 1);
			request.onupgradeneeded = () => {
				for (const { name, keyPath, records } of stores) {
					const store = request.result.createObjectStore(name, { keyPath });
					for (const [key, value] of records) keyPath ? store.put(value) : store.put(value, key);
				}
			};
			await new Promise((done, fail) => Object.assign(request, { onsuccess: done, onerror: fail }));
			request.result.close();`)
		w.Go("studio.html")
		w.Expect("#books a", "Moths")
		w.Click("#deleted summary", "")
		w.See("#deleted span", "Ledger")
		w.Click("#books a", "Moths")
		w.expectChapters("Charms", "Dusk")
		w.expectText("After dark. Typed last.")
		w.Wait(previewed + `.querySelector("main img").naturalWidth === 7`)
		w.Click("#more summary", "")
		w.Click("#show-kept", "")
		w.Click("#kept button", "Bring back")
		w.expectChapters("Charms", "Glossary", "Dusk")
		w.Expect("#tally", "No mistakes")
		w.Click(".tabs a", "Workshop")
		w.Wait(form + `.querySelector("#field-name").value === "Glimmer"`)
	})
}
