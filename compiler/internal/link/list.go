package link

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/display"
	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/query"
	"github.com/rulewright/rulewright/schema"
)

const (
	// mostColumns is how many a list shows beside the names, unless it says which.
	mostColumns = 6
	noValue     = "—"
)

// isList tells {{list KIND …}} from a quote of an entry whose name starts so, as {{list price.cost}} is.
func (t *text) isList(quoted string) bool {
	first, _, _ := strings.Cut(quoted, " ")
	name := quoted[:max(strings.LastIndexByte(quoted, '.'), 0)]
	return strings.EqualFold(first, "list") && (name == "" || t.Index.entries(name, "") == nil && !t.Index.Hides(name, ""))
}

// printList writes {{list KIND FILTERS}} as a table. It is checked against the book that wrote
// it, so that no homebrew breaks its base, and it has the entries of the book being built.
func (t *text) printList(chapter *outline.Chapter, quoted outline.Stated) {
	if t.plain || !standsAlone(chapter, quoted.At.Span) {
		t.problems.Add(report.BadQuote, quoted.At, "a list cannot be printed within a line").Advise("put it on a line of its own")
		return
	}
	kind, parts := t.listedKind(chapter, quoted)
	if kind == nil {
		return
	}
	t.shown.list(kind.Name)
	from := t.Index.listables()[kind.Name]()
	if !t.repeat(len(from.entries)*(1+len(parts))/8, quoted.At) { // so that choosing takes no longer than writing may
		return
	}
	chosen, err := from.choose(parts)
	if mistake, ok := errors.AsType[query.Mistake](err); ok {
		t.reportList(chapter, quoted.At, from.faultyPart(parts, mistake), mistake)
		return
	}
	if len(chosen.entries) == 0 && len(from.entries) > 0 && !t.Index.mayHide(kind.Name) {
		t.problems.Add(report.EmptyList, quoted.At, "no %s passes all of this list's filters", strings.ToLower(kind.Title)).
			Advise("check their values, or take one out")
	}
	if final := t.Final.listables()[kind.Name]; final != nil && t.Final != t.Index {
		if again, err := final().choose(parts); err == nil {
			from, chosen = final(), again
		}
	}
	from.sort(chosen.entries, chosen.orders)
	t.writeBlocks(t.listTable(from, chosen), chapter.Text[quoted.At.Span.End:])
}

// mayHide reports whether this copy of the book may leave out entries of a kind.
func (x *Index) mayHide(kind string) bool {
	return inherited(x, func(layer *Index) bool { return layer.HidesAny(kind) })
}

// listedKind returns the kind that a list starts with, by its name, title or plural, and the parts after it. It reports any other start.
func (t *text) listedKind(chapter *outline.Chapter, quoted outline.Stated) (*system.Kind, []string) {
	const mostWords = 4
	_, rest, _ := strings.Cut(quoted.Text, " ")
	kinds, parts := t.Index.System.Kinds, query.Parts(strings.TrimPrefix(rest, "kind:"))
	for n := min(len(parts), mostWords); n > 0; n-- {
		key := fold.Key(strings.Join(parts[:n], " "))
		for _, kind := range kinds {
			if slices.Contains(lists.Map([]string{kind.Name, kind.Title, kind.Plural}, fold.Key), key) {
				return kind, parts[n:]
			}
		}
	}
	names := lists.Map(kinds, func(kind *system.Kind) string { return kind.Name })
	switch {
	case len(kinds) == 0:
		t.problems.Add(report.BadQuote, quoted.At, "this book has no game, and so no entries to list").
			Advise(`name a system in book.toml, or put a \ before the braces to show them`)
	case len(parts) == 0 || strings.ContainsAny(parts[0], ":<>="):
		t.problems.Add(report.BadQuote, quoted.At, "this list names no kind").Advise("start it with one, as in {{list %s}}", names[0])
	default:
		t.problems.Add(report.BadQuote, placeWithin(chapter, quoted.At, parts[0]), "there is no kind %s to list", report.Quote(parts[0])).
			Suggest(parts[0], names)
	}
	return nil, nil
}

