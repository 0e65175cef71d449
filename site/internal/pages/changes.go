package pages

import (
	"github.com/rulewright/rulewright/site/internal/changes"
	"github.com/rulewright/rulewright/site/internal/markup"
)

func (s *site) changesPage(yield func(file) bool) {
	if s.changes != nil {
		yield(s.plainPage(changes.URL, s.changes.Title(), changes.URL, s.changesMain))
	}
}

func (s *site) changesMain(out *markup.Fragment) {
	out.Element(`<h1>`, s.changes.Title(), `</h1><div class="changes">`)
	s.changes.Print(out)
	out.Raw("</div>")
}
