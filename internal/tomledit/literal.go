package tomledit

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/lists"
)

// A Table is keys with their values, in order.
type Table []Pair

// A Pair is a key and its value.
type Pair struct {
	Key   string
	Value any
}

func (t Table) lines() []string {
	return lists.Map(t, func(pair Pair) string { return keyLiteral(pair.Key) + " = " + Literal(pair.Value) })
}

// verbatim is TOML already.
type verbatim string

// Literal writes a text, a number, a flag, a [Table] or a list of those as TOML, on one line.
func Literal(value any) string {
	switch value := value.(type) {
	case string:
		return quote(value)
	case []string:
		return "[" + strings.Join(lists.Map(value, quote), ", ") + "]"
	case []any:
		return "[" + strings.Join(lists.Map(value, Literal), ", ") + "]"
	case Table:
		return "{ " + strings.Join(value.lines(), ", ") + " }"
	}
	return fmt.Sprint(value)
}

// quote writes double quotation marks, as people do. go-toml would write single ones.
func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r == '\n':
			quoted.WriteString(`\n`)
		case unicode.IsControl(r):
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

func keyLiteral(key string) string {
	needsQuotes := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
	}
	if key == "" || strings.ContainsFunc(key, needsQuotes) {
		return quote(key)
	}
	return key
}
