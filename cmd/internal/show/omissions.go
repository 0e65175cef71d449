package show

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/compiler"
)

// LeftOut returns two lines that count what a book leaves out and say how to publish it, or none.
func LeftOut(result *compiler.Result) []string {
	var sorts, remedies []string
	counts := map[string]int{}
	add := func(sort, remedy string, count int) {
		if sort == "" || count == 0 {
			return
		} else if counts[sort] == 0 {
			sorts = append(sorts, sort)
		}
		if counts[sort] += count; !slices.Contains(remedies, remedy) {
			remedies = append(remedies, remedy)
		}
	}
	for _, omission := range result.LeftOut {
		add(omission.Sort, omission.Remedy, 1)
	}
	add("secret box", "add --secrets for the game master's copy", result.SecretsLeftOut)
	if sorts == nil {
		return nil
	}
	for i, sort := range sorts {
		sorts[i] = terminal.Count(counts[sort], sort, strings.NewReplacer("note", "notes", "box", "boxes").Replace(sort))
	}
	list := sorts[len(sorts)-1]
	if len(sorts) > 1 {
		list = strings.Join(sorts[:len(sorts)-1], ", ") + " and " + list
	}
	return []string{"Left out " + list + ".", "To choose otherwise, " + strings.Join(remedies, "; ") + "."}
}
