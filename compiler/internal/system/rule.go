package system

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Rule is checked against each entry of its Kinds, or each row of the tables
// that have its Columns.
type Rule struct {
	report.Code
	Description string
	Kinds       []*Kind
	Columns     []string
	// One of Check and Expect is there.
	When, Check, Expect *Expression
	At, Each            string
	// EachOf, in place of Each, has single fields that are checked in turn.
	EachOf, Group []string
	Message, Hint Message
	// TurnedOff, if there, is the whole of a rule that says off = true. This one then checks nothing.
	TurnedOff *Rule
}

// Covers reports whether the rule checks the entries of a kind, as any book of the chain has it.
func (r *Rule) Covers(kind *Kind) bool {
	return slices.ContainsFunc(r.Kinds, func(own *Kind) bool { return own.Name == kind.Name })
}

// EachAverage is the list that every entry has for rules: each "7 (2d6)" in its text and its parts.
const EachAverage = "averages"

// A Message is text with expressions in it.
type Message []piece

type piece struct {
	text  string
	value *Expression
}

// Print fills in a message's expressions.
func (m Message) Print(scope *expression.Scope, record expression.Record, extra expression.Row) string {
	var text strings.Builder
	for _, piece := range m {
		text.WriteString(piece.text)
		if piece.value != nil {
			value, _ := scope.Run(piece.value.Program, record, extra) // the mistake stands even if a detail is absent
			text.WriteString(expression.Print(value))
		}
	}
	return text.String()
}

func (b *builder) rule(block *settings.Block) {
	before := len(*b.problems)
	block.Fit(settings.Rule)
	rule := &Rule{
		Code:        report.Code{Name: b.name(block, "a rule", codeName), Severity: dsl.Warning},
		Description: block.Text("description").Value, Columns: block.Strings("columns"),
	}
	if severity := block.Text("severity"); b.oneOf(severity, "severity", []string{"warning", "error"}) {
		rule.Severity = dsl.Severity(severity.Value)
	}
	if (block.Value("kind") == nil) == (rule.Columns == nil) {
		b.problems.Add(report.BadSetting, block.At, "a rule checks either a kind or the columns of tables").
			Advise(`give it kind = "…" or columns = ["…"]`)
		return
	}
	for _, name := range block.Texts("kind") {
		if rule.Kinds = append(rule.Kinds, b.kindNamed(name)); slices.Contains(rule.Kinds, nil) {
			return
		}
	}
	variables := b.ruleSubject(rule, block)
	rule.When = b.compile(block.Text("when"), variables)
	rule.Check, rule.Expect = b.compile(block.Text("check"), variables), b.compile(block.Text("expect"), variables)
	switch expects := block.Value("expect") != nil; {
	case expects == (block.Value("check") != nil):
		b.problems.Add(report.BadSetting, block.At, "a rule has either a check or an expect").
			Advise(`give it check = "…", or expect = "…" and at = "…"`)
	case expects:
		if rule.Each != EachAverage && rule.EachOf == nil {
			block.Need("a rule with an expect", "at")
		}
		variables.Variables = append(variables.Variables, "expected")
	}
	rule.Message, rule.Hint = b.message(block.Need("a rule", "message"), variables), b.message(block.Text("hint"), variables)
	if off := block.Flag("off"); len(*b.problems) == before && off {
		b.Rules = append(b.Rules, &Rule{Code: rule.Code, Description: rule.Description, TurnedOff: rule})
	} else if len(*b.problems) == before {
		b.Rules = append(b.Rules, rule)
	} else if rule.Name != "" { // it checks nothing, but waivers may still name it
		b.Rules = append(b.Rules, &Rule{Code: rule.Code})
	}
}

// ruleSubject reads the keys that name fields, and returns what the rule's
// expressions may mention.
func (b *builder) ruleSubject(rule *Rule, block *settings.Block) expression.Names {
	at, group := block.Text("at"), block.Texts("group")
	each, several := settings.Text{}, block.Texts("each")
	if len(several) == 1 {
		each, several = several[0], nil
	}
	rule.EachOf = settings.Strings(several)
	rule.At, rule.Each, rule.Group = cmp.Or(at.Value, each.Value), each.Value, settings.Strings(group)
	if rule.Columns != nil {
		columns := lists.Map(rule.Columns, VariableName)
		b.members = append(b.members, columns...)
		b.oneOf(at, "column", columns)
		if each.Given() || several != nil || group != nil {
			b.problems.Add(report.BadSetting, block.Key("columns"), "a rule on columns takes neither each nor group").
				Advise("read the row above as previous")
		}
		return expression.Names{Variables: append(columns, "previous")}
	}
	for _, kind := range rule.Kinds {
		for _, name := range slices.Concat(group, several) {
			b.fieldNamed(kind, name)
		}
		if list := kind.Field(each.Value); list != nil && list.Parts != nil && kind.Field(at.Value) != list {
			b.fieldNamed(list.Parts, at)
		} else {
			b.fieldNamed(kind, at)
		}
		if each.Value == EachAverage && kind.Field(EachAverage) == nil {
			continue
		}
		if field := b.fieldNamed(kind, each); field != nil && !field.List && field.Parts == nil {
			problem := b.problems.Add(report.BadSetting, block.Key("each"), "%s is not a list", each.Value).Advise("take each out")
			if !at.Given() {
				problem.Advise(`write at = %q in place of each`, each.Value).Replacement = "at"
			}
		}
	}
	var extra []string
	if each.Given() || several != nil {
		extra = append(extra, "it")
	}
	if group != nil {
		extra = append(extra, "group", "earlier")
	}
	return namesAbout(rule.Kinds, extra...)
}

func (b *builder) message(text settings.Text, variables expression.Names) Message {
	var message Message
	for rest := text.Value; rest != ""; {
		before, after, found := strings.Cut(rest, "{")
		if !found {
			return append(message, piece{text: rest})
		}
		start, end := len(text.Value)-len(after), closingBrace(after)
		if end < 0 {
			b.problems.Add(report.BadExpression, text.Slice(start-1, len(text.Value)).At, "this text has a { that is never closed").
				Advise("end the expression with }")
			return nil
		}
		message, rest = append(message, piece{before, b.compile(text.Slice(start, start+end), variables)}), after[end+1:]
	}
	return message
}

// Braces returns what stands within each pair of braces of a message or a form.
func Braces(text string) (spans []dsl.Span) {
	for at := 0; ; {
		start := at + strings.IndexByte(text[at:], '{') + 1
		length := closingBrace(text[start:])
		if start == at || length < 0 {
			return spans
		}
		spans, at = append(spans, dsl.Span{Start: start, End: start + length}), start+length
	}
}

func closingBrace(text string) int {
	depth, quote := 0, rune(0)
	for i, r := range text {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '\'' || r == '"':
			quote = r
		case r == '{':
			depth++
		case r == '}':
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return -1
}
