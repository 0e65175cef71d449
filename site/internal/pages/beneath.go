package pages

import (
	"cmp"
	"strings"

	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// mostBeneath is how many names a preview lists.
const mostBeneath = 24

// isPreviewed leaves out a section to which no text links, and which stands among no backlinks.
func isPreviewed(item *catalog.Item) bool {
	return item.Entry != nil || len(item.Backlinks) > 0 || len(item.Section.Links) > 0
}

// beneath lists what stands under a heading, for its preview: for a chapter's,
// and for any other that has no text of its own.
func (s *site) beneath(out *markup.Fragment, item *catalog.Item) {
	page := s.tree.firsts[item.Chapter]
	isChapter := item.URL == page.url
	if !isChapter && item.Section.Text != "" {
		return
	}
	steps := s.stepsUnder(item)
	if isChapter {
		for _, child := range page.children {
			if child.chapter != page.chapter {
				steps = append(steps, step{child.target(), child.title})
			}
		}
	}
	if len(steps) == 0 {
		return
	}
	if len(steps) > mostBeneath {
		steps = append(steps[:mostBeneath], step{item.URL, s.Say("More…")})
	}
	out.Raw(`<ul class="beneath">`)
	for _, step := range steps {
		out.Raw("<li>")
		out.Link("", step.url, step.name)
	}
	out.Raw("</ul>")
}

// stepsUnder returns the topmost sections and entries under a heading.
func (s *site) stepsUnder(item *catalog.Item) (steps []step) {
	sections := s.Book.Chapters[item.Chapter].Sections
	at := 0
	for &sections[at] != item.Section {
		at++
	}
	level := 0
	for _, section := range sections[at+1:] {
		if at > 0 && section.Level <= item.Section.Level {
			break
		}
		if under := s.Find(cmp.Or(section.Entry, section.ID)); under != nil && (level == 0 || section.Level <= level) {
			steps, level = append(steps, step{under.URL, under.Name}), section.Level
		}
	}
	return steps
}

// beneathTemplates holds those lists for the single file, whose previews are copies of its own sections.
func (s *site) beneathTemplates() []byte {
	var out, list markup.Fragment
	for i := range s.Items {
		item := &s.Items[i]
		if item.Entry != nil || !isPreviewed(item) {
			continue
		}
		list = list[:0]
		if s.beneath(&list, item); len(list) > 0 {
			out.Element(`<template id="_beneath/`, strings.Replace(markup.Stem(item.URL), "#", "/", 1), `">`)
			out.Raw(string(list), "</template>\n")
		}
	}
	return markup.Setting{Whole: true}.Append(nil, out)
}
