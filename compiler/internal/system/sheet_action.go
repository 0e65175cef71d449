package system

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

func (s sheetBuilder) action(block *settings.Block) schema.ViewAction {
	block.Fit(settings.ViewAction)
	kinds, trackers := s.kinds(block), trackerNames(*s.view)
	onEntry := kinds != nil
	s.aboutEntry(block, kinds, "limit", "stays")
	s.fieldOfEach(kinds, block.Text("limit"))
	action := schema.ViewAction{
		Label: block.Need(settings.ViewAction.What, "label").Value, Description: block.Text("description").Value, Kinds: kinds,
		When: s.term(block.Text("when"), onEntry), Refuse: s.caveats(block.Blocks("refuse"), onEntry),
		Change: s.terms(block.Pairs("change"), "tracker", trackers, onEntry),
		Limit:  block.Text("limit").Value, Stays: s.term(block.Text("stays"), true),
		Upkeep: s.terms(block.Pairs("upkeep"), "tracker", trackers, true), Renews: lists.Map(block.Strings("renews"), s.periodOf),
		Ends: block.Flag("ends"), EndsWhen: s.term(block.Text("ends_when"), true),
		RollWhen: s.term(block.Text("roll_when"), onEntry), AtOnce: block.Flag("at_once"),
	}
	if key := block.First("roll_when", "at_once"); key != "" {
		block.Need("an action with "+key, "roll")
	}
	action.Roll, action.Given = s.roll(block, onEntry)
	// A roll that is not there has no results for the outcome to read.
	if after := block.Pairs("after"); after != nil && action.Roll == block.Text("roll").Value {
		action.After = s.with(s.resultsOf(action.Roll)...).outcome(after, kinds)
	}
	return action
}

// periodOf names a period as a limit does: "Tag" is "day".
func (s sheetBuilder) periodOf(written string) string {
	if unit := s.Language.Spans[strings.ToLower(written)]; slices.Contains(s.Language.Spellings(unit), strings.ToLower(written)) {
		return unit
	}
	return written
}

func (s sheetBuilder) outcome(block *settings.Block, kinds []string) *schema.ViewOutcome {
	block.Fit(settings.ViewOutcome)
	s.aboutEntry(block, kinds, "stays", "throws")
	onEntry, throws := kinds != nil, block.Pairs("throws")
	for _, field := range throws.Keys() {
		s.fieldOfEach(kinds, settings.Text{Value: field, At: throws.Key(field)})
	}
	return &schema.ViewOutcome{
		Change: s.terms(block.Pairs("change"), "tracker", trackerNames(*s.view), onEntry),
		Stays:  s.term(block.Text("stays"), true), EndsWhen: s.term(block.Text("ends_when"), true),
		Throws: s.terms(throws, "field", throws.Keys(), true), Remind: s.caveats(block.Blocks("remind"), onEntry),
	}
}

// resultsOf has the variables that a roll gives, or none if there is no such roll.
func (s sheetBuilder) resultsOf(name string) []string {
	for _, roll := range s.Rolls {
		if roll.Name == name {
			return append(lists.Map(roll.Results, func(result schema.Result) string { return result.Name }), "total")
		}
	}
	return nil
}

// aboutEntry reports keys that need an entry, in an action for the whole sheet.
func (s sheetBuilder) aboutEntry(block *settings.Block, kinds []string, keys ...string) {
	if key := block.First(keys...); key != "" && kinds == nil {
		s.problems.Add(report.BadSetting, block.Key(key), "%s is about an entry, but this action is on none", key).
			Advise(`say whose button it is with kind = "…"`)
	}
}

func (s sheetBuilder) fieldOfEach(kinds []string, field settings.Text) {
	for _, name := range kinds {
		if kind := s.Kind(name); kind != nil {
			s.fieldNamed(kind, field)
		}
	}
}

func (s sheetBuilder) caveats(blocks []*settings.Block, onEntry bool) []schema.Caveat {
	return caveats(blocks, func(when settings.Text) string { return s.term(when, onEntry) })
}
