package proof

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/fingerprint"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// mostTold is how many differences of one sort a message lists.
const mostTold = 3

func (b *Book) reportCopy(entry, source *outline.Entry) {
	message := fmt.Sprintf("%s has the text of %s, word for word", entry.Name, source.Name)
	if changes := changedWords(source, entry); changes != nil {
		message = fmt.Sprintf("%s has nearly the text of %s, with %s", entry.Name, source.Name, inBrief(changes))
	}
	gains, others := changedValues(source, entry)
	if gains != nil {
		message += "; it " + spelling.Join(gains, "and")
	}
	if others != nil {
		message += "; it differs in " + inBrief(others)
	}
	b.report(entry, report.NearCopy, entry.At, "%s", message).
		Advise(`give it something of its own to do, or add "Waive: %s, <reason>"`, report.NearCopy.Name)
}

func inBrief(changes []string) string {
	if len(changes) > mostTold+1 {
		changes = append(changes[:mostTold], fmt.Sprintf("%d more", len(changes)-mostTold))
	}
	return spelling.Join(changes, "and")
}

// changedWords says how an entry's text differs from its source's, each change once.
func changedWords(source, entry *outline.Entry) (changes []string) {
	was, quoteWas := wordsOf(source)
	now, quoteNow := wordsOf(entry)
	for _, d := range lcs.DiffRunes(was, now) {
		var change string
		switch {
		case d.Start == d.End:
			change = quoteNow(d.ReplStart, d.ReplEnd) + " added"
		case d.ReplStart == d.ReplEnd:
			change = quoteWas(d.Start, d.End) + " left out"
		default:
			change = quoteNow(d.ReplStart, d.ReplEnd) + " for " + quoteWas(d.Start, d.End)
		}
		if !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	return changes
}

// marks takes out those whose partners lie outside a quoted run.
var marks = strings.NewReplacer("*", "", "[[", "", "]]", "")

func textOf(entry *outline.Entry) string {
	return strings.Join(lists.Map(entry.Prose(), outline.Piece.Text), "\n")
}

// wordsOf returns an entry's words, and a way to quote a run of them.
func wordsOf(entry *outline.Entry) ([]fingerprint.Word, func(from, to int) string) {
	text := textOf(entry)
	words, spans := fingerprint.Scan(text, nil)
	return words, func(from, to int) string {
		return report.Quote(marks.Replace(dialect.Plain(text[spans[from].Start:spans[to-1].End])))
	}
}

// changedValues compares what is printed above two texts. Gains are the changes for which the game has words, such as "is cheaper".
func changedValues(source, entry *outline.Entry) (gains, others []string) {
	if source.Kind.Name != entry.Kind.Name {
		return nil, nil
	}
	for _, field := range entry.Kind.All {
		was, now := source.Fields[field.Name], entry.Fields[field.Name]
		isTold := field.Takes(schema.PlaceHead) || field.Takes(schema.PlaceStatLine) || field.Takes(schema.PlaceLine) ||
			!field.InText() && (field.IsNumber() || field.Type == schema.TypePhrase)
		if !isTold || source.Kind.Field(field.Name) == nil || expression.Equal(was, now) {
			continue
		}
		values := fmt.Sprintf("%s, not %s", report.Clip(expression.Print(now)), report.Clip(expression.Print(was)))
		if gain := field.Gain(was, now); gain != "" {
			gains = append(gains, gain+" ("+values+")")
		} else {
			others = append(others, field.Noun()+" ("+values+")")
		}
	}
	return gains, others
}
