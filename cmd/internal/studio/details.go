package studio

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// The keys of book.toml that the form of a book's details shows, in the order in which they are added.
var (
	detailKeys = []string{
		"title", "description", "authors", "version", "rights", "url", "cover", "icon",
		"fonts.text", "fonts.headings", "opening", "appendices",
	}
	listKeys = []string{"authors", "opening", "appendices"}
)

// details has the texts of each key. A key that is not there has none.
type details map[string][]string

// A setting is a key of book.toml with its value, or the line that starts [fonts].
type setting struct {
	// key is the outermost one.
	key        string
	start, end int
}

// A bookFile is the text of a book.toml, and what stands where in it.
type bookFile struct {
	text     string
	details  details
	settings []setting
	// topEnd is the end of the last line that has a key and stands above every table.
	topEnd int
}

func parseBookFile(text string) (bookFile, error) {
	file := bookFile{text: text, details: details{}}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	if strings.HasPrefix(text, "#:schema") { // which must stay the first line
		file.topEnd = lineEnd(text, 0)
	}
	for table := ""; parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind != unstable.KeyValue {
			if table = keyOf(node) + "."; table == "fonts." {
				at := int(node.Child().Raw.Offset)
				start, end := strings.LastIndexByte(text[:at], '['), at+strings.IndexByte(text[at:], ']')+1
				file.settings = append(file.settings, setting{"fonts", start, end})
			}
			continue
		}
		outermost, _, _ := strings.Cut(table+keyOf(node), ".")
		found := setting{outermost, int(node.Raw.Offset), int(node.Raw.Offset + node.Raw.Length)}
		if file.settings = append(file.settings, found); table == "" {
			file.topEnd = lineEnd(text, found.end)
		}
		file.details.add(table+keyOf(node), node.Value())
	}
	if parser.Error() != nil {
		return file, errors.New("the settings have a mistake that the form cannot show: mend it under Settings first")
	}
	return file, nil
}

func lineEnd(text string, from int) int {
	if at := strings.IndexByte(text[from:], '\n'); at >= 0 {
		return from + at + 1
	}
	return len(text)
}

func keyOf(node *unstable.Node) string {
	var parts []string
	for key := node.Key(); key.Next(); {
		parts = append(parts, string(key.Node().Data))
	}
	return strings.Join(parts, ".")
}

func (d details) add(key string, value *unstable.Node) {
	if value.Kind != unstable.Array && value.Kind != unstable.InlineTable && slices.Contains(detailKeys, key) {
		d[key] = append(d[key], string(value.Data))
	}
	for children := value.Children(); children.Next(); {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			d.add(key+"."+keyOf(child), child.Value())
		} else {
			d.add(key, child)
		}
	}
}

// line returns a key with its value as TOML, or "" if it has none.
func (d details) line(key string) string {
	value := func(key string) string {
		// JSON's strings are TOML's too, but for the control character DEL.
		texts := lists.Map(d[key], func(text string) string {
			var quoted strings.Builder
			encoder := json.NewEncoder(&quoted)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(strings.ReplaceAll(text, "\x7f", "")) // any string can be encoded
			return strings.TrimSpace(quoted.String())
		})
		if len(texts) == 1 && !slices.Contains(listKeys, key) {
			return texts[0]
		}
		return "[" + strings.Join(texts, ", ") + "]"
	}
	var fonts []string
	for _, use := range []string{"text", "headings"} {
		if len(d["fonts."+use]) > 0 {
			fonts = append(fonts, use+" = "+value("fonts."+use))
		}
	}
	switch {
	case key == "fonts" && fonts != nil:
		return "fonts = { " + strings.Join(fonts, ", ") + " }"
	case len(d[key]) > 0:
		return key + " = " + value(key)
	}
	return ""
}

// with returns the text with another line for a key, or with none. Comments and the other keys stay as they are.
func (f bookFile) with(key, line string) string {
	text := f.text
	own := slices.DeleteFunc(slices.Clone(f.settings), func(s setting) bool { return s.key != key })
	if len(own) == 1 && own[0].end <= f.topEnd && line != "" {
		return text[:own[0].start] + line + text[own[0].end:]
	}
	for _, old := range slices.Backward(own) {
		if end := lineEnd(text, old.end); strings.TrimSpace(text[old.end:end]) == "" {
			old.end = end
		}
		if text = text[:old.start] + text[old.end:]; old.start < f.topEnd {
			f.topEnd -= old.end - old.start
		}
	}
	top := text[:f.topEnd]
	if line == "" {
		return text
	} else if top != "" && !strings.HasSuffix(top, "\n") {
		top += "\n"
	}
	return top + line + "\n" + text[f.topEnd:]
}

// details gives what the form shows.
func (s *Session) details(Request) (Reply, error) {
	data, _ := s.files.ReadFile(source.BookFile) // a book need have none
	text, err := dsl.Decode(data)
	if err != nil {
		return Reply{}, fmt.Errorf("%s: %w", source.BookFile, err)
	}
	file, err := parseBookFile(text)
	return Reply{Value: file.details}, err
}

// setDetails changes the keys that a request's body has, unless the compiler would find a new mistake in one.
func (s *Session) setDetails(before *edition, r Request) (Reply, error) {
	var wanted details
	if err := json.Unmarshal(r.Body, &wanted); err != nil {
		return Reply{}, err
	}
	var failure error
	change := func(_, text string) string {
		for _, key := range detailKeys {
			file, err := parseBookFile(text)
			if failure = cmp.Or(failure, err); err == nil && wanted[key] != nil && !slices.Equal(file.details[key], wanted[key]) {
				maps.Copy(file.details, wanted)
				outermost, _, _ := strings.Cut(key, ".")
				text = file.with(outermost, file.details.line(outermost))
			}
		}
		return text
	}
	data := []byte(change("", ""))
	if s.files[source.BookFile] != nil {
		var err error
		if data, err = s.rewrite(source.BookFile, change); err != nil || failure != nil {
			return Reply{}, cmp.Or(err, failure)
		}
	}
	changes := Files{source.BookFile: append([]byte{}, data...)}
	after, err := s.with(changes)
	if err != nil {
		return Reply{}, err
	}
	for _, d := range after.Result.Diagnostics {
		isOld := slices.ContainsFunc(before.Result.Diagnostics, func(old dsl.Diagnostic) bool { return old.Message == d.Message })
		if d.File == source.BookFile && !isOld {
			return Reply{}, fmt.Errorf("%s: %s", d.Message, d.Hint)
		}
	}
	return Reply{Files: changes}, nil
}
