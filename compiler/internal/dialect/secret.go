package dialect

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/markdown"
)

// secretSort is the sort of every box that holds a secret, in the plain form.
const secretSort = "secret"

var usualSecretSorts = []string{secretSort, "gm", "dm"}

// SecretSorts returns the sorts of box that are secret.
func (o Options) SecretSorts() []string {
	if o.SecretBoxes == nil {
		return usualSecretSorts
	}
	return o.SecretBoxes
}

func (o Options) isSecret(sort string) bool {
	return sort != "" && slices.ContainsFunc(o.SecretSorts(), func(secret string) bool {
		return strings.EqualFold(strings.ReplaceAll(strings.TrimSpace(secret), " ", "-"), sort)
	})
}

// secretTitle is the writer's own word for a secret, as a title: "Secret" or "GM".
func secretTitle(word string) string {
	if len(word) <= 2 {
		word = strings.ToUpper(word)
	}
	return markdown.Escape(capitalised(word))
}

func secretLabel(word string) string { return "<mark><b>" + secretTitle(word) + ":</b></mark> " }

// keeps reports whether something is a secret that this copy shows.
func (d *Document) keeps(why concealment) bool { return why.secret != "" && d.options.KeepSecrets }

// conceal takes out a stretch, and returns where reading goes on. In the game master's copy it marks a secret instead:
// with a highlight if it is inline, or else with a box.
func (d *Document) conceal(stretch dsl.Span, why concealment, inline bool) int {
	if d.keeps(why) {
		d.markedUntil = stretch.End
	}
	switch {
	case why.hidden:
		return d.erasePrivate(stretch)
	case !d.options.KeepSecrets:
		d.SecretsLeftOut++
		return d.erasePrivate(stretch)
	case inline:
		d.insert(stretch.Start, "<mark><b>"+secretTitle(why.secret)+":</b> ")
		d.insert(stretch.End, "</mark>")
	default:
		newLine := "\n" + d.linePrefix(stretch.Start)
		gap := strings.TrimRight(newLine, " ") + newLine
		d.insert(stretch.Start, newLine+`<aside data-callout="`+secretSort+`">`+gap+"<b>"+secretTitle(why.secret)+"</b>"+gap)
		d.insert(stretch.End, gap+"</aside>"+newLine)
		d.keptSecrets = append(d.keptSecrets, stretch)
	}
	return stretch.Start + 1
}

// linePrefix returns what keeps a new line in the same quotations and lists as the text at an offset.
func (d *Document) linePrefix(at int) string {
	_, line := d.Source.Line(at)
	_, indent := nesting(d.Source.Text[line.Start:at])
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, d.Source.Text[line.Start:line.Start+indent])
}
