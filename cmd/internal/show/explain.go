package show

import (
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/schema"
)

// Explanation sets out what was read in a book.
func Explanation(book *schema.Book, told compiler.Explanation) (lines []string) {
	const mostPlaces = 20
	if len(told.Kinds) == 0 {
		lines = append(lines, "The book has no game, so all of it is read as prose.")
	}
	for _, read := range told.Kinds {
		kind := book.Kind(read.Kind)
		lines = append(lines, terminal.Count(read.Count, kind.Title, kind.Plural))
		width := 0
		for _, field := range read.Fields {
			width = max(width, terminal.Width(field.Field))
		}
		for _, field := range read.Fields {
			if read.Count > 0 && (field.Count > 0 || len(field.Lacking) > 0) {
				padding := strings.Repeat(" ", width-terminal.Width(field.Field))
				lines = append(lines, fmt.Sprintf("  %s%s %5d%s", field.Field, padding, field.Count, lacking(field)))
			}
		}
	}
	if len(told.NearMisses) > 0 {
		lines = append(lines, "", "Nearly entries:")
	}
	for _, miss := range told.NearMisses[:min(len(told.NearMisses), mostPlaces)] {
		lines = append(lines, fmt.Sprintf("  %s:%d: %q is no %s: %s", miss.File, miss.Line, miss.Name, miss.Kind, miss.Why))
	}
	lines = append(lines, theRest(len(told.NearMisses)-mostPlaces)...)
	if len(told.LeftOut) > 0 {
		lines = append(lines, "", "Left out:")
	}
	for _, left := range told.LeftOut[:min(len(told.LeftOut), mostPlaces)] {
		lines = append(lines, fmt.Sprintf("  %s: %s", left.File, left.Why))
	}
	return append(lines, theRest(len(told.LeftOut)-mostPlaces)...)
}

func theRest(count int) []string {
	if count <= 0 {
		return nil
	}
	return []string{fmt.Sprintf("  … and %d more, which --json lists.", count)}
}

// lacking names the first entries that lack a field, unless none has it.
func lacking(field compiler.FieldRead) string {
	const most = 3
	switch names := field.Lacking; {
	case len(names) == 0 || field.Count == 0:
		return ""
	case len(names) > most:
		return fmt.Sprintf("  not in %s and %d more", strings.Join(names[:most], "; "), len(names)-most)
	default:
		return "  not in " + strings.Join(names, "; ")
	}
}

// Account sets out what was read at one place.
func Account(account *compiler.Account) []string {
	lines := []string{fmt.Sprintf("%s:%d: %s", account.File, account.Line, account.Summary)}
	for _, value := range account.Values {
		text := []rune(strings.Join(strings.Fields(value.Value), " "))
		if longest := 60; len(text) > longest {
			text = append(text[:longest], '…')
		}
		lines = append(lines, fmt.Sprintf("  %s: %s (from %s, line %d)", value.Field, string(text), value.From, value.Line))
	}
	for _, miss := range account.NearMisses[min(1, len(account.NearMisses)):] {
		lines = append(lines, fmt.Sprintf("  It is no %s, since %s.", miss.Kind, miss.Why))
	}
	return lines
}
