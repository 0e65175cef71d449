package tool

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// settings reads a file of YAML, TOML or JSON by its path from the folder. One that is not there has no keys.
// One that cannot be read is an error, since nobody can then tell what it keeps private.
func (f Folder) settings(name string) dialect.Value {
	source := f.Read(path.Join(f.Path, name))
	if source == nil {
		return dialect.Value{}
	}
	value, at, err := decode(source.Text, path.Ext(name))
	if err != nil {
		f.refuse(report.Place{Source: source, Span: dsl.Span{Start: at, End: at}}, err)
	}
	return value
}

func (f Folder) refuse(at report.Place, err error) {
	f.Problems.Add(report.BadSetting, at, "these settings may keep files private, and cannot be read: %v", err).
		Advise("%s, or move the file out of the book", report.HintFor(err, "mend it"))
}

func decode(text, extension string) (value dialect.Value, at int, err error) {
	var data map[string]any
	switch {
	case strings.TrimSpace(text) == "":
	case extension == ".json":
		err = json.NewDecoder(strings.NewReader(text)).Decode(&data)
	case extension == ".toml":
		err = toml.Unmarshal([]byte(text), &data)
	default:
		return dialect.ReadYAML(text)
	}
	return valueOf(data), 0, err
}

func valueOf(data any) (value dialect.Value) {
	switch data := data.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			value.Pairs = append(value.Pairs, dialect.Pair{Key: dialect.Part{Text: key}, Value: valueOf(data[key])})
		}
	case []any:
		value.Items = lists.Map(data, valueOf)
	default:
		value.Text = fmt.Sprint(data)
	}
	return value
}

func texts(value dialect.Value) []string {
	return lists.Filter(lists.Map(value.List(), func(item dialect.Value) string { return item.Text }), func(s string) bool { return s != "" })
}

// mappings returns the items of a list of mappings, or the one mapping.
func mappings(value dialect.Value) []dialect.Value {
	if value.Pairs != nil {
		return []dialect.Value{value}
	}
	return value.Items
}

// IsTrue reports whether a value, or an item of it, says true. Jekyll's YAML takes yes and on for that.
func IsTrue(value dialect.Value) bool { return says(value, "true", "yes", "on") }

// IsFalse is the opposite of [IsTrue], but for a value that says neither.
func IsFalse(value dialect.Value) bool { return says(value, "false", "no", "off") }

func says(value dialect.Value, words ...string) bool {
	return slices.ContainsFunc(value.List(), func(item dialect.Value) bool { return slices.Contains(words, strings.ToLower(item.Text)) })
}

// compareToday returns -1 if a text starts with a day that is past, 1 for one still to come, and else 0.
func compareToday(text string) int {
	day := text[:min(len(text), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return 0
	}
	return strings.Compare(day, time.Now().Format(time.DateOnly))
}
