package link

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
)

// mostMeanings bounds how many things of one name are looked at.
const mostMeanings = 20

// entries returns those that a name or an id could mean, of one kind or of any.
func (x *Index) entries(name, kind string) []*outline.Entry {
	prefix, rest, prefixed := strings.Cut(name, "/")
	if prefixed && x.System.Kind(strings.ToLower(prefix)) != nil && (kind == "" || strings.EqualFold(kind, prefix)) {
		kind, name = strings.ToLower(prefix), rest
		if entry := x.Entry(kind + "/" + spelling.Slug(rest)); entry != nil {
			return []*outline.Entry{entry}
		}
	}
	slug := key(name)
	for _, aliases := range []bool{false, true} {
		var found []*outline.Entry
		for layer := range x.layers {
			named := layer.byName[slug]
			if aliases {
				named = layer.byAlias[slug]
			}
			for _, entry := range named[:min(len(named), mostMeanings)] {
				if entry = x.Entry(entry.ID); (kind == "" || entry.Kind.Name == kind) && !slices.Contains(found, entry) {
					found = append(found, entry)
				}
			}
		}
		if found != nil {
			return x.likeliest(exactly(found, name))
		}
	}
	return nil
}

// likeliest prefers the entries that are marked as such to those that only look like one, and of those the game's first kind.
func (x *Index) likeliest(found []*outline.Entry) []*outline.Entry {
	if len(found) < 2 {
		return found
	}
	if certain := lists.Filter(found, func(entry *outline.Entry) bool { return entry.Certain }); certain != nil {
		return certain
	}
	rank := func(entry *outline.Entry) int {
		return slices.IndexFunc(x.System.Kinds, func(kind *system.Kind) bool { return kind.Name == entry.Kind.Name })
	}
	first := slices.Min(lists.Map(found, rank))
	return lists.Filter(found, func(entry *outline.Entry) bool { return rank(entry) == first })
}

// exactly returns the one entry that is spelt as a name is, or else all of them. "C" and "C++" share a slug.
func exactly(found []*outline.Entry, name string) []*outline.Entry {
	if len(found) < 2 {
		return found
	}
	name = spelling.Fold(name)
	exact := slices.DeleteFunc(slices.Clone(found), func(entry *outline.Entry) bool { return spelling.Fold(entry.Name) != name })
	if len(exact) == 1 {
		return exact
	}
	return found
}

// entryNamed returns the one entry of a kind that a writer names, or reports why there is none.
func (x *Index) entryNamed(name outline.Stated, kind string, problems *report.List, hints *suggestions) *outline.Entry {
	found := x.entries(name.Text, kind)
	switch {
	case len(found) == 1:
		return found[0]
	case found == nil && x.Hides(name.Text, kind):
		reportHidden(name, x.whyHidden(name.Text, kind), problems)
	case found == nil:
		what := "entry"
		if kind != "" {
			what = kind
		}
		problem := problems.Add(report.BrokenLink, name.At, "there is no %s %s", what, report.Quote(name.Text))
		if others := x.entries(name.Text, ""); others != nil {
			problem.Advise("%s is a %s: name a %s", others[0].Name, others[0].Kind.Name, kind)
		} else {
			hints.ask(problem, x, name, kind, "", "")
		}
	default:
		ambiguous(name, lists.Map(found, func(entry *outline.Entry) string { return entry.ID }), problems)
	}
	return nil
}

func ambiguous(name outline.Stated, ids []string, problems *report.List) {
	const listed = 6
	meanings := spelling.Join(ids[:min(len(ids), listed)], "or")
	problems.Add(report.AmbiguousLink, name.At, "%s could mean %s", report.Quote(name.Text), meanings).
		Advise("write the one you mean in full, such as %s", ids[0])
}

// sectionsNamed returns the sections that a title or an id could mean. Those
// of the chapter that asks come first, and then whole chapters.
func (x *Index) sectionsNamed(name string, from *outline.Chapter) []*outline.Section {
	if section := x.Section(name); section != nil {
		return []*outline.Section{section}
	}
	if chapter, anchor, ok := strings.Cut(name, "#"); ok {
		within := []*outline.Section{from.Sections[0]}
		if chapter != "" {
			within = x.sectionsNamed(chapter, from)
		}
		for _, parent := range within {
			if section := x.Section(parent.ID + "#" + spelling.Slug(anchor)); section != nil {
				return []*outline.Section{section}
			}
		}
	}
	own := from.Sections[0].ID + "#" + key(name)
	if section := x.Section(own); section != nil && x.Section(own+"-2") == nil {
		return []*outline.Section{section}
	}
	for layer := range x.layers {
		found := layer.titled[key(name)]
		found = found[:min(len(found), mostMeanings)]
		chapters := slices.DeleteFunc(slices.Clone(found), func(section *outline.Section) bool {
			return section.Holds != nil || strings.Contains(section.ID, "#")
		})
		if len(chapters) == 1 {
			return chapters
		} else if len(found) > 0 {
			return found
		}
	}
	return nil
}

// Named returns the one entry that a name or an id means, or reports why there is none.
func (x *Index) Named(name outline.Stated, problems *report.List) *outline.Entry {
	var hints suggestions
	defer x.answer(&hints)
	return x.entryNamed(name, "", problems, &hints)
}
