package changes

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/markup"
)

const (
	// shortValue is in words. A value of no more is shown whole, before and after.
	shortValue = 8
	// lookAhead is how many old paragraphs are tried as the former self of a new one.
	lookAhead = 12
)

// revisions returns what differs in one thing. It is empty if no word does.
func (c *Changes) revisions(e schema.Erratum) (out markup.Fragment) {
	values := slices.DeleteFunc(slices.Clone(e.Values), func(r schema.Revision) bool { return r.SameWords })
	if e.OldName != "" && e.OldName != e.Name {
		out.Element(`<p class="value"><b>`, c.catalog.Say("Name"), "</b> ")
		fromTo(&out, plain(e.OldName), plain(e.Name))
		out.Raw("</p>\n")
	}
	for _, value := range values {
		out.Element(`<p class="value"><b>`, c.ours(value.Label), "</b> ")
		fromTo(&out, c.line(c.ours(value.Old)), c.line(c.ours(value.New)))
		out.Raw("</p>\n")
	}
	for _, text := range e.Texts {
		var marked markup.Fragment
		if c.paragraphs(&marked, text); len(marked) > 0 && text.Label != "" {
			out.Element(`<p class="value"><b>`, text.Label, "</b></p>\n")
		}
		out.Add(marked)
	}
	rows(&out, e)
	return out
}

// errataWords are those that [schema.Errata] has in English, as labels and as values.
var errataWords = []string{
	"Other names", "Waivers", "Title", "Columns", "Words", "Expression", "Parameters", "yes", "no", "none",
}

// ours puts one of those into the book's language, and leaves the book's own words alone.
func (c *Changes) ours(text string) string {
	if slices.Contains(errataWords, text) {
		return c.catalog.Say(text)
	}
	return text
}

func plain(text string) passage {
	var html markup.Fragment
	html.Text(text)
	return cut(html)
}

func (c *Changes) render(markdown string) (html markup.Fragment) {
	// A footnote is apart from its mark here, and would not be shown.
	html.Markdown(strings.ReplaceAll(markdown, "[^", `[\^`), URL, c.catalog)
	return html
}

// line renders a value. The entity before it keeps "1." or "+" from starting a list.
func (c *Changes) line(markdown string) passage {
	return cut(bytes.TrimSuffix(bytes.TrimPrefix(c.render("&#32;"+markdown), []byte("<p> ")), []byte("</p>\n")))
}

func fromTo(out *markup.Fragment, old, now passage) {
	if len(old.words)+len(now.words) > 2*shortValue && old.resembles(now) {
		revise(out, old, now)
		return
	}
	if old.markAll(out, "del"); len(old.words) > 0 && len(now.words) > 0 {
		out.Raw(" → ")
	}
	now.markAll(out, "ins")
}

// paragraphs adds each new paragraph as a revision of an old one that it resembles, and the rest whole.
func (c *Changes) paragraphs(out *markup.Fragment, text schema.Revision) {
	split := func(markdown string) (passages []passage) {
		for paragraph := range strings.SplitSeq(markdown, "\n\n") {
			if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
				passages = append(passages, cut(c.render(paragraph)))
			}
		}
		return passages
	}
	olds := split(text.Old)
	var added []passage
	// What was taken out comes before what stands in its place.
	flush := func(gone int) {
		for _, old := range olds[:gone] {
			old.markAll(out, "del")
		}
		for _, now := range added {
			now.markAll(out, "ins")
		}
		olds, added = olds[gone:], nil
	}
	for _, now := range split(text.New) {
		i := slices.IndexFunc(olds[:min(len(olds), lookAhead)], now.resembles)
		if i < 0 {
			added = append(added, now)
			continue
		}
		if flush(i); !slices.Equal(olds[0].words, now.words) {
			revise(out, olds[0], now)
		}
		olds = olds[1:]
	}
	flush(len(olds))
}

func rows(out *markup.Fragment, e schema.Erratum) {
	if len(e.Rows) == 0 {
		return
	}
	out.Raw(`<div class="scroll" tabindex="0"><table><thead><tr>`)
	for _, column := range e.Columns {
		out.Element("<th>", column, "</th>")
	}
	out.Raw("</tr></thead>\n")
	cell := func(row []string, i int) string {
		if i < len(row) {
			return row[i]
		}
		return ""
	}
	for _, row := range e.Rows {
		out.Raw("<tr>")
		for i := range e.Columns {
			out.Raw("<td>")
			if old, now := cell(row.Old, i), cell(row.New, i); old == now {
				out.Text(now)
			} else {
				fromTo(out, plain(old), plain(now))
			}
			out.Raw("</td>")
		}
		out.Raw("</tr>\n")
	}
	out.Raw("</table></div>\n")
}
