package docx

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A field is an instruction, such as HYPERLINK, and then the text that it gave.
type field struct {
	instruction []byte
	// form has the settings of a form's check box or list.
	form *element
	link string
	// separated says that the text has begun, and buried that the field is only a
	// part of another's instruction.
	separated, buried bool
}

// field takes one of a field's marks, and returns any text that the field shows
// by itself.
func (r *reader) field(mark *element) string {
	kind, last := mark.Attribute("fldCharType"), len(r.fields)-1
	switch {
	case kind == "begin":
		link, shown := r.inField()
		r.fields = append(r.fields, field{form: mark.Child("ffData"), link: link, buried: !shown})
	case last < 0:
	case kind == "separate":
		f := &r.fields[last]
		f.link, f.separated = cmp.Or(fieldLink(string(f.instruction)), f.link), true
	case kind == "end":
		f := r.fields[last]
		if r.fields = r.fields[:last]; !f.separated || f.form != nil {
			return r.fieldText(string(f.instruction), f.form)
		}
	default:
		r.fields[last].instruction = append(r.fields[last].instruction, mark.Text...)
	}
	return ""
}

// inField returns the link that fields give the text here, and whether it shows.
func (r *reader) inField() (link string, shown bool) {
	if len(r.fields) == 0 {
		return "", true
	}
	f := r.fields[len(r.fields)-1]
	return f.link, !f.buried
}

var (
	linkInstruction   = lazy.Regexp(`^\s*(?:HYPERLINK\s+(?:"([^"]*)"\s*)?(?:\\l\s+"([^"]*)")?|REF\s+(\S+))`)
	symbolInstruction = lazy.Regexp(`^\s*SYMBOL\s+(\w+)(?:.*\\f\s+"([^"]*)")?`)
)

func fieldLink(instruction string) string {
	found := linkInstruction.FindStringSubmatch(instruction)
	if found == nil {
		return ""
	}
	if anchor := found[2] + found[3]; anchor != "" {
		return found[1] + "#" + anchor
	}
	return found[1]
}

// fieldText returns what a field shows if Word draws it, and so saves no text for it.
func (r *reader) fieldText(instruction string, form *element) string {
	if found := symbolInstruction.FindStringSubmatch(instruction); found != nil {
		return r.symbol(found[1], 0, found[2])
	}
	box, list := form.Child("checkBox"), form.Child("ddList")
	switch name, _, _ := strings.Cut(strings.TrimSpace(instruction), " "); {
	case cmp.Or(box.Child("checked"), box.Child("default")).On():
		return "☒"
	case box != nil:
		return "☐"
	case list != nil:
		at, _ := strconv.Atoi(cmp.Or(list.Value("result"), list.Value("default"))) // the first if missing
		if choices := within(list, "listEntry"); at >= 0 && at < len(choices) {
			return choices[at].Value()
		}
	case name == "EQ" || name == "LISTNUM" || strings.HasPrefix(name, "AUTONUM"):
		r.Notef(0, "the field %q is left out, since only Word can draw it: type what it shows", report.Clip(strings.TrimSpace(instruction)))
	}
	return ""
}
