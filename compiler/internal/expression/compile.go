// Package expression compiles and runs a system's rules and formulas: expr,
// with entries for variables, ordered words, absent values and a bounded cost.
package expression

import (
	"errors"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
)

const (
	maxBytes = 4000
	maxNodes = 2000
)

// A Program is a compiled expression.
type Program struct {
	// Reads has the variables that it mentions.
	Reads []string
	code  *vm.Program
}

// Names says what an expression may mention.
type Names struct {
	Variables []string
	// Members may follow a dot.
	Members []string
	// Words gives the words that a variable is limited to, if it is.
	Words func(variable string) []string
	// Formula limits the expression to what translates to other languages. Its
	// flags are then the variables in Flags, and its result is a flag if FlagResult.
	Formula, FlagResult bool
	Flags               []string
}

// An Error is a mistake in an expression.
type Error struct {
	// TooLong says that it passes a limit, and may have no other fault.
	TooLong bool
	// Start and End are bytes of the expression.
	Start, End int
	Message    string
	// Typed is the unknown name, if that is the mistake, and Candidates the known.
	Typed      string
	Candidates []string
	// Replacement, if there, mends any other mistake.
	Replacement string
}

// Reserved reports whether a formula cannot have a name.
func Reserved(name string) bool {
	_, taken := builtin.Index[name]
	_, err := parser.Parse(name + "(1)")
	return taken || err != nil || slices.Contains(ownFunctions, name)
}

// IsVariable reports whether an expression reads a name as a variable, which it does not "in" or "nil".
func IsVariable(name string) bool {
	tree, err := parser.Parse(name)
	if err != nil {
		return false
	}
	_, is := tree.Node.(*ast.IdentifierNode)
	return is
}

var ownFunctions = []string{"table", "words", "low", "high"}

// Compile checks and compiles an expression.
func (l *Library) Compile(source string, names Names) (*Program, *Error) {
	if len(source) > maxBytes {
		return nil, &Error{Message: "this expression is longer than the limit of 4,000 bytes", TooLong: true}
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, located(source, err)
	}
	survey := survey{library: l, names: names, source: source, local: map[string]bool{}, callees: map[ast.Node]bool{}}
	ast.Walk(&tree.Node, visitor(survey.declare))
	ast.Walk(&tree.Node, visitor(survey.check))
	if survey.mistake == nil && names.Formula {
		survey.formula(tree.Node)
	}
	if survey.mistake != nil {
		return nil, survey.mistake
	}
	options := append([]expr.Option{
		expr.Env(map[string]any{scopeName: (*Scope)(nil)}), expr.Optimize(false), expr.MaxNodes(maxNodes),
		expr.Patch(&rewriter{local: survey.local}),
	}, runtimeFunctions...)
	code, err := expr.Compile(source, options...)
	if err != nil {
		return nil, located(source, err)
	}
	return &Program{Reads: survey.reads, code: code}, nil
}

func located(source string, err error) *Error {
	mistake := &Error{Message: err.Error()}
	if placed, ok := errors.AsType[*file.Error](err); ok {
		mistake.Message = placed.Message
		mistake.Start, mistake.End = byteOffset(source, placed.From), byteOffset(source, placed.To)
	}
	switch rest := source[mistake.Start:]; {
	case strings.Contains(mistake.Message, "maximum allowed nodes"):
		return &Error{Message: "this expression has more names, values and signs than the limit of 2,000", TooLong: true}
	case strings.Contains(mistake.Message, "EOF"):
		mistake.Message = "this expression stops too early"
		words := strings.TrimSpace(source)
		mistake.End = strings.Index(source, words) + len(words)
		mistake.Start = strings.LastIndexAny(source[:mistake.End], " \n") + 1
	case strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "=="):
		mistake.Message, mistake.Replacement = `a comparison is written "==", not "="`, "=="
		mistake.End = mistake.Start + 1
	case strings.HasPrefix(mistake.Message, "unexpected token"):
		mistake.Message = `this expression cannot be read at "` + source[mistake.Start:max(mistake.Start, mistake.End)] + `"`
	default:
		mistake.Message = "this expression cannot be read: " + mistake.Message
	}
	return mistake
}

// byteOffset converts one of expr's offsets, which count characters.
func byteOffset(source string, characters int) int {
	for offset := range source {
		if characters--; characters < 0 {
			return offset
		}
	}
	return len(source)
}

type visitor func(ast.Node)

func (v visitor) Visit(node *ast.Node) { v(*node) }
