package check

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// Groups says which entries a rule with a group sees together.
type Groups map[*system.Rule]map[*outline.Entry]membership

type membership struct {
	members *[]any
	index   int
}

// NewGroups groups all the entries that a book has, its bases' included.
func NewGroups(game *system.System, all []*outline.Entry) Groups {
	groups := Groups{}
	for _, rule := range game.Rules {
		if rule.Group == nil {
			continue
		}
		groups[rule] = map[*outline.Entry]membership{}
		byKey := map[string]*[]any{}
		for _, entry := range all {
			if key, ok := groupKey(rule, entry); ok {
				if byKey[key] == nil {
					byKey[key] = &[]any{}
				}
				groups[rule][entry] = membership{byKey[key], len(*byKey[key])}
				*byKey[key] = append(*byKey[key], entry)
			}
		}
	}
	return groups
}

// HasAny reports whether any of some entries is in a group.
func (g Groups) HasAny(entries []*outline.Entry) (found bool) {
	g.Mates(entries, func(*outline.Entry) { found = true })
	return found
}

// Mates visits the entries that share a group with any of some entries.
func (g Groups) Mates(entries []*outline.Entry, visit func(*outline.Entry)) {
	visited := map[*[]any]bool{}
	for _, memberships := range g {
		for _, entry := range entries {
			if group := memberships[entry].members; group != nil && !visited[group] {
				visited[group] = true
				for _, member := range *group {
					visit(member.(*outline.Entry))
				}
			}
		}
	}
}

// groupKey leaves out an entry that has none of the fields, or a broken one.
func groupKey(rule *system.Rule, entry *outline.Entry) (string, bool) {
	if !rule.Covers(entry.Kind) {
		return "", false
	}
	var key strings.Builder
	some := false
	for _, field := range rule.Group {
		value, broken := entry.Get(field)
		if broken {
			return "", false
		}
		if value != nil {
			some = true
			key.WriteString(spelling.Fold(expression.Print(value)))
		}
		key.WriteByte(0)
	}
	return key.String(), some
}

// Entries checks entries against the rules. Problems are the system's own.
func Entries(game *system.System, entries []*outline.Entry, groups Groups, problems *report.List) {
	r := newRunner(game, problems)
	for _, entry := range entries {
		for _, rule := range game.Rules {
			if !rule.Covers(entry.Kind) {
				continue
			}
			var extra expression.Row
			if rule.Group != nil {
				member, grouped := groups[rule][entry]
				if !grouped {
					continue
				}
				extra = expression.Row{"group": *member.members, "earlier": (*member.members)[:member.index:member.index]}
			}
			r.entry(rule, entry, extra)
		}
	}
}

func (r *runner) entry(rule *system.Rule, entry *outline.Entry, extra expression.Row) {
	if rule.Each == "" && rule.EachOf == nil {
		value, _ := entry.Get(rule.At)
		if slices.Contains(entry.Meta.Derived, rule.At) {
			value = nil // the system cannot disagree with itself
		}
		expected, problem := r.apply(rule, entry, extra, value, entry.Where(rule.At), &entry.Problems)
		if expected != nil && entry.Expected != nil {
			entry.Expected[rule.At] = expected
		}
		adviseWaiver(entry, problem, rule)
		return
	}
	if extra == nil {
		extra = expression.Row{}
	}
	for _, item := range itemsOf(rule, entry) {
		extra["it"] = item.it
		_, problem := r.apply(rule, entry, extra, item.value, item.at, &entry.Problems)
		if problem != nil && item.field != "" {
			problem.Field = item.field
		}
		adviseWaiver(entry, problem, rule)
	}
}

// apply checks one thing, whose printed value at a place is given, against a rule.
func (r *runner) apply(
	rule *system.Rule, subject expression.Record, extra expression.Row, value any, at report.Place, problems *report.List,
) (expected any, problem *report.Problem) {
	if rule.When != nil {
		if holds, _ := r.holds(rule.When, subject, extra); !holds {
			return nil, nil
		}
	}
	if rule.Expect != nil {
		if expected, _ = r.run(rule.Expect, subject, extra); expected == nil && value != nil {
			r.unchecked(rule, subject, at, problems)
		}
		if expected == nil || value == nil || expression.Equal(value, expected) {
			return expected, nil
		}
		if extra == nil {
			extra = expression.Row{}
		}
		extra["expected"] = expected
	} else if holds, known := r.holds(rule.Check, subject, extra); holds || !known {
		if !known {
			r.unchecked(rule, subject, at, problems)
		}
		return nil, nil
	}
	problem = problems.Add(rule.Code, at, "%s", rule.Message.Print(r.scope, subject, extra))
	problem.Field, problem.Hint = rule.At, rule.Hint.Print(r.scope, subject, extra)
	if expected != nil {
		if problem.Hint == "" {
			problem.Hint = "write " + expression.Print(expected)
		}
		problem.Replacement = corrected(at.Source.Text[at.Span.Start:at.Span.End], value, expected, r.language)
	}
	return expected, problem
}

// adviseWaiver ends a warning's hint with the way to waive it. A binding rule binds only what is certainly an entry.
func adviseWaiver(entry *outline.Entry, problem *report.Problem, rule *system.Rule) {
	if problem != nil {
		advise(entry.Weigh(problem), rule, howToWaive(rule))
	}
}

func advise(problem *report.Problem, rule *system.Rule, waive string) {
	switch {
	case problem == nil:
	case rule.Severity == dsl.Error && problem.Hint == "":
		problem.Hint = "this rule is binding: change the entry to keep it"
	case rule.Severity == dsl.Error:
	case problem.Hint == "":
		problem.Hint = "correct it, or " + waive
	default:
		problem.Hint += ", or " + waive
	}
}

func howToWaive(rule *system.Rule) string { return `add "Waive: ` + rule.Name + `, <reason>"` }
