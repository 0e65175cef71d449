package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// "3^rd^" is raised in the Homebrewery, Pandoc and MkDocs. "^^words^^" are lowered in the first, and underlined in the last.
func init() { registerStyle("^", 170, (*Document).raised) }

var (
	raisedText = lazy.Regexp(`^\^\^([^\s^](?:[^^\n]*[^\s^])?)\^\^|^\^([^\s^\[\]|](?:[^^\n|]*[^\s^|])?)\^`)
	// power is what stands between the carets of "2^3+2^4".
	power = lazy.Regexp(`^[\w()]+[-+*/=×,]`)
)

func (d *Document) raised(at cursor) ast.Node {
	match := raisedText.FindStringSubmatch(at.rest)
	if match == nil || !d.brew.is && (strings.Contains(match[2], " ") || power.MatchString(match[2])) {
		return nil
	}
	name := "sup"
	if match[1] != "" {
		name = map[bool]string{true: "sub", false: "ins"}[d.brew.is]
	}
	words := Plain(match[1] + match[2])
	d.lower(at.span(len(match[0])), "<"+name+">"+markdown.Escape(words)+"</"+name+">")
	at.skip(len(match[0]))
	return ast.NewString([]byte(words))
}
