package check

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// corrected puts the expected value in place of a written one, or returns "".
// What stands around the value, such as its unit, stays.
func corrected(written string, value, expected any, language *system.Language) string {
	printed, wanted := expression.Print(value), expression.Print(expected)
	if amount, wasNumber := expression.Number(value); wasNumber {
		wanted = strings.Replace(wanted, ".", language.DecimalMark, 1)
		for at := range written {
			n := language.Scan(written[at:])
			if !n.Readable || n.Value != amount || numeral.Digits(written[max(at-1, 0):at]) > 0 {
				continue
			}
			rest := written[at+n.End:]
			if written[at] == '+' && !strings.HasPrefix(wanted, "-") {
				wanted = "+" + wanted
			}
			if ending := numeral.Ordinal(rest); ending > 0 {
				rest = numeral.OrdinalEnding(wanted) + rest[ending:]
			}
			return written[:at] + wanted + rest
		}
		if language.Word(written) > 0 {
			return wanted
		}
	}
	if strings.Count(written, printed) == 1 {
		return strings.Replace(written, printed, wanted, 1)
	}
	switch value.(type) {
	case string, schema.Roll: // in another letter case, by an alias, or with other spaces
		return wanted
	}
	return ""
}
