package reshape

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/tomledit"
)

// rules returns the blocks of a rule that check a kind, or with none, that check tables.
func (f *File) rules(name, kind string) []*tomledit.Node {
	return lists.Filter(named(f.root, "rule", name), func(block *tomledit.Node) bool {
		return slices.Contains(textsOf(block, "kind"), kind) || kind == "" && block.Get("kind") == nil
	})
}

// OwnsRule reports whether the file has a rule.
func (f *File) OwnsRule(name string) bool { return named(f.root, "rule", name) != nil }

// Describe says what a rule is: its description, else the first sentence of the comment above it or its table, else its name.
func (f *File) Describe(rule *system.Rule) string {
	return cmp.Or(rule.Description, f.commentOn(rule.Name), spelling.Title(rule.Name))
}

func (f *File) commentOn(rule string) (comment string) {
	for _, block := range slices.Concat(named(f.root, "rule", rule), named(f.root, "table", rule)) {
		comment = cmp.Or(comment, block.Comment())
	}
	if end := strings.Index(comment, ". "); end > 0 {
		comment = comment[:end+1]
	}
	return comment
}

// Switch turns a rule on or off. The kind is "" for a rule that checks tables.
func (f *File) Switch(name, kind string, on bool) error {
	blocks := f.rules(name, kind)
	if blocks == nil {
		return notOwn(name)
	}
	for _, block := range blocks {
		if on {
			block.Get("off").Remove()
		} else {
			block.Set("off", true, "name")
		}
	}
	return nil
}

// rulesAt returns the rules that some mentions stand in.
func (f *File) rulesAt(mentions []mention) []*tomledit.Node {
	tops := lists.Set(lists.Map(mentions, mention.top)...)
	return lists.Filter(f.root.Items("rule"), func(rule *tomledit.Node) bool { return tops[rule] })
}

func (f *File) turnOff(mentions []mention) {
	for _, rule := range f.rulesAt(mentions) {
		if rule.Get("off").Text() != "true" {
			rule.Set("off", true, "name")
			f.turnedOff = append(f.turnedOff, describe(rule))
		}
	}
}

// reword puts new words for old ones in what some rules say. A word in lower case stays so.
func (f *File) reword(rules []*tomledit.Node, words map[string]string) {
	for old, word := range maps.Clone(words) {
		if lower := strings.ToLower(old); len([]rune(old)) > 1 && lower != old { // "A" is sooner an article
			words[lower] = word
			if spelling.Title(strings.ReplaceAll(strings.ToLower(word), " ", "_")) == word { // "HP" stays
				words[lower] = strings.ToLower(word)
			}
		}
	}
	longestFirst := slices.SortedFunc(maps.Keys(words), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	olds := regexp.MustCompile(strings.Join(lists.Map(longestFirst, regexp.QuoteMeta), "|"))
	replace := func(text string) string {
		braces := system.Braces(text)
		for _, at := range slices.Backward(olds.FindAllStringIndex(text, -1)) {
			inBraces := slices.ContainsFunc(braces, func(span dsl.Span) bool { return span.Start <= at[0] && at[0] < span.End })
			if !inBraces && !letters.InWord(letters.Last(text[:at[0]])) && !letters.InWord(letters.First(text[at[1]:])) {
				text = text[:at[0]] + words[text[at[0]:at[1]]] + text[at[1]:]
			}
		}
		return text
	}
	for _, rule := range rules {
		for _, node := range slices.Concat(rule.Items("description"), rule.Items("message"), rule.Items("hint")) {
			if text := replace(node.Text()); text != node.Text() {
				node.SetText(text)
			}
		}
		// A comment stays as it is, so it can no longer stand in for the description.
		if comment := f.commentOn(nameOf(rule)); rule.Get("description") == nil && replace(comment) != comment {
			rule.Set("description", replace(comment), "name")
		}
	}
}
