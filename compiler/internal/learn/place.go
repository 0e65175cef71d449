package learn

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
)

// dropReprints leaves out each file or folder that only prints again what others have, as a chapter of sample monsters does.
func (k *Kind) dropReprints() {
	names := tallyOf(lists.Map(k.members, func(s *sample) string { return s.name }))
	homes := groupBy(k.members, (*sample).home)
	// Of two that have the same entries, the one that is no folder of notes, and says less, is the reprint.
	weight := func(home []*sample) []int {
		size := 0
		for _, s := range home {
			size += s.prose + 5*len(s.labels)
		}
		return []int{countIf(home[:1], func(s *sample) bool { return s.isFile }), size / len(home)}
	}
	weights := map[*sample][]int{}
	for _, home := range homes {
		weights[home[0]] = weight(home)
	}
	slices.SortStableFunc(homes, func(a, b []*sample) int { return slices.Compare(weights[a[0]], weights[b[0]]) })
	k.reprints = map[string]bool{}
	for _, home := range homes {
		own := tallyOf(lists.Map(home, func(s *sample) string { return s.name }))
		// A file of few entries loses little. A large one must be nearly all reprints.
		const fewLost = 3
		lost := countIf(home, func(s *sample) bool { return names.count(s.name) == own.count(s.name) })
		if lost*10 <= len(home) || lost <= fewLost && 2*lost <= len(home) && 10*len(home) <= len(k.members) {
			k.reprints[home[0].home()] = true
			for _, s := range home {
				names.counts[spelling.Fold(s.name)]--
			}
		}
	}
	k.members = slices.DeleteFunc(k.members, func(s *sample) bool { return k.reprints[s.home()] })
}

// coveredReprints returns the reprints that the kind's patterns take in.
func (k *Kind) coveredReprints() []string {
	covered := lists.Filter(slices.Sorted(maps.Keys(k.reprints)), func(reprint string) bool {
		return k.files == nil || slices.ContainsFunc(k.files, func(pattern string) bool {
			matches, _ := path.Match(pattern, reprint)
			return matches || strings.HasPrefix(patternSigns.Replace(reprint), pattern+"/")
		})
	})
	return lists.Map(covered, func(reprint string) string {
		if folder, isFolder := strings.CutSuffix(patternSigns.Replace(reprint), "/"); isFolder {
			return path.Join(folder, "*.*") // and not the folders within it
		}
		return patternSigns.Replace(reprint)
	})
}

var patternSigns = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, `\`, `\\`)

// place says where the kind's entries are looked for. Dots show an entry anywhere.
// Labels and columns might be another kind's, so they are kept to their files.
func (l *learner) place(kind *Kind) {
	if len(kind.members) == 0 {
		return
	}
	places := l.placesOf(kind)
	kind.files = lists.Map(places, func(place string) string { return strings.TrimSuffix(place, "/") })
	if len(places) > 2 {
		places = []string{fmt.Sprintf("%s and %d other places", places[0], len(places)-1)}
	}
	kind.Where = kind.whatTheyAre() + " in " + strings.ReplaceAll(strings.Join(places, " and "), `\`, "")
	if mostly(80, kind.members, func(s *sample) bool { return s.dotted }) {
		kind.files = nil
	}
	switch {
	case kind.fills != nil:
		const mostNamed = 12
		if !slices.ContainsFunc(kind.Fields, func(field *Field) bool { return field.required }) && len(kind.fills) <= mostNamed {
			// Each note in such a folder is then an entry, however little it says.
			kind.sections = lists.Map(kind.fills, func(folder string) string { return strings.TrimLeft(path.Base(folder), "0123456789 .-_") })
		}
	case kind.members[0].record.Rule == record.Item, kind.tables == nil && kind.faint && kind.isBare():
		above := lists.Filter(kind.members, func(s *sample) bool { return s.parent != nil })
		kind.sections = tallyOf(lists.Map(above, func(s *sample) string { return s.parent.name })).texts
	}
}

// paths returns the files that the kind's records stand in.
func (k *Kind) paths() []string {
	files := groupBy(k.members, func(s *sample) string { return s.page.Path })
	return lists.Map(files, func(file []*sample) string { return file[0].page.Path })
}

// countByFolder counts the files within each folder, however deep.
func countByFolder(paths []string) map[string]int {
	counts := map[string]int{}
	for _, file := range paths {
		for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
			counts[folder]++
		}
	}
	return counts
}

// placesOf returns the fewest patterns that cover some files and not much else, the fullest first. A folder's ends in a slash.
func (l *learner) placesOf(kind *Kind) (places []string) {
	const mostNamed = 16
	paths := kind.paths()
	own := countByFolder(paths)
	// widest is the outermost folder that is mostly the kind's, unless all that it has of the kind is in one deeper folder.
	widest := func(file string) string {
		found := ""
		for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
			if own[folder] > max(1, own[found]) && atLeast(60, own[folder], l.within[folder]) {
				found = folder
			}
		}
		if found == "" {
			return path.Dir(file)
		}
		return found + "/"
	}
	groups := groupBy(paths, widest)
	slices.SortStableFunc(groups, func(a, b []string) int { return len(b) - len(a) })
	for _, files := range groups {
		folder, pattern := widest(files[0]), ""
		if !strings.HasSuffix(folder, "/") {
			pattern = sharedPattern(files)
		}
		switch all := path.Join(patternSigns.Replace(folder), "*"+path.Ext(files[0])); {
		case strings.HasSuffix(folder, "/"):
			places = append(places, patternSigns.Replace(folder))
		case pattern != "":
			places = append(places, pattern)
		case len(files) > mostNamed:
			places = append(places, all)
		default:
			places = append(places, lists.Map(files, patternSigns.Replace)...)
		}
	}
	return places
}

// isBare reports whether nothing in an entry shows its kind.
func (k *Kind) isBare() bool { return k.head == nil && k.statLine == nil && k.forms == nil }

// sharedPattern returns one such as "tier-*-spells.md" for several files of a folder, or "" if their names have too little in common.
func sharedPattern(files []string) string {
	const fewestFiles, fewestBytes = 3, 8
	start, end := []rune(path.Base(files[0])), []rune(path.Base(files[0]))
	for _, file := range files {
		for !strings.HasPrefix(path.Base(file), string(start)) {
			start = start[:len(start)-1]
		}
	}
	for _, file := range files {
		for !strings.HasSuffix(path.Base(file)[len(string(start)):], string(end)) {
			end = end[1:]
		}
	}
	if len(files) < fewestFiles || len(start)+len(end) < fewestBytes {
		return ""
	}
	return path.Join(patternSigns.Replace(path.Dir(files[0])), patternSigns.Replace(string(start))+"*"+patternSigns.Replace(string(end)))
}
