package learn

import (
	"fmt"

	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/language"
)

// suggestLanguage tells of a language in which many more of the values are dice, spans and distances.
func (l *learner) suggestLanguage() {
	const mostOfAField, fewestGained = 20, 6
	var values []string
	for _, kind := range l.Kinds {
		for _, field := range kind.Fields {
			if !field.isNumeric() || field.units != nil {
				distinct := tallyOf(field.values).ranked()
				values = append(values, distinct[:min(len(distinct), mostOfAField)]...)
			}
		}
	}
	understood := func(in *system.Language) int {
		return countIf(values, func(value string) bool {
			_, isRoll := in.ParseRoll(value)
			form := in.ParsePhrase(value).Form
			return isRoll || form == dsl.FormSpan || form == dsl.FormDistance || form == dsl.FormLimit
		})
	}
	best, most := "", understood(l.lang.Language)+fewestGained-1
	for _, tag := range language.Tags() {
		if count := understood(system.NewLanguage(tag, nil)); count > most {
			best, most = tag, count
		}
	}
	if best != "" {
		l.Doubts = append(l.Doubts, fmt.Sprintf(`More of its dice, times and distances can be read with language = %q in book.toml. `+
			`Add that line, delete system.toml, and learn again.`, best))
	}
}
