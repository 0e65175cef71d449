package emit

import (
	"bytes"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
)

// An object is a JSON object that keeps its order: a key, its value, and so on.
type object []any

func (o object) MarshalJSON() ([]byte, error) { return o.appendTo(nil), nil }

// appendTo spares the objects within it encoding/json, which would read each again at every depth.
func (o object) appendTo(buf []byte) []byte {
	buf = append(buf, '{')
	for i := 0; i < len(o); i += 2 {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = append(append(buf, literal(o[i])...), ':')
		if inner, ok := o[i+1].(object); ok {
			buf = inner.appendTo(buf)
		} else {
			buf = append(buf, literal(o[i+1])...)
		}
	}
	return append(buf, '}')
}

// literal is a value as JSON, and so as JavaScript and TypeScript.
func literal(value any) string {
	data, _ := json.Marshal(value) // only values that the book's own JSON holds come here
	return string(data)
}

// jsonSchema prints rules.schema.json. It keeps to what validators accept in
// their strictest modes: a type beside each keyword, and no list of types.
func (s *shapes) jsonSchema() []byte {
	var defs object
	for _, named := range s.named {
		if named == s.root {
			continue
		}
		def := append(object{"description", named.description}, named.definition()...)
		if named.name == modelTypes["Table"].name && len(s.rows) > 0 {
			def = append(def, "allOf", s.recordsByTable())
		}
		defs = append(defs, named.name, def)
	}
	root := slices.Concat(
		object{"$schema", "https://json-schema.org/draft/2020-12/schema", "title", s.book.Info.Title, "description", s.root.description},
		s.root.definition(), object{"$defs", defs})
	var out bytes.Buffer
	_ = json.Indent(&out, root.appendTo(nil), "", "  ") // it was just made as JSON
	return append(out.Bytes(), '\n')
}

func (s *shapes) recordsByTable() (cases []object) {
	for _, row := range s.rows {
		records := append(object{"description", "That table's records."}, listOf(row.shape).use()...)
		cases = append(cases, object{
			"if", object{"properties", object{"id", object{"description", "A table of the system.", "const", row.key}}},
			"then", object{"properties", object{"records", records}},
		})
	}
	return cases
}

func (s *shape) use() object {
	if s.name != "" {
		return object{"$ref", "#/$defs/" + url.PathEscape(s.name)}
	}
	return s.definition()
}

func (s *shape) definition() object {
	switch {
	case s.is == "enum" && len(s.values) == 0, s.is == "union" && len(s.options) == 0:
		return object{"not", object{}}
	case s.is == "enum":
		return object{"enum", s.values}
	case s.is == "union":
		var options []object
		for _, option := range s.options {
			options = append(options, option.use())
		}
		return object{"anyOf", options}
	case s.is == "array":
		return object{"type", s.is, "items", s.items.use()}
	case s.is == "object" && s.items != nil:
		return object{"type", s.is, "additionalProperties", s.items.use()}
	case s.is == "object":
		return s.objectDefinition()
	case s.prefix != "":
		return object{"type", s.is, "pattern", "^" + regexp.QuoteMeta(s.prefix) + "."}
	}
	return object{"type", s.is}
}

func (s *shape) objectDefinition() object {
	members, together := s.members, s.together
	if s.extends != nil {
		members, together = slices.Concat(s.extends.members, members), s.extends.together
	}
	properties, required := object{}, []string{}
	for _, m := range members {
		properties = append(properties, m.key, append(object{"description", m.description}, m.shape.use()...))
		if !m.optional {
			required = append(required, m.key)
		}
	}
	def := object{"type", "object", "properties", properties, "required", required, "additionalProperties", false}
	var dependent object
	for _, pair := range together {
		dependent = append(dependent, pair[0], pair[1:], pair[1], pair[:1])
	}
	if dependent != nil {
		def = append(def, "dependentRequired", dependent)
	}
	return def
}
