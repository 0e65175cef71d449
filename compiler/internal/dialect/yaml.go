package dialect

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// The parser is quadratic in depth, and aliases multiply. docs/diagnostics.md states these.
const (
	maxRecordBytes  = 64 << 10
	maxRecordTokens = 5000
	// maxRecordSize counts values and their bytes, and each alias as all that it repeats.
	maxRecordSize = 4 * maxRecordBytes
)

// A fault says why a record cannot be read.
type fault struct {
	at     dsl.Span
	reason error
}

func tooLong(span dsl.Span) *fault {
	return &fault{span, report.Errorf("move its long texts below it", "it is longer than the limit of %d kB", maxRecordBytes>>10)}
}

func tooManyTokens(limit int) error {
	return report.Errorf("take out the keys and items that the book does not need",
		"it has more keys, values and marks than the limit of %d", limit)
}

// slips are what often keeps a text from being YAML. The parser stops elsewhere, and an editor hardly shows the first two.
var slips = []struct {
	pattern lazy.Pattern
	reason  report.Advised
}{
	{lazy.Regexp(`(?m)^ *(\t)[ \t]*\S`), report.Errorf("indent with spaces", "this line is indented with a tab")},
	{lazy.Regexp(`(?m)^(?: *-| *[^\s:#][^:\n]*:| *)(\x{a0})`), report.Errorf("type an ordinary space", "this line holds a no-break space")},
	{lazy.Regexp("(?m)^(```)"), report.Errorf("take out the lines of backticks", "this line is a Markdown fence")},
}

// slipIn returns the first sort of slip that a span of the source has, or nil.
func slipIn(source string, span dsl.Span) *fault {
	for _, slip := range slips {
		if match := slip.pattern.FindStringSubmatchIndex(source[span.Start:span.End]); match != nil {
			return &fault{group(match, 1, span.Start), slip.reason}
		}
	}
	return nil
}

type yamlReader struct {
	source  string
	places  map[*token.Token]dsl.Span
	anchors map[string]anchored
	size    int
	maxSize int
}

type anchored struct {
	value Value
	size  int
}

// readYAML reads a mapping. text is what a span of the source holds, less any marks of quotations and lists.
func readYAML(source string, span dsl.Span, text string) (Value, *fault) {
	if len(text) > maxRecordBytes {
		return Value{}, tooLong(span)
	}
	tokens := lexer.Tokenize(text)
	if len(tokens) > maxRecordTokens {
		return Value{}, &fault{span, tooManyTokens(maxRecordTokens)}
	}
	return readTokens(source, span, tokens, maxRecordSize)
}

// ReadYAML reads another tool's file of settings, which may be longer than a record but not deep. A mistake starts at the offset.
func ReadYAML(text string) (value Value, offset int, err error) {
	const maxTokens, maxDepth = 10 * maxRecordTokens, 200
	tokens, brackets := lexer.Tokenize(text), 0
	if len(tokens) > maxTokens {
		return Value{}, 0, tooManyTokens(maxTokens)
	}
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		}
		opensBlock := t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType
		if brackets > maxDepth || opensBlock && t.Position.Column > maxDepth {
			return Value{}, 0, report.Errorf("flatten its lists", "it nests deeper than the limit of %d", maxDepth)
		}
	}
	value, mistake := readTokens(text, dsl.Span{End: len(text)}, tokens, maxRecordSize+2*len(text))
	if mistake != nil {
		return Value{}, mistake.at.Start, mistake.reason
	}
	return value, 0, nil
}

func readTokens(source string, span dsl.Span, tokens token.Tokens, maxSize int) (Value, *fault) {
	r := yamlReader{source: source, places: locate(tokens, source, span), anchors: map[string]anchored{}, maxSize: maxSize}
	// Tags mean nothing here, and the parser takes the next key for the value of one that has none, as in MkDocs' "!!python/name:a.b".
	tokens = slices.DeleteFunc(tokens, func(t *token.Token) bool { return t.Type == token.TagType })
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		if slip := slipIn(source, span); slip != nil {
			return Value{}, slip
		} else if mistake, ok := errors.AsType[yaml.Error](err); ok && r.places[mistake.GetToken()] != (dsl.Span{}) {
			span = r.places[mistake.GetToken()]
		}
		return Value{}, &fault{span, errors.New("it is not YAML from here on")}
	}
	var value Value
	if len(file.Docs) > 0 && file.Docs[0].Body != nil {
		value = r.value(file.Docs[0].Body)
	}
	if r.size > r.maxSize {
		return Value{}, &fault{span, report.Errorf("repeat less with aliases",
			"with its aliases written out, it is longer than the limit of %d kB", r.maxSize>>10)}
	}
	if value.Text != "" || value.Items != nil {
		return Value{}, cmp.Or(slipIn(source, span), &fault{span, errors.New(`it has no lines of the form "key: value"`)})
	}
	return value, nil
}

