package pages

import (
	"strconv"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/markup"
)

func (s *site) writeChapter(w *worker, number int) error {
	chapter := &s.Book.Chapters[number]
	f := s.newFrame(rootOf(chapter.URL), chapter.URL, number)
	s.begin(w, f, chapter.Title)
	s.chapter(w, f.Setting, number)
	pager(&w.main, s.chapterStep(number-1), s.chapterStep(number+1))
	return s.finish(w, f, chapter.URL)
}

func (s *site) chapterStep(number int) step {
	if number < 0 || number >= len(s.Book.Chapters) {
		return step{}
	}
	return step{s.Book.Chapters[number].URL, s.Book.Chapters[number].Title}
}

func (s *site) chapter(w *worker, setting markup.Setting, number int) {
	chapter := &s.Book.Chapters[number]
	var outline outline
	for i := range chapter.Sections {
		section := &chapter.Sections[i]
		level := outline.level(section)
		if section.Entry != "" {
			s.place(w, setting, section, number, level)
			continue
		}
		if i == 0 {
			w.main.Raw(`<section class="opening"><p class="kicker">Chapter `)
			w.main.Number(number + 1)
			s.provenance(&w.main, chapter)
			w.main.Element("</p><h1>", section.Title, "</h1>\n")
		} else {
			tag := "h" + strconv.Itoa(level)
			w.main.Raw("<section")
			w.main.ID(section.URL)
			w.main.Raw("><", tag, `><a class="anchor"`)
			w.main.Anchor(section.URL)
			w.main.Element(">", section.Title, "</a></"+tag+">\n")
		}
		if item := s.Find(section.ID); item != nil {
			w.set(setting, s.bodies[item.Number], level)
		}
		w.main.Raw("</section>\n")
	}
}

// place sets the card of an entry where it stands in a chapter.
func (s *site) place(w *worker, setting markup.Setting, section *schema.Section, chapter, level int) {
	item := s.Find(section.Entry)
	if item == nil {
		return
	}
	w.flush(setting)
	setting.Copy = item.Place != section && (setting.Whole || item.Chapter == chapter)
	w.set(setting, s.bodies[item.Number], level)
	if setting.Whole && !setting.Copy {
		s.foldedBacklinks(&w.main, item)
	}
}

// An outline holds the levels, as written, of the headings above a place.
type outline []int

// level returns the level at which to set the next heading, so that a page has
// one h1 and skips no level, whatever the writer's headings do.
func (o *outline) level(section *schema.Section) int {
	for len(*o) > 1 && (*o)[len(*o)-1] >= section.Level {
		*o = (*o)[:len(*o)-1]
	}
	*o = append(*o, section.Level)
	return min(len(*o), 6)
}
