package draft

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

// setText leaves alone the pieces of a text that still start it or end it. Labels may stand between them.
func (r *reviser) setText() {
	text, was := r.values[Text], r.was.spots[Text]
	switch {
	case !r.changes(Text):
		return
	case was == nil && r.was.rows != nil:
		r.fillCell(Text, textColumn(r.was.entry.Rows[0]), text)
		return
	case was == nil:
		r.paragraph(r.spots[endOfFields][0].Start, Text, text)
		return
	}
	first, last := 0, len(was)-1
	for found := true; found && first < last; {
		if text, found = strings.CutPrefix(text, r.was.read(was[first])+"\n\n"); found {
			first++
		} else if text, found = strings.CutSuffix(text, "\n\n"+r.was.read(was[last])); found {
			last--
		}
	}
	for i := first; i <= last; i++ {
		switch {
		case i == first && text != "":
			r.put(r.spots[Text][i], was[i], text)
		case r.was.rows != nil:
			r.replace(r.spots[Text][i], emptyCell)
		default:
			r.removeLines(r.spots[Text][i])
		}
	}
}

// partName starts a part as [schema.Part.Markdown] writes it.
var partName = lazy.Regexp(`(?:^|\n\n)\*{3}((?:\\.|[^*\\\n])+?)\.?\*{3}`)

func splitParts(value string) (parts []schema.Part) {
	found := partName.FindAllStringSubmatchIndex(value, -1)
	for i, at := range found {
		end := len(value)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		parts = append(parts, schema.Part{Name: dialect.Plain(value[at[2]:at[3]]), Text: strings.TrimSpace(value[at[1]:end])})
	}
	return parts
}

// setParts leaves alone the parts that are as they were. Of those between, it changes as many as it can, and adds or removes the rest.
func (r *reviser) setParts(field *system.Field) {
	name, written := field.Name, r.was.entry.Origins[field.Name].Parts
	if written == nil {
		heading := strings.Repeat("#", min(r.was.level()+1, 6)) + " " + field.Label + "\n\n"
		r.paragraph(r.spots[endOfEntry][0].Start, name, heading+r.values[name])
		return
	}
	wanted := splitParts(r.values[name])
	isKept := func(old, now int) bool {
		return written[old].Name == wanted[now].Name && r.was.read(r.was.textOf(written[old])) == wanted[now].Text
	}
	first, oldEnd, end := 0, len(written), len(wanted)
	for first < min(oldEnd, end) && isKept(first, first) {
		first++
	}
	for first < min(oldEnd, end) && isKept(oldEnd-1, end-1) {
		oldEnd, end = oldEnd-1, end-1
	}
	if oldEnd != end && r.was.pairOf(written[0].At.Span) != nil {
		r.refusals[name] = "its " + field.Noun() + " are listed under a key"
		return
	}
	// From the end, so that the places within a part are still where they were from its start.
	for i := end - 1; i >= oldEnd; i-- {
		if oldEnd > 0 {
			at := linesOf(r.text, r.spots[name][oldEnd-1])
			r.paragraph(at.Start+len(strings.TrimSuffix(r.text[at.Start:at.End], "\n")), added, wanted[i].Markdown())
		} else {
			at := linesOf(r.text, r.spots[name][0]).Start + len(r.quote)
			r.insert(at, added, "", wanted[end-1-i].Markdown(), "\n\n")
		}
	}
	for i := oldEnd - 1; i >= first; i-- {
		at, was := r.spots[name][i], written[i]
		if i >= end {
			r.removeLines(at)
			continue
		}
		moved := func(span dsl.Span) dsl.Span {
			return dsl.Span{Start: span.Start - was.At.Span.Start + at.Start, End: span.End - was.At.Span.Start + at.Start}
		}
		if text := r.was.textOf(was); text == (dsl.Span{}) && wanted[i].Text != "" {
			_, after := r.around(at)
			r.insert(at.End+len(after), added, " ", wanted[i].Text, "")
		} else if r.was.read(text) != wanted[i].Text {
			r.put(moved(text), text, wanted[i].Text)
		}
		if was.Name != wanted[i].Name {
			old := r.was.source(was.At.Span)
			r.put(moved(was.At.Span), was.At.Span, nameEscapes.Replace(wanted[i].Name)+old[len(strings.TrimRight(old, ".: ")):])
		}
	}
	if wanted == nil {
		r.removeHeadingOf(field)
	}
}

var nameEscapes = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`)

// removeHeadingOf takes out the heading of parts that are all gone.
func (r *reviser) removeHeadingOf(field *system.Field) {
	above := strings.TrimRight(r.text[:r.spots[field.Name][0].Start], " \n>")
	line := linesOf(r.text, dsl.Span{Start: len(above), End: len(above)})
	if headed, _ := r.kind.PartsUnder(strings.Trim(r.text[line.Start:line.End], "#*_>: \n")); headed == field {
		r.removeLines(dsl.Span{Start: len(above), End: len(above)})
	}
}

// level returns the depth of the entry's heading, or that of a title if it has none.
func (w *Written) level() int {
	if i := w.Chapter.SectionOf(w.entry); i >= 0 {
		return w.Chapter.Sections[i].Level
	}
	return 1
}