// locate finds each token by its bytes. The library's own positions count
// characters, and are off after escapes and within scalars of several lines.
func locate(tokens token.Tokens, source string, within dsl.Span) map[*token.Token]dsl.Span {
	places := make(map[*token.Token]dsl.Span, len(tokens))
	at := within.Start
	for _, t := range tokens {
		start := -1
		for _, c := range []byte(t.Origin) {
			if c <= ' ' {
				continue
			}
			if next := strings.IndexByte(source[at:within.End], c); next >= 0 {
				if at += next + 1; start < 0 {
					start = at - 1
				}
			}
		}
		if start < 0 {
			start = at
		}
		places[t] = dsl.Span{Start: start, End: at}
	}
	return places
}

func (r *yamlReader) value(node ast.Node) Value {
	if r.size++; node == nil || r.size > r.maxSize {
		return Value{}
	}
	span := r.places[node.GetToken()]
	switch node := node.(type) {
	case *ast.MappingNode:
		return r.mapping(node.Values)
	case *ast.MappingValueNode:
		return r.mapping([]*ast.MappingValueNode{node})
	case *ast.SequenceNode:
		return r.list(node)
	case *ast.MappingKeyNode:
		return r.value(node.Value)
	case *ast.LiteralNode:
		return r.value(node.Value)
	case *ast.AnchorNode:
		before := r.size
		value := r.value(node.Value)
		r.anchors[node.Name.GetToken().Value] = anchored{value, r.size - before}
		return value
	case *ast.AliasNode:
		anchor := r.anchors[node.Value.GetToken().Value]
		r.size += anchor.size
		return anchor.value
	case *ast.NullNode:
		return Value{Span: dsl.Span{Start: span.End, End: span.End}}
	}
	t := node.GetToken()
	if (t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType) && span.End-span.Start >= 2 {
		span = dsl.Span{Start: span.Start + 1, End: span.End - 1}
	}
	r.size += len(t.Value)
	return scalar(span, t.Value)
}

func (r *yamlReader) mapping(pairs []*ast.MappingValueNode) Value {
	mapping := Value{Pairs: []Pair{}}
	var merged []Pair
	for i, pair := range pairs {
		key, value := r.value(pair.Key), r.value(pair.Value)
		if value.Span == (dsl.Span{}) {
			value.Span = dsl.Span{Start: key.Span.End, End: key.Span.End}
		}
		if i == 0 {
			mapping.Span.Start = key.Span.Start
		}
		mapping.Span.End = max(mapping.Span.End, key.Span.End, value.Span.End)
		if !pair.Key.IsMergeKey() {
			mapping.Pairs = append(mapping.Pairs, Pair{Part{key.Span, key.Text}, value})
			continue
		}
		for _, other := range append([]Value{value}, value.Items...) {
			merged = append(merged, other.Pairs...)
		}
	}
	for _, pair := range merged {
		if !slices.ContainsFunc(mapping.Pairs, func(own Pair) bool { return own.Key.Text == pair.Key.Text }) {
			mapping.Pairs = append(mapping.Pairs, pair)
		}
	}
	return mapping
}

func (r *yamlReader) list(node *ast.SequenceNode) Value {
	list := Value{Span: r.places[node.Start], Items: []Value{}}
	for _, item := range node.Values {
		value := r.value(item)
		list.Items, list.Span.End = append(list.Items, value), max(list.Span.End, value.Span.End)
	}
	list.Span.End = max(list.Span.End, r.places[node.End].End)
	// To YAML, a link without quotes is a list in a list.
	if written := r.source[list.Span.Start:list.Span.End]; written != "" && bookLink.FindString(written) == written {
		return scalar(list.Span, written)
	}
	return list
}