func (t *text) reportList(chapter *outline.Chapter, whole report.Place, part string, mistake query.Mistake) {
	at := placeWithin(chapter, whole, part)
	problem := t.problems.Add(report.BadQuote, at, "%s", mistake.Problem).
		Advise("%s", cmp.Or(mistake.Hint, "change the filter, or take it out"))
	if at != whole {
		problem.Replacement = mended(part, mistake)
	}
}

// mended returns a part of a list or an address with a mistake put right, or "" if it is not known how.
func mended(part string, mistake query.Mistake) string {
	meant := strings.ReplaceAll(mistake.Meant, " ", "-") // which needs no quotation marks
	if before, after, found := strings.Cut(part, mistake.Typed); found && meant != "" {
		return before + meant + after
	} else if meant != "" && fold.Key(part) == mistake.Typed {
		return part[:len(part)-len(strings.TrimPrefix(part, "-"))] + meant // a word in other letters, perhaps after a minus
	}
	return ""
}

// placeWithin returns the place of a part of a list, or that of the whole if the source spells the part otherwise.
func placeWithin(chapter *outline.Chapter, whole report.Place, part string) report.Place {
	source := strings.TrimSuffix(chapter.Slice(whole.Span), "}}") + " "
	if at := strings.LastIndex(source, " "+part+" ") + 1; at > 0 && part != "" {
		return chapter.Place(dsl.Span{Start: at, End: at + len(part)}.From(whole.Span.Start))
	}
	return whole
}

// listTable returns the Markdown of a list. An empty one has a row of dashes.
func (t *text) listTable(from *listable, chosen selection) string {
	columns := chosen.columns
	if columns == nil {
		columns = usualColumns(from.kind, chosen)
	}
	var table strings.Builder
	addRow := func(first string, cell func(*schema.Field) string) {
		table.WriteString("| " + strings.Join(append([]string{first}, lists.Map(columns, cell)...), " | ") + " |\n")
	}
	addRow(cellText(from.kind.Title), func(field *schema.Field) string { return cellText(field.Label) })
	addRow("---", func(*schema.Field) string { return "---" })
	for _, entry := range chosen.entries {
		addRow(t.cellLink(entry.ID), func(field *schema.Field) string {
			value := entry.Fields[field.Name]
			if field.Type != schema.TypeReference {
				return cellText(from.printer.Value(field, value))
			}
			ids, _ := value.([]string)
			if id, single := value.(string); single {
				ids = []string{id}
			}
			return cmp.Or(strings.Join(lists.Map(ids, t.cellLink), ", "), noValue)
		})
	}
	if len(chosen.entries) == 0 {
		addRow(noValue, func(*schema.Field) string { return noValue })
	}
	return strings.TrimSuffix(table.String(), "\n")
}

// usualColumns returns the fields that sum up a kind, as far as the chosen entries have them, and those that they are sorted by.
func usualColumns(kind *schema.Kind, chosen selection) []*schema.Field {
	columns := lists.Filter(display.Summary(kind), func(field *schema.Field) bool {
		has := func(entry *schema.Entry) bool {
			return entry.Fields[field.Name] != nil && entry.Fields[field.Name] != false
		}
		return len(chosen.entries) == 0 || slices.ContainsFunc(chosen.entries, has)
	})
	if len(kind.Columns) == 0 {
		columns = columns[:min(len(columns), mostColumns)]
	}
	for _, by := range chosen.orders {
		if by.field != nil && !slices.Contains(columns, by.field) {
			columns = append(columns, by.field)
		}
	}
	return columns
}

func cellText(plain string) string { return Escape(letters.OneLine(cmp.Or(plain, noValue))) }

func (t *text) cellLink(id string) string {
	t.addLink(id)
	return "[" + cellText(t.Final.nameOf(id)) + "](rule:" + id + ")"
}
