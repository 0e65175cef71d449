package link

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

var straightQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, `\_`, "_")

// quote writes what a {{quote}} stands for.
func (t *text) quote(chapter *outline.Chapter, mark dialect.Mark) {
	quoted := outline.Stated{Text: letters.OneLine(straightQuotes.Replace(mark.Text)), At: chapter.Place(mark.Span)}
	var value any
	before := len(*t.problems)
	if name, isTable := strings.CutPrefix(quoted.Text, "table "); isTable {
		value = t.tableQuote(chapter, outline.Stated{Text: name, At: quoted.At})
	} else if t.isList(quoted.Text) {
		t.printList(chapter, quoted)
	} else if sort, name, _ := strings.Cut(quoted.Text, " "); (sort == "roll" || sort == "calculator") && !strings.ContainsAny(name, ".()") {
		t.placeForm(chapter, sort, outline.Stated{Text: name, At: quoted.At})
	} else if strings.HasSuffix(quoted.Text, ")") {
		value = t.formulaQuote(quoted)
	} else {
		value = t.fieldQuote(quoted)
	}
	if value != nil {
		t.write(Escape(expression.Print(value)))
	} else if len(*t.problems) > before && (*t.problems)[before].Code == report.BadQuote.Name {
		t.write(Escape("{{" + mark.Text + "}}"))
	}
}

func (t *text) fieldQuote(quoted outline.Stated) any {
	dot := strings.LastIndexByte(quoted.Text, '.')
	if dot < 0 {
		t.problems.Add(report.BadQuote, quoted.At, "%s names no value to quote", report.Quote(quoted.Text)).
			Advise(`write {{kind/id.field}}, {{table NAME}} or {{list KIND}}, or put a \ before the braces to show them`)
		return nil
	}
	name, field := outline.Stated{Text: quoted.Text[:dot], At: quoted.At}, system.VariableName(quoted.Text[dot+1:])
	if t.Index.entries(name.Text, "") == nil && !t.Index.Hides(name.Text, "") {
		problem := t.problems.Add(report.BadQuote, quoted.At, "there is no entry %s to quote", report.Quote(name.Text))
		t.suggestions().ask(problem, t.Index, name, "", "{{", quoted.Text[dot:]+"}}")
		return nil
	}
	original := t.Index.entryNamed(name, "", t.problems, t.suggestions())
	if original == nil {
		return nil
	}
	// A replacement that lacks the field must not break its base's text.
	for _, entry := range []*outline.Entry{t.Final.Entry(original.ID), original} {
		if t.shown.from(entry.At.Source); field == "text" {
			break // it is being written
		}
		if value, broken := entry.Get(field); value != nil || broken {
			return value
		}
	}
	problem := t.problems.Add(report.BadQuote, quoted.At, "%s has no %s to quote", original.Name, report.Quote(field))
	t.Index.suggestWithin(problem, "{{"+name.Text+".", field, "}}", append(slices.Sorted(maps.Keys(original.Fields)), "name"))
	return nil
}

func (t *text) formulaQuote(quoted outline.Stated) any {
	library := t.Index.System.Library
	program, mistake := library.Compile(quoted.Text, expression.Names{})
	if mistake != nil {
		problem := t.problems.Add(report.BadQuote, quoted.At, "%s", mistake.Message).Advise("write it as {{formula(1, 'Word')}}")
		before, after, found := strings.Cut(quoted.Text, mistake.Typed)
		if found && spelling.Closest(mistake.Typed, mistake.Candidates) != "" {
			t.Index.suggestWithin(problem, "{{"+before, mistake.Typed, after+"}}", mistake.Candidates)
		}
		return nil
	}
	value, err := library.NewScope().Run(program, expression.Row{}, nil)
	if value == nil && !errors.Is(err, expression.ErrBroken) {
		err = cmp.Or(err, expression.ErrAbsent)
		t.problems.Add(report.BadQuote, quoted.At, "%s cannot be worked out: %v", report.Quote(quoted.Text), err).
			Advise("give the formula values that it has a result for")
	}
	return value
}

