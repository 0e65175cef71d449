package settings

import (
	"encoding/json"
	"reflect"
	"strings"
)

// Literal spells a text, a number, true or false, or a list of those, as one line of TOML.
func Literal(value any) string {
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice {
		items := make([]string, list.Len())
		for i := range items {
			items[i] = Literal(list.Index(i).Interface())
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	// TOML spells these as JSON does, but it also forbids the character DEL.
	var spelt strings.Builder
	encoder := json.NewEncoder(&spelt)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // which fails only for other sorts of value
	return strings.ReplaceAll(strings.TrimSpace(spelt.String()), "\x7f", `\u007F`)
}
