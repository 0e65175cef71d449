package tool

import (
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/internal/lazy"
)

// scriptToken matches a comment, a string, a name or a mark of JavaScript's objects and lists.
var scriptToken = lazy.Regexp(`//.*|/\*(?s:.*?)\*/|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|` + "`[^`]*`" + `|[\pL\d_$]+|[][{}:,]`)

var scriptEscape = lazy.Regexp(`\\(['"\\])`)

// deepestLiteral bounds how deep a script's objects and lists are followed.
const deepestLiteral = 64

// literals returns the outermost objects, lists and strings that a file of JavaScript spells out. Nothing is run,
// so a value that is worked out is missing.
func (f Folder) literals(name string) []dialect.Value {
	source := f.Read(path.Join(f.Path, name))
	if source == nil {
		return nil
	}
	isComment := func(token string) bool { return token[0] == '/' }
	tokens := slices.DeleteFunc(scriptToken.FindAllString(source.Text, -1), isComment)
	return readLiteral(&tokens, 0).Items
}

// readLiteral takes the tokens up to a closing bracket. Values after a key are its pairs, and the others its items.
func readLiteral(tokens *[]string, depth int) (literal dialect.Value) {
	for key := ""; len(*tokens) > 0; {
		token := (*tokens)[0]
		*tokens = (*tokens)[1:]
		isString := strings.ContainsAny(token[:1], "'\"`")
		if isString {
			token = scriptEscape.ReplaceAllString(token[1:len(token)-1], "$1")
		}
		value := dialect.Value{Text: token}
		switch {
		case len(*tokens) > 0 && (*tokens)[0] == ":" && key == "" && depth > 0:
			key = token
			continue
		case isString:
		case (token == "{" || token == "[") && depth < deepestLiteral:
			value = readLiteral(tokens, depth+1)
		case (token == "}" || token == "]") && depth > 0:
			return literal
		case token == ",":
			key = ""
			continue
		default:
			continue
		}
		if key == "" {
			literal.Items = append(literal.Items, value)
		} else {
			literal.Pairs = append(literal.Pairs, dialect.Pair{Key: dialect.Part{Text: key}, Value: value})
		}
	}
	return literal
}
