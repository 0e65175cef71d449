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

// dropReprints leaves out each file that only prints again what other files have, as a chapter of sample monsters does.
func (k *Kind) dropReprints() {
	names := tallyOf(lists.Map(k.members, func(s *sample) string { return s.name }))
	files := groupBy(k.members, func(s *sample) string { return s.page.Path })
	fullness := func(file []*sample) (size int) {
		for _, s := range file {
			size += s.prose + 5*len(s.labels)
		}
		return size / len(file)
	}
	// Of two that have the same entries, the one that gathers more and says less is the reprint.
	slices.SortStableFunc(files, func(a, b []*sample) int {
		return slices.Compare([]int{min(len(b), 2), fullness(a)}, []int{min(len(a), 2), fullness(b)})
	})
	k.reprints = map[string]bool{}
	for _, file := range files {
		own := tallyOf(lists.Map(file, func(s *sample) string { return s.name }))
		if mostly(80, file, func(s *sample) bool { return names.count(s.name) > own.count(s.name) }) && len(file) > 1 {
			k.reprints[file[0].page.Path] = true
			for _, s := range file {
				names.counts[spelling.Fold(s.name)]--
			}
		}
	}
	k.members = slices.DeleteFunc(k.members, func(s *sample) bool { return k.reprints[s.page.Path] })
}

var patternSigns = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, `\`, `\\`)

// place says where the kind's entries are looked for. Dots show an entry anywhere. Labels and columns might be another's, so they are kept to their files.
func (l *learner) place(kind *Kind) {
	const mostPatterns = 16
	if len(kind.members) == 0 {
		return
	}
	var places []string
	paths := lists.Map(groupBy(kind.members, func(s *sample) string { return s.page.Path }), func(file []*sample) string { return file[0].page.Path })
	for _, files := range groupBy(paths, path.Dir) {
		folder, all := path.Dir(files[0]), l.folders[path.Dir(files[0])]
		hasReprint := slices.ContainsFunc(slices.Collect(maps.Keys(kind.reprints)), func(file string) bool { return strings.HasPrefix(file, folder+"/") })
		pattern := sharedPattern(files)
		switch {
		case folder != "." && !hasReprint && len(files) > 1 && (atLeast(60, len(files), len(all)) || len(files) > mostPatterns && pattern == ""):
			kind.files, places = append(kind.files, patternSigns.Replace(folder)), append(places, folder+"/")
		case pattern != "" && len(kind.reprints) == 0:
			kind.files, places = append(kind.files, pattern), append(places, pattern)
		default:
			kind.files, places = append(kind.files, lists.Map(files, patternSigns.Replace)...), append(places, files...)
		}
	}
	if len(places) > 2 {
		places = []string{fmt.Sprintf("%s and %d other places", places[0], len(places)-1)}
	}
	kind.Where = kind.whatTheyAre() + " in " + strings.Join(places, " and ")

	isDotted := mostly(80, kind.members, func(s *sample) bool { return s.dotted })
	if len(kind.reprints) == 0 && (isDotted || len(kind.files) > mostPatterns) {
		kind.files = nil
	} else if len(kind.files) > mostPatterns && mostly(100, paths, func(file string) bool { return path.Dir(file) == "." }) {
		kind.files = []string{"*"}
	}
	if kind.members[0].record.Rule == record.Item || kind.tables == nil && len(kind.members[0].labels) == 0 && kind.isBare() {
		above := lists.Filter(kind.members, func(s *sample) bool { return s.parent != nil })
		kind.sections = tallyOf(lists.Map(above, func(s *sample) string { return s.parent.name })).texts
	}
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
