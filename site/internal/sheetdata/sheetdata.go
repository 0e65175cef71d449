// Package sheetdata gathers what a view's page needs to keep count, which no other page loads.
package sheetdata

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/rulewright/rulewright/internal/translate"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// data has its twin in the theme's sheet.d.ts.
type data struct {
	*schema.View
	// Facts has, for the stem of each entry that the page may hold, the fields that it reads.
	Facts map[string]map[string]any `json:"facts"`
	// Tables has the records of each table that an expression reads, by their first cell.
	Tables map[string]map[string]any `json:"tables"`
	// Ladders has the vocabularies, which put words in order.
	Ladders [][]string `json:"ladders"`
	// Rules has the url of each id that a notice leads to.
	Rules map[string]string `json:"rules"`
	// Entry is the kind as which a sheet is exported.
	Entry *schema.Kind `json:"entry,omitempty"`
}

// Script returns a JavaScript expression: the data of a view, with a function for each of its expressions.
func Script(c *catalog.Catalog, view *schema.View) ([]byte, error) {
	d := data{
		View: view, Facts: map[string]map[string]any{}, Tables: map[string]map[string]any{},
		Ladders: [][]string{}, Rules: map[string]string{},
	}
	read, code := map[string]bool{}, []byte{}
	for _, expression := range expressions(view) {
		parsed, err := translate.Sheet(expression)
		if err != nil {
			return nil, fmt.Errorf("the view %s: %w", view.Name, err)
		}
		code = fmt.Appendf(code, "[%s, (scope) => %s],\n", translate.JavaScript{}.Constant(expression), parsed.Code)
		for _, member := range parsed.Members {
			read[member] = true
		}
		for _, table := range c.Book.Tables {
			if slices.Contains(parsed.Tables, table.ID) && len(table.Fields) > 0 {
				d.Tables[table.ID] = map[string]any{}
				for _, record := range table.Records {
					d.Tables[table.ID][fmt.Sprint(record[table.Fields[0].Name])] = record
				}
			}
		}
	}
	for _, action := range view.Actions {
		read[action.Limit] = true
		if action.After != nil {
			for field := range action.After.Throws {
				read[field] = true
			}
		}
	}
	for _, list := range view.Lists {
		d.addFacts(c.Book.Entries[list.Kind], func(field string) bool { return read[field] })
	}
	for _, kind := range view.Roster {
		d.addFacts(c.Book.Entries[kind], func(field string) bool {
			return slices.ContainsFunc(view.Numbers, func(number schema.ViewNumber) bool { return number.Name == field })
		})
	}
	for _, vocabulary := range c.Book.Vocabularies {
		words := []string{}
		for _, word := range vocabulary.Words {
			words = append(words, word.Name)
		}
		d.Ladders = append(d.Ladders, words)
	}
	for _, notice := range slices.Concat(view.States, view.Warnings) {
		if item := c.Find(notice.See); item != nil {
			d.Rules[notice.See] = item.URL
		}
	}
	if len(view.OpensFrom) > 0 {
		d.Entry = c.Book.Kind(view.OpensFrom[0])
	}
	known, err := json.Marshal(d)
	return slices.Concat([]byte("{ ..."), known, []byte(", code: new Map([\n"), code, []byte("]) }")), err
}

func (d *data) addFacts(entries []*schema.Entry, wanted func(field string) bool) {
	for _, entry := range entries {
		facts := map[string]any{}
		for field, value := range entry.Fields {
			if wanted(field) {
				facts[field] = value
			}
		}
		if wanted("text") {
			facts["text"] = entry.Text
		}
		if len(facts) > 0 {
			d.Facts[markup.Stem(entry.URL)] = facts
		}
	}
}

func expressions(view *schema.View) (all []string) {
	for _, number := range view.Numbers {
		all = slices.AppendSeq(append(all, number.Value, number.Min, number.Max), maps.Values(number.Given))
	}
	for _, tracker := range view.Trackers {
		all = slices.AppendSeq(append(all, tracker.Max, tracker.When), maps.Values(tracker.OnLoss))
	}
	for _, count := range view.Counts {
		all = append(all, count.Where, count.Allowed)
	}
	for _, notice := range slices.Concat(view.States, view.Warnings) {
		all = append(all, notice.When)
	}
	for _, action := range view.Actions {
		after := cmp.Or(action.After, &schema.ViewOutcome{})
		all = append(all, action.When, action.Stays, action.EndsWhen, action.RollWhen, after.Stays, after.EndsWhen)
		for _, pairs := range []map[string]string{action.Change, action.Upkeep, action.Given, after.Change, after.Throws} {
			all = slices.AppendSeq(all, maps.Values(pairs))
		}
		for _, caveat := range slices.Concat(action.Refuse, after.Remind) {
			all = append(all, caveat.When)
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(expression string) bool { return expression == "" })
}
