package link

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
)

// paths finds files as writers name them: by their whole path or its end, in
// any letter case and Unicode form.
type paths[T comparable] map[string][]filed[T] // by the key of the last part

type filed[T comparable] struct {
	// forms has the path in each of pathForms.
	forms [len(pathForms)]string
	file  T
}

// pathForms has the ways to compare two paths, the strictest first. The last is
// how other tools make addresses of names.
var pathForms = [...]func(string) string{
	norm.NFC.String,
	func(name string) string { return spelling.Fold(norm.NFC.String(name)) },
	func(name string) string {
		return strings.Join(lists.Map(strings.Split(name, "/"), key), "/")
	},
}

func (p paths[T]) add(name string, file T) {
	entry := filed[T]{file: file}
	for i, form := range pathForms {
		entry.forms[i] = form(name)
	}
	last := key(path.Base(name))
	p[last] = append(p[last], entry)
}

// at returns the file that has a path from the book's root, or the zero T.
func (p paths[T]) at(name string) (file T) {
	candidates := p[key(path.Base(name))]
	for i := 0; i < len(pathForms) && candidates != nil; i++ {
		wanted := pathForms[i](name)
		if j := slices.IndexFunc(candidates, func(f filed[T]) bool { return f.forms[i] == wanted }); j >= 0 {
			return candidates[j].file
		}
	}
	return file
}

// ending returns the file whose whole path ends a longer one, as in a link from when the book was a folder of a larger vault.
func (p paths[T]) ending(name string) (file T) {
	var none T
	for rest, longer := path.Clean(name), true; longer && file == none && !strings.HasPrefix(rest, "../"); {
		if _, rest, longer = strings.Cut(rest, "/"); longer {
			file = p.at(rest)
		}
	}
	return file
}

// find returns the file that a name means to a note in a folder, or several if they are equally near.
func (p paths[T]) find(name, folder string) []T {
	var none T
	beside, rooted := path.Join(folder, name), strings.TrimPrefix(path.Clean(name), "/")
	if strings.Contains(name, "/") {
		whole := []string{beside, rooted}
		if name[0] == '/' {
			whole = whole[1:]
		}
		for _, name := range whole {
			if file := p.at(name); file != none {
				return []T{file}
			}
		}
	}
	candidates := p[key(path.Base(rooted))]
	for i := 1; i < len(pathForms) && candidates != nil; i++ {
		if found := nearest(candidates, i, pathForms[i](rooted), pathForms[i](folder)+"/"); found != nil {
			return found
		}
	}
	return nil
}

// nearest returns, of the files whose paths end in a name, those that are the
// fewest folders up from a folder, and then the fewest down.
func nearest[T comparable](candidates []filed[T], form int, name, folder string) (found []T) {
	bestShared, bestDepth := -1, 0
	for _, candidate := range candidates {
		above, ends := strings.CutSuffix(candidate.forms[form], name)
		if !ends || above != "" && !strings.HasSuffix(above, "/") {
			continue
		}
		same := 0
		for same < min(len(above), len(folder)) && above[same] == folder[same] {
			same++
		}
		shared, depth := strings.Count(above[:same], "/"), strings.Count(above, "/")
		switch order := cmp.Or(shared-bestShared, bestDepth-depth); {
		case order > 0:
			found, bestShared, bestDepth = append(found[:0], candidate.file), shared, depth
		case order == 0 && len(found) < mostMeanings && !slices.Contains(found, candidate.file):
			found = append(found, candidate.file)
		}
	}
	return found
}
