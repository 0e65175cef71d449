package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"
)

// MarshalJSON writes the entry as in rules.json, but with its fields in
// alphabetical order, since an entry alone does not know its kind's.
func (e Entry) MarshalJSON() ([]byte, error) {
	return e.appendJSON(make([]byte, 0, len(e.Text)+640), nil)
}

// appendJSON writes the fields in the given order, then any others. It spares
// the usual values reflection, which would be most of a large book's time.
func (e *Entry) appendJSON(buf []byte, order []Field) ([]byte, error) {
	buf = appendString(append(buf, `{"id":`...), e.ID)
	buf = appendString(append(buf, `,"name":`...), e.Name)
	names := make([]string, 0, 32)
	for i := range order {
		if _, ok := e.Fields[order[i].Name]; ok {
			names = append(names, order[i].Name)
		}
	}
	if len(names) != len(e.Fields) {
		names = slices.Sorted(maps.Keys(e.Fields))
	}
	var err error
	for _, name := range names {
		buf = append(appendString(append(buf, ','), name), ':')
		if buf, err = appendValue(buf, e.Fields[name]); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", e.ID, name, err)
		}
	}
	buf = appendString(append(buf, `,"text":`...), e.Text)
	buf = appendStrings(append(buf, `,"links":`...), e.Links)
	buf = appendString(append(buf, `,"url":`...), e.URL)
	buf = appendString(append(buf, `,"location":{"file":`...), e.Location.File)
	buf = strconv.AppendInt(append(buf, `,"line":`...), int64(e.Location.Line), 10)
	meta := e.Meta
	meta.Aliases, meta.Waivers, meta.Derived = orEmpty(meta.Aliases), orEmpty(meta.Waivers), orEmpty(meta.Derived)
	buf, err = appendValue(append(buf, `},"meta":`...), meta)
	return append(buf, '}'), err
}

func appendValue(buf []byte, value any) ([]byte, error) {
	switch v := value.(type) {
	case string:
		return appendString(buf, v), nil
	case int:
		return strconv.AppendInt(buf, int64(v), 10), nil
	case bool:
		return strconv.AppendBool(buf, v), nil
	case []string:
		return appendStrings(buf, v), nil
	}
	data, err := marshal(value)
	return append(buf, data...), err
}

func appendStrings(buf []byte, list []string) []byte {
	buf = append(buf, '[')
	for i, s := range list {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = appendString(buf, s)
	}
	return append(buf, ']')
}

func appendString(buf []byte, s string) []byte {
	buf = append(buf, '"')
	done := 0
	for i, r := range s {
		if r >= ' ' && r != '"' && r != '\\' && r != '\u2028' && r != '\u2029' && r != utf8.RuneError {
			continue
		}
		buf = append(buf, s[done:i]...)
		switch r {
		case '"', '\\':
			buf = append(buf, '\\', byte(r))
		case '\n':
			buf = append(buf, `\n`...)
		default:
			buf = fmt.Appendf(buf, `\u%04x`, r)
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		done = i + size
	}
	return append(append(buf, s[done:]...), '"')
}

// UnmarshalJSON reads an entry as rules.json has it. An entry alone does not
// say which fields are decimals, so every whole number becomes an int; [Read]
// puts that right.
func (e *Entry) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	*e = Entry{Fields: make(map[string]any, len(members))}
	builtIn := map[string]any{
		"id": &e.ID, "name": &e.Name, "text": &e.Text, "links": &e.Links,
		"url": &e.URL, "location": &e.Location, "meta": &e.Meta,
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		var err error
		if target, ok := builtIn[name]; ok {
			err = json.Unmarshal(members[name], target)
		} else if string(members[name]) != "null" {
			e.Fields[name], err = decodeValue(members[name])
		}
		if err != nil {
			return fmt.Errorf("the entry %s has a wrong %q: %w", members["id"], name, err)
		}
	}
	return nil
}

func decodeValue(data []byte) (any, error) {
	switch data[0] {
	case '{':
		return decodeAs[Phrase](data)
	case '[':
		return decodeAs[[]string](data)
	case '"':
		return decodeAs[string](data)
	}
	if whole, err := strconv.Atoi(string(data)); err == nil {
		return whole, nil
	}
	return decodeAs[any](data)
}

func decodeAs[T any](data []byte) (T, error) {
	var value T
	err := json.Unmarshal(data, &value)
	return value, err
}
