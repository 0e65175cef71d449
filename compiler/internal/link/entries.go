package link

import (
	"slices"
	"strings"

	"golang.org/x/text/cases"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
)

// addEntries gives a chapter's entries their ids. One that cannot have an id
// stays in the chapter, to be checked, but not in the index. If that is only a
// warning, as it may be for a reprint, it is read as text.
func (x *Index) addEntries(chapter *outline.Chapter) {
	joined, asText := map[*outline.Entry]*outline.Entry{}, map[*outline.Entry]bool{}
	for _, entry := range chapter.Entries {
		entry.Meta.Book = x.book.Title
		name := key(entry.Name)
		if entry.Rows != nil {
			named := x.byName[name]
			if i := slices.IndexFunc(named, func(first *outline.Entry) bool { return first.Join(entry) }); i >= 0 {
				joined[entry] = named[i]
				x.tie(entry, named[i])
				x.addAliases(named[i], entry.Meta.Aliases)
				continue
			}
		}
		if !x.identify(entry) {
			why := entry.Problems[len(entry.Problems)-1]
			if entry.Weigh(why); x.book.Severities.Of(why) == dsl.Warning {
				asText[entry], chapter.Problems = true, append(chapter.Problems, why)
			}
			continue
		}
		entry.URL = url(entry.Kind.Name, strings.TrimPrefix(entry.ID, entry.Kind.Name+"/"))
		x.Entries, x.byID[entry.ID], x.byFile[folded(entry.ID)] = append(x.Entries, entry), entry, entry
		x.byName[name] = append(x.byName[name], entry)
		x.addAliases(entry, entry.Meta.Aliases)
	}
	chapter.Entries = slices.DeleteFunc(chapter.Entries, func(entry *outline.Entry) bool { return joined[entry] != nil || asText[entry] })
	for i, section := range chapter.Sections {
		if asText[section.Holds] {
			section.Body = asWritten(chapter, dsl.Span{Start: section.Head.End, End: chapter.SectionEnd(i)})
			section.Title, section.Holds = headOf(chapter, section), nil
		}
	}
	for _, table := range chapter.Tables {
		for cell, entry := range table.Entries {
			if first := joined[entry]; first != nil {
				table.Entries[cell] = first
			}
		}
	}
}

// tie notes that two entries were named together, so that neither's chapter can be named again by itself.
func (x *Index) tie(entry, other *outline.Entry) {
	if a, b := x.notes[entry.At.Source], x.notes[other.At.Source]; a != b && b != nil {
		a.tied, b.tied = true, true
	}
}

// headOf returns the words of the line that opens an entry.
func headOf(chapter *outline.Chapter, section *outline.Section) string {
	if section.Head == (dsl.Span{}) {
		return section.Holds.Name
	}
	return dialect.Plain(chapter.Slice(chapter.BlockAt(section.Head.Start).Content))
}

func (x *Index) addAliases(entry *outline.Entry, aliases []string) {
	for _, alias := range aliases {
		x.byAlias[key(alias)] = append(x.byAlias[key(alias)], entry)
	}
}

func url(kind, slug string) string {
	return spelling.FileName(kind) + "/" + spelling.FileName(slug) + ".html"
}

func folded(id string) string {
	if !strings.ContainsFunc(id, func(r rune) bool { return r > 0x7f }) {
		return id
	}
	return cases.Fold().String(strings.ToUpper(id))
}

func (x *Index) identify(entry *outline.Entry) bool {
	if entry.Name == "" {
		entry.Problems.Add(report.BadID, entry.At, "this entry has no name").Advise("put its name first")
		return false
	}
	if entry.Replaces.Text != "" {
		return x.replace(entry)
	}
	stated := outline.Stated{Text: entry.Name, At: entry.At}
	if entry.StatedID.Text != "" {
		stated = entry.StatedID
		if kind, slug, prefixed := strings.Cut(stated.Text, "/"); prefixed && strings.EqualFold(kind, entry.Kind.Name) {
			stated.Text = slug
		} else if prefixed {
			id := entry.Kind.Name + "/" + shortSlug(entry.Name, "name")
			entry.Problems.Add(report.BadID, stated.At, "%s cannot be the id of a %s", report.Quote(stated.Text), entry.Kind.Name).
				Advise(`write it as "Id: %s"`, id).Replacement = id
			return false
		}
	}
	slug := spelling.Slug(stated.Text)
	switch {
	case slug == "":
		entry.Problems.Add(report.BadID, stated.At, "%s has no letter or digit to make an id of", report.Quote(stated.Text)).
			Advise(`give it one, as in "Id: my-name"`)
		return false
	case len(slug) > maxSlugBytes:
		entry.Problems.Add(report.Limit, stated.At, "this would make an id longer than the limit of %d bytes", maxSlugBytes).
			Advise(`shorten it, or add a short "Id:"`)
		return false
	}
	id := entry.Kind.Name + "/" + slug
	for layer := range x.layers {
		first := layer.byFile[folded(id)]
		if first == nil {
			continue
		}
		x.tie(entry, first)
		problem := entry.Problems.Add(report.Duplicate, stated.At,
			"%s has the id %s already, at %s", first.Name, first.ID, first.At)
		if !first.Certain { // it may be the first that is no entry
			problem.Severity = dsl.Warning
		}
		if problem.Advise(`choose another name, or give one of them its own "Id:"`); layer != x {
			problem.Message = first.Meta.Book + " already has a " + entry.Kind.Name + " " + report.Quote(first.Name)
			problem.Advise(`choose another name, or take its place with "Replaces: %s"`, first.Name)
		}
		return false
	}
	entry.ID = id
	return true
}

// Redirects returns the other urls that lead to each entry: those that its
// name and aliases would give, where no page has them.
func (x *Index) Redirects() map[*outline.Entry][]string {
	redirects, taken := map[*outline.Entry][]string{}, map[string]bool{}
	all := x.All()
	for _, entry := range all {
		taken[folded(entry.ID)] = true
	}
	for _, entry := range all {
		names := append(slices.Clip(entry.Meta.Aliases), formerName(entry.At))
		if entry.StatedID.Text != "" || entry.Replaces.Text != "" {
			names = append([]string{entry.Name}, names...)
		}
		for _, name := range names {
			slug := spelling.Slug(name)
			if id := folded(entry.Kind.Name + "/" + slug); slug != "" && len(slug) <= maxSlugBytes && !taken[id] {
				taken[id], redirects[entry] = true, append(redirects[entry], url(entry.Kind.Name, slug))
			}
		}
	}
	return redirects
}

// HidesAny reports whether a note that is left out has an entry of a kind.
func (x *Index) HidesAny(kind string) bool {
	return slices.ContainsFunc(x.hidden.Entries, func(entry *outline.Entry) bool { return entry.Kind.Name == kind })
}
