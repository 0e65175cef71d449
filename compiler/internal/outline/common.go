package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// commonLabel reads a value of one of the labels that every kind takes.
func (b *binder) commonLabel(label string, part dialect.Part, items []dialect.Part) {
	if isNothing(part.Text) {
		return
	}
	b.common = append(b.common, label)
	switch label {
	case "Aliases":
		for _, alias := range items {
			if alias.Text != "" {
				b.Meta.Aliases = append(b.Meta.Aliases, alias.Text)
			}
		}
	case "Waive":
		rule, reason, _ := splitWaiver(b.system, part.Text)
		waiver := NewWaiver(b.system, Stated{rule, b.chapter.Place(b.chapter.SubPart(part, rule).Span)}, reason, &b.Problems)
		b.Waivers = append(b.Waivers, waiver)
	default:
		stated := &b.StatedID
		if label == "Replaces" {
			stated = &b.Replaces
		}
		if stated.Text != "" {
			b.Weigh(b.Problems.Add(report.RepeatedField, b.chapter.Place(part.Span), "%s has a second %q", b.Name, label+":")).
				Advise("keep one of them")
		}
		*stated = Stated{part.Text, b.chapter.Place(part.Span)}
	}
}

var waiverForm = lazy.Regexp(`^(\S*?)[,:;.]?(?: [-–—]+)?(?: (.*))?$`)

// splitWaiver divides "RULE, reason", forgiving another sign for the comma and
// spaces for the rule's hyphens.
func splitWaiver(game *system.System, text string) (rule, reason string, known bool) {
	rules := Waivable(game)
	rule, reason, _ = strings.Cut(text, ",")
	match := waiverForm.FindStringSubmatch(text)
	if match != nil && !slices.Contains(rules, spelling.Slug(rule)) && strings.Contains(rule, " ") {
		rule, reason = match[1], match[2]
	}
	return rule, strings.TrimSpace(reason), slices.Contains(rules, spelling.Slug(rule))
}

// Waivable lists the slugs of the rules and codes that a waiver may name.
func Waivable(game *system.System) []string {
	names := lists.Map(game.Rules, func(rule *system.Rule) string { return spelling.Slug(rule.Name) })
	return append(slices.Compact(names), report.UnknownPart.Name, report.MisspeltLabel.Name, report.ListCommas.Name,
		report.AlmostEntry.Name, report.DeadAddress.Name, report.UnreadValue.Name, report.DieTable.Name, report.EmptyList.Name,
		report.Outlier.Name, report.NearCopy.Name, report.Contradiction.Name, report.MisspeltName.Name)
}

// NewWaiver checks a waiver's rule and reason. A rule with a typo in it is
// still waived, so that the typo is the only mistake reported.
func NewWaiver(game *system.System, rule Stated, reason string, problems *report.List) *Waiver {
	waiver := &Waiver{Waiver: schema.Waiver{Rule: spelling.Slug(rule.Text), Reason: reason}, At: rule.At}
	switch rules := Waivable(game); {
	case !slices.Contains(rules, waiver.Rule):
		problems.Add(report.BadWaiver, rule.At, "there is no rule %s to waive", report.Quote(rule.Text)).Suggest(rule.Text, rules)
		waiver.Rule, waiver.Faulty = spelling.Closest(waiver.Rule, rules), true
	case reason == "":
		problems.Add(report.BadWaiver, rule.At, "this waiver gives no reason").
			Advise(`tell readers why, as in "Waive: %s, <reason>"`, waiver.Rule)
		waiver.Faulty = true
	}
	if i := slices.IndexFunc(game.Rules, func(r *system.Rule) bool { return spelling.Slug(r.Name) == waiver.Rule }); i >= 0 {
		waiver.Rule = game.Rules[i].Name
		waiver.Resting = slices.ContainsFunc(game.Rules, func(r *system.Rule) bool { return r.Name == waiver.Rule && r.TurnedOff != nil })
	}
	return waiver
}
