package display

import (
	"testing"

	"github.com/rulewright/rulewright/schema"
)

func TestAPhraseFoundInATextDoesNotRepeatItsLabel(t *testing.T) {
	field := &schema.Field{Label: "Save", From: []schema.Place{schema.PlaceProse}}
	for want, phrase := range map[string]schema.Phrase{
		"Wits or Grit":             {Text: "Wits or Grit save", Value: "Wits"},
		"against your score":       {Text: "saves against your score"},
		"Wits save or a Grit save": {Text: "Wits save or a Grit save", Value: "Wits"},
		"1 save":                   {Text: "1 save"},
	} {
		if got := (Printer{}).Value(field, phrase); got != want {
			t.Errorf("%q is shown as %q, want %q", phrase.Text, got, want)
		}
	}
}