func (t *text) tableQuote(chapter *outline.Chapter, quoted outline.Stated) any {
	name, cell, hasCell := strings.Cut(quoted.Text, ".")
	if t.Index.System.Table(name) == nil {
		problem := t.problems.Add(report.BadQuote, quoted.At, "the system has no table %s", report.Quote(name))
		tables := slices.Sorted(maps.Keys(t.Index.System.Library.Tables))
		t.Index.suggestWithin(problem, "{{table ", name, quoted.Text[len(name):]+"}}", tables)
		return nil
	}
	table := t.Final.System.Table(name)
	if !hasCell {
		t.printTable(chapter, table, quoted.At)
		return nil
	}
	dot := max(strings.LastIndexByte(cell, '.'), 0)
	rowName, column := cell[:dot], system.VariableName(cell[dot:])
	keys := lists.Map(table.Rows, func(row []string) string { return row[0] })
	row := slices.IndexFunc(keys, func(key string) bool { return spelling.Fold(key) == spelling.Fold(rowName) })
	switch {
	case row < 0:
		problem := t.problems.Add(report.BadQuote, quoted.At, "the table %s has no row %s", name, report.Quote(rowName))
		t.Index.suggestWithin(problem, "{{table "+name+".", rowName, cell[dot:]+"}}", keys)
		return nil
	case table.Records[row][column] == nil:
		problem := t.problems.Add(report.BadQuote, quoted.At, "the table %s gives no %s for %s", name, report.Quote(column), rowName)
		t.Index.suggestWithin(problem, "{{table "+name+"."+rowName+".", column, "}}", slices.Sorted(maps.Keys(table.Records[row])))
	}
	return table.Records[row][column]
}

func (t *text) printTable(chapter *outline.Chapter, table *system.Table, at report.Place) {
	if t.plain || !standsAlone(chapter, at.Span) {
		t.problems.Add(report.BadQuote, at, "a table cannot be printed within a line").
			Advise("put {{table %s}} on a line of its own", table.ID)
		return
	}
	t.printed = append(t.printed, table.ID)
	rule := slices.Repeat([]string{"---"}, len(table.Columns))
	var lines []string
	for _, row := range slices.Concat([][]string{table.Columns, rule}, table.Rows) {
		line := ""
		for _, cell := range row {
			line += "| " + Escape(letters.OneLine(cmp.Or(cell, "—"))) + " "
		}
		lines = append(lines, line+"|")
	}
	t.writeBlocks(strings.Join(lines, "\n"), chapter.Text[at.Span.End:])
}

// standsAlone reports whether a span has a line to itself, but for the marks of quotations.
func standsAlone(chapter *outline.Chapter, span dsl.Span) bool {
	_, line := chapter.Source.Line(span.Start)
	return strings.Trim(chapter.Text[line.Start:span.Start], "> \t") == "" &&
		span.End <= line.End && strings.TrimSpace(chapter.Text[span.End:line.End]) == ""
}

// placeForm writes {{roll NAME}} or {{calculator NAME}} as a paragraph that links
// to the form. A page with scripts shows the form in its place.
func (t *text) placeForm(chapter *outline.Chapter, sort string, name outline.Stated) {
	names, titles := t.Index.System.Forms(sort)
	at := slices.Index(names, system.VariableName(name.Text))
	switch {
	case at < 0 && t.Index != t.Final: // the book has overridden the base's form
	case at < 0:
		problem := t.problems.Add(report.BadQuote, name.At, "the system has no %s %s", sort, report.Quote(name.Text))
		t.Index.suggestWithin(problem, "{{"+sort+" ", name.Text, "}}", names)
	case t.plain || !standsAlone(chapter, name.At.Span):
		t.problems.Add(report.BadQuote, name.At, "a %s cannot be placed within a line", sort).
			Advise("put {{%s %s}} on a line of its own", sort, names[at])
	default:
		t.writeBlocks("["+Escape(titles[at])+"](rule:"+sort+":"+names[at]+")", chapter.Text[name.At.Span.End:])
	}
}
