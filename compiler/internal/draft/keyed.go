package draft

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// Front matter and fences give values by key, in YAML.

// keyed returns the value of a key that stands exactly in a place, or nil.
func (w *Written) keyed(place dsl.Span) *dialect.Value {
	values := slices.Clone(w.records)
	for ; len(values) > 0 && place != (dsl.Span{}); values = values[1:] {
		if values[0].Span == place && values[0].Pairs == nil {
			return &values[0]
		}
		values = append(values, values[0].Items...)
		for _, pair := range values[0].Pairs {
			values = append(values, pair.Value)
		}
	}
	return nil
}

// pairOf returns the key whose value holds a place, or nil.
func (w *Written) pairOf(place dsl.Span) *dialect.Pair {
	for _, record := range w.records {
		if i := slices.IndexFunc(record.Pairs, func(pair dialect.Pair) bool { return contains(pair.Value.Span, place) }); i >= 0 {
			return &record.Pairs[i]
		}
	}
	return nil
}

var (
	plainScalar = lazy.Regexp(`^[\pL\pN+(][^:#,\[\]{}\n]*$`)
	blockScalar = lazy.Regexp(`[|>][+-]?[ \t]*\n([ \t]+)$`)
)

func asYAML(text string) string {
	if plainScalar.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

func listAsYAML(value string) []string { return lists.Map(strings.Split(value, "; "), asYAML) }

// putScalar replaces a key's value, and keeps to the way in which that was quoted.
func (r *reviser) putScalar(at dsl.Span, text string) {
	quoted := dsl.Span{Start: at.Start - 1, End: at.End + 1}
	switch block := blockScalar.FindStringSubmatch(r.text[:at.Start]); {
	case block != nil:
		r.replace(at, strings.ReplaceAll(text, "\n", "\n"+block[1]))
	case r.text[quoted.Start] == '\'' && !strings.Contains(text, "\n"):
		r.replace(at, strings.ReplaceAll(text, "'", "''"))
	case r.text[quoted.Start] == '\'', r.text[quoted.Start] == '"':
		r.replace(quoted, strconv.Quote(text))
	default:
		r.replace(at, asYAML(text))
	}
}

// putList replaces a key's list, in brackets or a line for each item as it was.
func (r *reviser) putList(at dsl.Span, value string) {
	if at.End < len(r.text) && strings.ContainsRune(`"'`, rune(r.text[at.End])) { // the last item's
		at.End++
	}
	if indent, _ := r.around(at); r.text[at.Start] == '-' {
		r.replace(at, "- "+strings.Join(listAsYAML(value), "\n"+strings.TrimPrefix(indent, r.quote)+"- "))
	} else {
		r.replace(at, "["+strings.Join(listAsYAML(value), ", ")+"]")
	}
}

func (r *reviser) valueAsYAML(field *system.Field) string {
	if field.List {
		return "[" + strings.Join(listAsYAML(r.values[field.Name]), ", ") + "]"
	}
	return asYAML(r.values[field.Name])
}

// addKey adds a field under the last key that gives one.
func (r *reviser) addKey(field *system.Field) {
	key := strings.ReplaceAll(strings.ToLower(field.Label), " ", "_")
	r.insert(r.spots[endOfKeys][0].Start, field.Name, "\n"+key+": ", r.valueAsYAML(field), "")
}

// fillKey gives a value to a key whose line has none, or one that says so.
func (r *reviser) fillKey(field *system.Field, blank dsl.Span) {
	line := linesOf(r.text, blank)
	key, rest, _ := strings.Cut(strings.TrimSuffix(r.text[line.Start:line.End], "\n"), ":")
	old, _, _ := strings.Cut(rest, " #")
	start := line.Start + len(key+":")
	r.spots[field.Name] = []dsl.Span{r.replace(dsl.Span{Start: start, End: start + len(old)}, " "+r.valueAsYAML(field))}
}
