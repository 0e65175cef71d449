package system

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/dsl"
)

func TestTheAnglesOfAStatedValueAreOnePair(t *testing.T) {
	for wording, sound := range map[string]bool{
		"lasts {}": true, "^For <{number} rounds>": true,
		"lasts <": false, "lasts {number}>": false, ">{number}< rounds": false, "<{number}> of <{number}>": false,
	} {
		text := fmt.Sprintf("[[kind]]\nname = 'charm'\nfield = [{ name = 'lasts', stated = '%s' }]\n", wording)
		problems := report.List{}
		Build([]*settings.Block{settings.Parse(dsl.NewSource("system.toml", text), &problems)}, NewLanguage("", nil), &problems)
		told := problems.Sorted()
		if sound && len(told) > 0 || !sound && (len(told) != 1 || !strings.Contains(told[0].Message, "not one pair")) {
			t.Errorf("%q draws %v", wording, told)
		}
	}
}
