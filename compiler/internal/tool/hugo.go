package tool

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/markdown"
)

// A hugoSite is a folder of Hugo's pages.
type hugoSite struct {
	config dialect.Value
	// contents has the folders of pages, from the site's folder.
	folder   string
	contents []string
	// matter keeps each page's front matter, once it has been read.
	matter map[*dialect.Document]dialect.Value
}

// hugo finds a site by its settings, or a folder of its pages by their _index.md.
func hugo(folder Folder) *Tool {
	file, config := hugoSettings(folder)
	if file == "" && !folder.holds("_index.md") {
		return nil
	}
	t := newTool("Hugo", folder, cmp.Or(file, "_index.md"))
	site := &hugoSite{config, t.folder, []string{"."}, map[*dialect.Document]dialect.Value{}}
	t.hidesNote = site.hidesNote
	if file == "" {
		t.guessed, t.folder, site.folder = true, ".", "."
		return t
	}
	t.Title, site.contents = config.Get("title").Text, []string{clean(cmp.Or(config.Get("contentDir").Text, "content"))}
	t.Pages = path.Join(folder.Path, cmp.Or(config.Get("contentDir").Text, "content"))
	for _, language := range config.Get("languages").Pairs {
		if contents := language.Value.Get("contentDir").Text; contents != "" {
			site.contents = slices.Insert(site.contents, 0, clean(contents))
		}
	}
	for _, mount := range config.Get("module").Get("mounts").Items {
		if target, _, _ := strings.Cut(mount.Get("target").Text, "/"); target == "content" {
			site.contents = append(site.contents, clean(mount.Get("source").Text))
		}
	}
	var ignored []*regexp.Regexp
	for _, text := range texts(config.Get("ignoreFiles")) {
		if pattern, err := regexp.Compile("(?i)" + text); err != nil {
			folder.refuse(report.Place{Source: folder.Read(t.File)}, err)
		} else {
			ignored = append(ignored, pattern)
		}
	}
	t.hides = func(name string) string {
		for at := name; at != "."; at = path.Dir(at) {
			if slices.ContainsFunc(ignored, func(pattern *regexp.Regexp) bool { return pattern.MatchString("/" + at) }) {
				return "ignoreFiles matches it"
			}
		}
		if site.contentsOf(name) == "" {
			return outside(site.contents[0], name)
		}
		return ""
	}
	return t
}

// hugoSettings takes a file called config for Hugo's only beside a folder called content, since many tools use that name.
func hugoSettings(folder Folder) (file string, config dialect.Value) {
	for _, stem := range []string{"hugo", "config", "config/_default/hugo", "config/_default/config"} {
		for _, extension := range []string{".toml", ".yaml", ".yml", ".json"} {
			first, _, _ := strings.Cut(stem+extension, "/")
			likely := folder.holds(first) && (strings.HasSuffix(stem, "hugo") || folder.holds("content"))
			if file = stem + extension; likely && folder.Read(path.Join(folder.Path, file)) != nil {
				return file, folder.settings(file)
			}
		}
	}
	return "", config
}

// contentsOf returns the folder of pages that holds a file, or "".
func (s *hugoSite) contentsOf(name string) string {
	for _, contents := range s.contents {
		if _, within := under(contents, name); within || name == contents {
			return contents
		}
	}
	return ""
}

// matterOf returns a page's front matter with its tables, which a chapter's own reading skips.
func (s *hugoSite) matterOf(page *dialect.Document) dialect.Value {
	if page == nil {
		return dialect.Value{}
	}
	matter, known := s.matter[page]
	if !known {
		var err error
		matter = page.FrontMatter
		if text := strings.TrimSpace(page.Source.Text); strings.HasPrefix(text, "{") {
			matter, _, err = decode(text, ".json")
		} else if text, isTOML := strings.CutPrefix(text, "+++"); isTOML {
			text, _, _ = strings.Cut(text, "\n+++")
			matter, _, err = decode(text, ".toml")
		}
		if err != nil {
			matter = page.FrontMatter
		}
		s.matter[page] = matter
	}
	return matter
}

