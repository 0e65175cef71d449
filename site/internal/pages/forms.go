package pages

import (
	"slices"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// formsTitle is empty for a game that has no rolls, calculators or formulas.
func (s *site) formsTitle() string {
	switch {
	case len(s.Book.Rolls) > 0:
		return s.Say("Dice and calculators")
	case len(s.Book.Calculators) > 0 || slices.ContainsFunc(s.Book.Formulas, func(f schema.Formula) bool { return !f.Step }):
		return s.Say("Calculators")
	}
	return ""
}

func (s *site) formsPage(yield func(file) bool) {
	if title := s.formsTitle(); title != "" {
		yield(s.plainPage(catalog.FormsURL, title, catalog.FormsURL, s.forms))
	}
}

// forms has a place for each, which a script fills. Without one, a reader still sees the calculation.
func (s *site) forms(out *markup.Fragment) {
	type form struct {
		sort string
		schema.Calculator
	}
	var forms []form
	for _, roll := range s.Book.Rolls {
		forms = append(forms, form{"roll", roll})
	}
	for _, calculator := range s.Book.Calculators {
		forms = append(forms, form{"calculator", calculator})
	}
	for _, f := range s.Book.Formulas {
		if f.Step {
			continue
		}
		forms = append(forms, form{"calculator", schema.Calculator{
			Name: f.Name, Title: f.Title, Description: f.Description, Results: []schema.Result{{Label: f.Title, Expression: f.Expression}},
		}})
	}
	out.Element("<h1>", s.formsTitle(), `</h1><details class="form-names">`)
	out.Element("<summary>", s.Say("Go to one"), `</summary><ul class="names">`)
	for _, f := range forms {
		out.Raw("<li>")
		out.Link("", catalog.FormsURL+"#"+catalog.FormID(f.sort, f.Name), f.Title)
	}
	out.Raw("</ul></details>")
	for _, f := range forms {
		id := catalog.FormID(f.sort, f.Name)
		out.Element(`<section class="calculator" data-form="`, id, `"`)
		out.ID(catalog.FormsURL + "#" + id)
		out.Element("><h2>", f.Title, "</h2>")
		if f.Description != "" {
			out.Element(`<p class="about">`, f.Description, "</p>")
		}
		for _, result := range f.Results {
			out.Element(`<p class="without-js">`, result.Label, ": ")
			out.Element("<code>", result.Expression, "</code></p>")
		}
		out.Raw("</section>\n")
	}
}
