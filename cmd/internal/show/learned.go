package show

import (
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/compiler"
)

// Learned sets out what was found in a book, in the book's own words.
func Learned(learned *compiler.Learned) (lines []string) {
	const mostLabels = 8
	if len(learned.Fits) > 0 {
		best := learned.Fits[0]
		lines = append(lines,
			fmt.Sprintf("The bundled game %s fits this book: it reads about %d%% of the entries below, and has rules of its own.",
				best.Game, best.Percent),
			fmt.Sprintf("To use it in place of system.toml, give book.toml a title and the line: system = %q", best.Game), "")
	}
	for _, kind := range learned.Kinds {
		labels := strings.Join(kind.Labels[:min(len(kind.Labels), mostLabels)], ", ")
		if len(kind.Labels) > mostLabels {
			labels += "…"
		}
		switch {
		case kind.Known:
			lines = append(lines, fmt.Sprintf("%s: many have labels that the game does not know: %s", kind.Plural, labels))
		case labels == "":
			lines = append(lines, fmt.Sprintf("%s: %d %s are alike: each is a name and a text", kind.Plural, kind.Count, kind.Where))
		default:
			lines = append(lines, fmt.Sprintf("%s: %d %s are alike: %s", kind.Plural, kind.Count, kind.Where, labels))
		}
		for _, rule := range kind.Rules {
			lines = append(lines, "  Rule: "+rule+".")
		}
	}
	switch {
	case len(learned.Kinds) > 0:
	case learned.IsNew:
		lines = append(lines, "No entries repeat one shape here, so there are no kinds to learn. The book builds as it is.")
	default:
		lines = append(lines, "Nothing repeats here that the book's game does not know.")
	}
	if len(learned.Doubts) > 0 {
		lines = append(lines, "", "Unsure:")
	}
	for _, doubt := range learned.Doubts {
		lines = append(lines, "  "+doubt)
	}
	return lines
}
