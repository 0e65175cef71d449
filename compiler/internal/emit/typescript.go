package emit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// typeScript prints rules.d.ts. It names no global type, so a game's own Set,
// Range or Record hides nothing that it needs.
func (s *shapes) typeScript() []byte {
	out := []byte(banner + "// The types of rules.json. Start from Rulebook.\n")
	for _, named := range s.named {
		out = fmt.Appendf(out, "\n%s\nexport type %s = %s;\n", docComment(named.description), named.name, named.spelledOut(""))
	}
	return out
}

// docComment is a writer's text as a JSDoc comment that it cannot end, and in
// which it starts no tag.
func docComment(text string) string { return "/** " + docText(text) + " */" }

var docEscapes = strings.NewReplacer("*/", `*\/`, "@", `\@`)

func docText(text string) string { return docEscapes.Replace(oneLine(text)) }

func (s *shape) typeName(indent string) string {
	if s.name != "" {
		return s.name
	}
	return s.spelledOut(indent)
}

var (
	plainKey        = lazy.Regexp(`^[A-Za-z_][A-Za-z_0-9]*$`)
	templateEscapes = strings.NewReplacer("`", "\\`", "$", `\$`)
)

func (s *shape) spelledOut(indent string) string {
	var parts []string
	switch {
	case s.is == "enum" || s.is == "union":
		for _, value := range s.values {
			parts = append(parts, literal(value))
		}
		for _, option := range s.options {
			parts = append(parts, option.typeName(indent))
		}
		return cmp.Or(strings.Join(parts, " | "), "never")
	case s.is == "array" && s.items.is == "enum" && s.items.name == "":
		return "(" + s.items.typeName(indent) + ")[]"
	case s.is == "array":
		return s.items.typeName(indent) + "[]"
	case s.is == "object" && s.items != nil:
		// An import of the JSON types a key that only some records have as undefined in the rest.
		return "{ [name: string]: " + s.items.typeName(indent) + " | undefined }"
	case s.is == "object":
		return s.objectType(indent)
	case s.is == "integer":
		return "number"
	case s.prefix != "":
		quoted := literal(s.prefix)
		return "`" + templateEscapes.Replace(quoted[1:len(quoted)-1]) + "${string}`"
	}
	return s.is
}

func propertyName(key string) string {
	if plainKey.MatchString(key) {
		return key
	}
	return literal(key)
}

// imported spells a type in a file other than rules.d.ts.
func imported(s *shape) string {
	if s.name != "" {
		return `import("./rules.js").` + s.name
	}
	return s.typeName("")
}

func (s *shape) objectType(indent string) string {
	var out strings.Builder
	if s.extends != nil {
		out.WriteString(s.extends.name + " & ")
	}
	out.WriteString("{\n")
	inner := indent + "  "
	for _, m := range s.members {
		key := propertyName(m.key)
		if m.optional {
			key += "?"
		}
		fmt.Fprintf(&out, "%s%s\n%s%s: %s;\n", inner, docComment(m.description), inner, key, m.shape.typeName(inner))
	}
	return out.String() + indent + "}"
}