// hidesNote leaves out a page that Hugo does not build, and all in the folder of such a page.
func (s *hugoSite) hidesNote(name string, notes Notes) string {
	contents := s.contentsOf(name)
	if contents == "" {
		return ""
	}
	name, _ = under(contents, name)
	pageAt := func(name string) *dialect.Document { return notes[path.Join(s.folder, contents, name)] }
	if why := s.unbuilt(name, pageAt); why != "" {
		return why
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		for _, index := range []string{folder + "/_index.md", folder + "/index.md"} {
			matter := s.matterOf(pageAt(index))
			// A section that is merely not rendered still has its pages.
			if s.unbuilt(index, pageAt) != "" && (path.Base(index) == "index.md" || !neverRendered(matter.Get)) {
				return report.Quote(index) + " is not built"
			}
		}
	}
	return ""
}

func (s *hugoSite) unbuilt(name string, pageAt func(string) *dialect.Document) string {
	if !markdown.IsFile(name) || pageAt(name) == nil {
		return ""
	}
	// A page's own value wins, and then that of the nearest cascade.
	sources := []dialect.Value{s.matterOf(pageAt(name))}
	for folder := name; folder != "."; {
		folder = path.Dir(folder)
		sources = append(sources, cascadesTo(name, s.matterOf(pageAt(path.Join(folder, "_index.md"))))...)
	}
	sources = append(sources, cascadesTo(name, s.config)...)
	get := func(key string) dialect.Value {
		for _, source := range sources {
			if value := source.Get(key); value.Text != "" || value.Pairs != nil {
				return value
			}
		}
		return dialect.Value{}
	}
	date := cmp.Or(get("publishDate").Text, get("pubdate").Text, get("published").Text, get("date").Text)
	switch {
	case IsTrue(get("draft")):
		return "it is a draft"
	case neverRendered(get):
		return "it is never rendered"
	case s.config.Pairs == nil: // the dates may be those of a story
	case compareToday(date) > 0 && !IsTrue(s.config.Get("buildFuture")):
		return "its date is still to come"
	case compareToday(cmp.Or(get("expiryDate").Text, get("unpublishdate").Text)) < 0 && !IsTrue(s.config.Get("buildExpired")):
		return "it has expired"
	}
	return ""
}

func neverRendered(get func(key string) dialect.Value) bool {
	never := func(key string) bool { return says(get(key).Get("render"), "never", "link", "false") }
	return IsTrue(get("headless")) || never("build") || never("_build")
}

// cascadesTo returns those cascades of some settings whose target is a page.
func cascadesTo(name string, settings dialect.Value) (cascades []dialect.Value) {
	address, kind := "/"+strings.TrimSuffix(name, path.Ext(name)), "page"
	if base := path.Base(address); base == "_index" {
		address, kind = path.Dir(address), "section"
	} else if base == "index" {
		address = path.Dir(address)
	}
	for _, cascade := range mappings(settings.Get("cascade")) {
		target := dialect.Value{Pairs: slices.Concat(cascade.Get("_target").Pairs, cascade.Get("target").Pairs)}
		matches := func(key string, subjects ...string) bool {
			// To Hugo, ** matches slashes even within a name.
			pattern := strings.ReplaceAll(Fold(target.Get(key).Text), "**", "{*,*/**/*}")
			return pattern == "" || slices.ContainsFunc(subjects, func(subject string) bool {
				matches, _ := doublestar.Match(pattern, subject) // a faulty pattern matches nothing
				return matches
			})
		}
		if matches("path", address, strings.ReplaceAll(address, " ", "-"), "/"+name) && matches("kind", kind) {
			cascades = append(cascades, cascade)
		}
	}
	return cascades
}
