package studio

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/tomledit"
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

func parseBookFile(text string) (*tomledit.Node, error) {
	root, err := tomledit.Parse(text)
	if err != nil {
		return nil, errors.New("the settings have a mistake that the form cannot show: mend it under Settings first")
	}
	return root, nil
}

func detailsOf(root *tomledit.Node) details {
	found := details{}
	for _, key := range detailKeys {
		node := root
		for part := range strings.SplitSeq(key, ".") {
			node = node.Get(part)
		}
		if values := node.Values(); values != nil {
			found[key] = lists.Map(values, (*tomledit.Node).Text)
		}
	}
	return found
}

// value returns what a key is to be set to, or nil if it has no texts.
func (d details) value(key string) any {
	switch texts := d[key]; {
	case len(texts) == 0:
		return nil
	case len(texts) == 1 && !slices.Contains(listKeys, key):
		return texts[0]
	default:
		return texts
	}
}

// writeTo changes the keys that differ. Comments and the other keys stay as they are.
func (d details) writeTo(root *tomledit.Node) {
	old, fonts := detailsOf(root), root.Get("fonts")
	var newFonts tomledit.Table
	for _, key := range detailKeys {
		table := root
		name, isFont := strings.CutPrefix(key, "fonts.")
		if isFont {
			table = fonts
		}
		switch value := d.value(key); {
		case d[key] == nil || slices.Equal(old[key], d[key]):
		case value == nil:
			table.Get(name).Remove()
		case table == nil || table.Removed() || !table.IsTable():
			newFonts = append(newFonts, tomledit.Pair{Key: name, Value: value})
			root.Set("fonts", newFonts)
		default:
			table.Set(name, value)
		}
	}
}

// details gives what the form shows.
func (s *Session) details(Request) (Reply, error) {
	data, _ := s.files.ReadFile(source.BookFile) // a book need have none
	text, err := dsl.Decode(data)
	if err != nil {
		return Reply{}, fmt.Errorf("%s: %w", source.BookFile, err)
	}
	root, err := parseBookFile(text)
	return Reply{Value: detailsOf(root)}, err
}

// setDetails changes the keys that a request's body has, unless the compiler would find a new mistake in one.
func (s *Session) setDetails(before *edition, r Request) (Reply, error) {
	var wanted details
	if err := json.Unmarshal(r.Body, &wanted); err != nil {
		return Reply{}, err
	}
	var failure error
	change := func(_, text string) string {
		var root *tomledit.Node
		if root, failure = parseBookFile(text); failure != nil {
			return text
		}
		wanted.writeTo(root)
		return root.File()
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
