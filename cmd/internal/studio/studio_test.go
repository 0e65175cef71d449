package studio

import (
	"archive/zip"
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/content"
)

// A page keeps a session's files as the real page does: it takes each change that is offered.
type page struct {
	Session
	t       testing.TB
	pending Files
}

func filesOf(texts ...string) Files {
	files := Files{}
	for i := 0; i < len(texts); i += 2 {
		files[texts[i]] = []byte(texts[i+1])
	}
	return files
}

func (p *page) try(r Request) (Reply, error) {
	r.Book, r.Folder, r.Changes, p.pending = "id", "marsh-notes", p.pending, nil
	reply, err := p.Answer(r)
	if err == nil && r.Question != "site" && r.Question != "download" {
		p.pending = reply.Files
	}
	return reply, err
}

func (p *page) ask(r Request) Reply {
	p.t.Helper()
	reply, err := p.try(r)
	if err != nil {
		p.t.Fatal(err)
	}
	return reply
}

func (p *page) refuses(r Request, reason string) {
	p.t.Helper()
	if _, err := p.try(r); err == nil || !strings.Contains(err.Error(), reason) {
		p.t.Errorf("%s %s: the error is %v, and should say %q", r.Question, r.File, err, reason)
	}
}

func (p *page) expect(titles ...string) {
	p.t.Helper()
	now := p.ask(Request{Question: "check"}).Value.(state)
	var got []string
	for _, chapter := range now.Chapters {
		got = append(got, chapter.Title)
	}
	if !slices.Equal(got, titles) || len(now.Problems) > 0 {
		p.t.Errorf("the chapters are %q, not %q; problems: %v", got, titles, now.Problems)
	}
}

func TestEveryWayToStartGivesASoundBook(t *testing.T) {
	for _, game := range append(content.Names(), "", noGame) {
		p := &page{t: t}
		p.ask(Request{Question: "start", Game: game, Text: `Our "Own"`})
		if now := p.ask(Request{Question: "check"}).Value.(state); now.Title != `Our "Own"` || now.Tally != "" || len(now.Chapters) == 0 {
			t.Errorf("%q gives %+v", game, now)
		}
	}
}

func TestAChapterIsRetitledWhereverItsTitleIs(t *testing.T) {
	for _, text := range []string{"# Old\n\nKept.", "\ufeff# Old\r\n\r\nKept.", "Kept.", "---\ntitle: Old\n---\nKept.", "```\n# Kept.\n```\n", "Old\n===\n\nKept."} {
		p := &page{t: t, pending: filesOf("a.md", text)}
		p.ask(Request{Question: "retitle", File: "a.md", Text: "Salt & <Silt> #2"})
		p.expect("Salt & <Silt> #2")
		if got := string(p.files["a.md"].Data); !strings.Contains(got, "Kept.") || strings.Contains(got, "Old") ||
			strings.HasPrefix(got, "\ufeff") != strings.HasPrefix(text, "\ufeff") {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestZips(t *testing.T) {
	opening := func(data []byte) Request {
		return Request{Question: "open", Game: noGame, File: "b.ZIP", Given: Files{"b.ZIP": data}}
	}
	packed := func(texts ...string) Request {
		data, err := pack(filesOf(texts...))
		if err != nil {
			t.Fatal(err)
		}
		return opening(data)
	}
	p := &page{t: t}
	reply := p.ask(packed(`top\fen lore\a.md`, "# A", "top/fen lore/b.md", "", "top/.DS_Store", "x", "__MACOSX/top/._a.md", "x"))
	if names := slices.Sorted(maps.Keys(reply.Files)); !slices.Equal(names, []string{"a.md", "b.md"}) || reply.Value.(arrival).Folder != "fen lore" {
		t.Errorf("the zip gives %q and %+v", names, reply.Value)
	}
	p.refuses(opening([]byte("PK")), "not a zip")
	p.refuses(packed("../a.md", "# A"), "no name within a folder")
	p.refuses(packed("a.pdf", "%PDF"), "so it is not a book")

	var huge bytes.Buffer
	archive := zip.NewWriter(&huge)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "a.md", UncompressedSize64: mostBytes + 1}); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	p.refuses(opening(huge.Bytes()), "more than the limit")
}

func TestHiddenFilesComeOutAsTheyWentIn(t *testing.T) {
	kept := filesOf("v/.gitignore", "drafts/", "v/.obsidian/app.json", "{}", "v/.github/workflows/pages.yml", "on: push", "v/.nojekyll", "",
		"v/.trash/old.md", "[[1-a]]", "v/docs/1-a.md", "# A", "v/docs/2-b.md", "# B")
	given := filesOf("v/.git/HEAD", "ref", "v/.git/config", "", "v/docs/.DS_Store", "x", "v/docs/._1-a.md", "x")
	maps.Copy(given, kept)
	archive, err := pack(given)
	if err != nil {
		t.Fatal(err)
	}
	p := &page{t: t}
	news := p.ask(Request{Question: "open", Game: noGame, File: "v.zip", Given: Files{"v.zip": archive}}).Value.(arrival)
	if len(news.Notes) != 1 || !strings.HasPrefix(news.Notes[0], "Left out .git,") {
		t.Errorf("the notes are %q", news.Notes)
	}
	p.expect("A", "B")
	sources, _, err := unpack(p.ask(Request{Question: "download", Text: "sources"}).Files["marsh-notes-sources.zip"])
	_, sources = unwrap(sources)
	if _, kept = unwrap(kept); err != nil || !maps.EqualFunc(sources, kept, bytes.Equal) {
		t.Errorf("the sources are %q: %v", sources, err)
	}
}

func TestABookWithErrorsGivesOnlyItsSources(t *testing.T) {
	p := &page{t: t, pending: filesOf("book.toml", "title = ", "a.md", "# A")}
	p.refuses(Request{Question: "download", Text: "rulebook"}, "1 error")
	sources, _, err := unpack(p.ask(Request{Question: "download", Text: "sources"}).Files["marsh-notes-sources.zip"])
	if err != nil || string(sources["marsh-notes/a.md"]) != "# A" {
		t.Errorf("the sources are %q: %v", sources, err)
	}
}
