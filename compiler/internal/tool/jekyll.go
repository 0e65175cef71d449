package tool

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/lists"
)

// jekyllSite is what Jekyll's settings say, with each path as [clean] gives it.
type jekyllSite struct {
	config           dialect.Value
	source           string
	include, exclude []string
	// collections says, by the path of each one's folder, whether it is written out.
	collections map[string]bool
}

func jekyll(folder Folder) *Tool {
	file := folder.first("_config.yml", "_config.yaml", "_config.toml")
	if file == "" {
		return nil
	}
	config := folder.settings(file)
	patterns := func(key string) []string {
		return lists.Map(texts(config.Get(key)), func(pattern string) string {
			if strings.HasSuffix(pattern, "/") {
				return clean(pattern) + "/"
			}
			return clean(pattern)
		})
	}
	site := jekyllSite{config: config, source: clean(config.Get("source").Text), include: patterns("include"), collections: map[string]bool{}}
	site.exclude = append(patterns("exclude"), "vendor/bundle/", "vendor/cache/", "vendor/gems/", "vendor/ruby/")
	for _, pair := range config.Get("collections").Pairs {
		site.collections[clean(config.Get("collections_dir").Text+"/_"+pair.Key.Text)] = IsTrue(pair.Value.Get("output"))
	}
	t := newTool("Jekyll", folder, file)
	t.Title, t.Description = config.Get("title").Text, config.Get("description").Text
	t.Pages, t.hides = path.Join(folder.Path, config.Get("source").Text), site.hides
	t.hidesNote = func(name string, notes Notes) string {
		if note := notes[path.Join(t.folder, name)]; note != nil {
			name, _ = under(site.source, name)
			return site.hidesNote(name, note.FrontMatter)
		}
		return ""
	}
	return t
}

func (s jekyllSite) hides(file string) string {
	name, within := under(s.source, file)
	if !within {
		return outside(s.source, file)
	}
	at := ""
	for part := range strings.SplitSeq(name, "/") {
		at = path.Join(at, part)
		if jekyllMatch(s.include, at) != "" || slices.ContainsFunc(s.include, func(p string) bool { return p == part || p == name }) {
			continue
		}
		if pattern := jekyllMatch(s.exclude, at); pattern != "" {
			return "exclude has " + report.Quote(pattern)
		}
		isPages := s.collections[at] || part == "_posts" || at == clean(s.config.Get("collections_dir").Text)
		if strings.ContainsAny(part[:1], "_#~") && !isPages {
			return report.Quote(part) + " starts with " + part[:1] + ", and is no collection with output: true"
		}
	}
	return ""
}

// jekyllMatch returns the first pattern that a path starts with, or that matches it. To Jekyll, a * also matches slashes.
func jekyllMatch(patterns []string, name string) string {
	flat := func(name string) string { return strings.ReplaceAll(name, "/", "\x00") }
	return lists.Find(patterns, func(pattern string) bool {
		matches, _ := path.Match(flat(pattern), flat(name)) // a faulty pattern matches nothing
		return matches || strings.HasPrefix(name+"/", pattern)
	})
}

func (s jekyllSite) hidesNote(name string, matter dialect.Value) string {
	kind, parts := "pages", strings.Split(name, "/")
	if i := slices.IndexFunc(parts[:len(parts)-1], func(part string) bool { return part[0] == '_' }); i >= 0 {
		if parts[i] == "_posts" || s.collections[path.Join(parts[:i+1]...)] {
			kind = parts[i][1:]
		}
	}
	if matter.Get("published").Text == "" && IsFalse(s.publishedByDefault(name, kind)) {
		return "defaults give it published: false"
	}
	if kind != "pages" && !IsTrue(s.config.Get("future")) && compareToday(cmp.Or(matter.Get("date").Text, path.Base(name))) > 0 {
		return "its date is still to come"
	}
	return ""
}

// publishedByDefault returns what the defaults give a note. A longer path wins, then a scope with a type, then the later.
func (s jekyllSite) publishedByDefault(name, kind string) (published dialect.Value) {
	best, collections := 0, clean(s.config.Get("collections_dir").Text)
	short, _ := under(collections, name)
	for _, set := range s.config.Get("defaults").Items {
		value, scope := set.Get("values").Get("published"), set.Get("scope")
		where, ofKind := strings.TrimPrefix(clean(scope.Get("path").Text), "."), Fold(scope.Get("type").Text)
		covers := func(name string) bool {
			matches, _ := doublestar.Match(where+"{,/**}", name) // a faulty pattern matches nothing
			return matches || strings.HasPrefix(name, where)
		}
		rank := 2*len(where) + min(len(ofKind), 1)
		if value.Text != "" && rank >= best && (ofKind == "" || ofKind == kind || ofKind+"s" == kind) && (covers(name) || covers(short)) {
			published, best = value, rank
		}
	}
	return published
}
