package diagnostics

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rulewright/rulewright/dsl"
)

// A cause is what many diagnostics have in common when one slip in a game's description is behind them all.
type cause struct {
	severity           dsl.Severity
	code, field, words string
}

var particulars = regexp.MustCompile(`"[^"]*"|\d+`)

func causeOf(d dsl.Diagnostic) cause {
	words := d.Message
	if d.Entry != "" {
		words = strings.ReplaceAll(words, d.Entry, "")
	}
	switch {
	case d.Field != "": // whatever values it quotes
		words = ""
	case d.Code == "almost-entry" || d.Code == "unknown-part" || d.Code == "duplicate-entry":
		words = particulars.ReplaceAllString(words, "")
	}
	return cause{d.Severity, d.Code, d.Field, words}
}

// ByCause keeps one diagnostic for each cause that has very many, with their count and the next few places in its message.
func ByCause(diagnostics []dsl.Diagnostic) (merged []dsl.Diagnostic) {
	const many, named = 12, 4
	alike := map[cause][]dsl.Diagnostic{}
	for _, d := range diagnostics {
		alike[causeOf(d)] = append(alike[causeOf(d)], d)
	}
	for _, d := range diagnostics {
		switch all := alike[causeOf(d)]; {
		case len(all) <= many:
			merged = append(merged, d)
		case all[0] == d:
			var places []string
			for _, other := range all[1:named] {
				places = append(places, fmt.Sprintf("%s:%d", other.File, other.Line))
			}
			d.Message += fmt.Sprintf(" (%d places in all; the next are %s)", len(all), strings.Join(places, ", "))
			merged = append(merged, d)
		}
	}
	return merged
}
