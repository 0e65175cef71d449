package link

// Notes whose files have one name, such as Abbey/Overview.md and Town/Overview.md.
//
// Their ids are numbered in the order of their paths, so a new one may take another's. Each therefore has its page at an
// address made of its whole path. The addresses of the ids still open a note, and offer the others.

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// namesakes are the notes whose files' names give one id.
type namesakes struct {
	id string
	// count includes those that are left out, so that publishing one moves no page.
	count int
	// vacant has the addresses of the ids that those hold. The first published note opens at them.
	vacant []string
	first  *note
}

var idNumber = lazy.Regexp(`-[2-9]$`)

func namesakesOf(files []*load.File) map[string]*namesakes {
	groups := map[string]*namesakes{}
	for _, file := range files {
		if file.Note && (file.LeftOut == nil || !file.LeftOut.KeepsNoID) {
			id := plainID(file.Path)
			if groups[id] == nil {
				groups[id] = &namesakes{id: id}
			}
			groups[id].count++
		}
	}
	// The numbered id of a second Overview.md is the one that "Overview 2.md" gives.
	for id := range groups {
		if group := groups[idNumber.ReplaceAllString(id, "")]; group != nil && group.count > 1 {
			groups[id] = group
		}
	}
	return groups
}

func chapterURL(id string) string { return url("chapter", strings.TrimPrefix(id, "chapter/")) }

// claimChapter gives a note's file its id, and the address of its page. The note is nil if it is not read.
func (x *Index) claimChapter(file string, n *note) (id, address string) {
	plain := plainID(file)
	id, group := x.claim(plain, file), x.namesakes[plain]
	if group == nil || group.count < 2 {
		return id, chapterURL(id)
	}
	if n == nil || n.leftOut != nil {
		group.vacant = append(group.vacant, chapterURL(id))
	} else if n.namesakes = group; group.first == nil {
		group.first = n
	}
	// No slug has two dashes in a row, so no id gives this address.
	parts := lists.Map(strings.Split(stem(file), "/"), spelling.Slug)
	if len(parts) == 1 {
		parts = append(parts, "page")
	}
	whole := strings.Join(parts, "--")
	return id, chapterURL(x.claim("chapter/"+strings.ToValidUTF8(whole[max(len(whole)-maxSlugBytes, 0):], ""), file))
}

// sharedAddresses returns the address that all of a note's name share, and those that open this one. It has none if it is alone.
func (n *note) sharedAddresses() (shared string, opening []string) {
	if n.namesakes == nil {
		return "", nil
	}
	opening = []string{chapterURL(n.Sections[0].ID)}
	if n.namesakes.first == n {
		opening = append(opening, n.namesakes.vacant...)
	}
	return chapterURL(n.namesakes.id), opening
}
