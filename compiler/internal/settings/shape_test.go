package settings

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/santhosh-tekuri/jsonschema/v5"
)

var update = flag.Bool("update", false, "write the schemas in docs/")

type object = map[string]any

// schemaOf is in draft 4, the newest that Taplo reads.
func schemaOf(root *Shape) object {
	definitions := object{}
	var describe func(holding) object
	define := func(shape *Shape) object {
		properties := object{}
		for _, key := range shape.keys {
			property := describe(key.holds)
			property["description"], properties[key.name] = key.meaning, property
		}
		return object{"type": "object", "properties": properties, "additionalProperties": false}
	}
	describe = func(h holding) object {
		switch {
		case h.orText:
			return object{"anyOf": []object{describe(aText), describe(holding{block: h.block})}}
		case h.block != nil:
			name := strings.NewReplacer("'s ", "-", " ", "-").Replace(strings.TrimPrefix(h.block.What, "a "))
			if definitions[name] == nil {
				definitions[name] = object{} // a field holds fields
				definitions[name] = define(h.block)
			}
			return object{"$ref": "#/definitions/" + name}
		case h.items != nil:
			return object{"anyOf": []object{{"type": "array", "items": describe(*h.items)}, describe(*h.items)}}
		case h.values != nil:
			return object{"type": "object", "additionalProperties": describe(*h.values)}
		case h.words != nil:
			return object{"enum": h.words}
		case h.jsonType != "":
			return object{"type": h.jsonType}
		}
		return object{}
	}
	schema := define(root)
	schema["$schema"], schema["definitions"] = "http://json-schema.org/draft-04/schema#", definitions
	return schema
}

func TestSchemas(t *testing.T) {
	for name, shape := range map[string]*Shape{"book": Book, "system": System} {
		path := "../../../docs/" + name + ".schema.json"
		made, err := json.MarshalIndent(schemaOf(shape), "", " ")
		if made = append(made, '\n'); err == nil && *update {
			err = os.WriteFile(path, made, 0o666)
		}
		if kept, _ := os.ReadFile(path); err != nil || !bytes.Equal(kept, made) {
			t.Fatalf("%s is out of date: run go generate ./compiler/internal/settings (%v)", path, err)
		}
		schema := jsonschema.MustCompileString(path, string(made))
		validate := func(text []byte) error {
			var value any
			if err := toml.Unmarshal(text, &value); err != nil {
				t.Fatal(err)
			}
			asJSON, _ := json.Marshal(value)
			_ = json.Unmarshal(asJSON, &value)
			return schema.Validate(value)
		}
		bundled, _ := filepath.Glob("../../../content/*/*/" + name + ".toml")
		if len(bundled) == 0 {
			t.Fatalf("no bundled %s.toml was found", name)
		}
		for _, file := range bundled {
			if text, _ := os.ReadFile(file); validate(text) != nil {
				t.Errorf("%s: %#v", file, validate(text))
			}
		}
		for _, wrong := range []string{"titel = 'A'", "description = 3", "[[waive]]\nrule = true", "[[kind.field]]\ntype = 'numbr'"} {
			if validate([]byte(wrong)) == nil {
				t.Errorf("the schema of %s.toml accepts %q", name, wrong)
			}
		}
	}
}
