// Package translate turns a book's formulas, and the expressions of its sheets,
// into code of another language. Only numbers, quoted strings, operators and the
// caller's names reach that code, so the book may come from anywhere.
package translate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/rulewright/rulewright/schema"
)

// A Term is a translated piece of a formula. In both languages every number is
// a 64-bit float until the result, as it is in the compiler.
type Term struct {
	Code string
	// Is is TypeDecimal, TypeFlag or TypeWord. On a sheet it is empty where only play will tell.
	Is schema.Type
	// compound says that the code needs brackets to be an operand.
	compound bool
}

func (t Term) operand() string {
	if t.compound {
		return "(" + t.Code + ")"
	}
	return t.Code
}

// TermType is what a formula works with where a field has that type.
func TermType(t schema.Type) schema.Type {
	switch t {
	case schema.TypeNumber, schema.TypeDecimal:
		return schema.TypeDecimal
	case schema.TypeFlag:
		return t
	}
	return schema.TypeWord
}

// A Language spells the pieces of a formula.
type Language interface {
	Constant(value any) string
	// Function spells an operator or a built-in as a function, or returns "" for
	// an operator that can stand between its operands.
	Function(name string) string
	Operator(name string) string
	Choice(condition, yes, no Term) Term
	Call(formula int, arguments []string) string
	Column(number int) string
}

// A Translator turns a book's formulas into one language.
type Translator struct {
	Language
	Book       *schema.Book
	Columns    []Column // those that the formulas read
	parameters map[string]Term
	sheet      *SheetExpression // is nil in a formula
	err        error
}

// Translate returns a formula's expression with the check of its result, given the code of each parameter.
func (t *Translator) Translate(formula *schema.Formula, names []string) (string, error) {
	tree, err := parser.Parse(formula.Expression)
	var result Term
	if t.err = err; err == nil {
		t.parameters = map[string]Term{}
		for i, parameter := range formula.Parameters {
			t.parameters[parameter.Name] = Term{Code: names[i], Is: TermType(parameter.Type)}
		}
		result = t.typed(tree.Node, TermType(formula.Result))
	}
	if t.err != nil {
		return "", fmt.Errorf("the formula %s cannot become a function: %w", formula.Name, t.err)
	}
	if check := resultCheck[formula.Result]; check != "" {
		return check + "(" + result.Code + ")", nil
	}
	return result.Code, nil
}

const tooMuch = "is more than can be worked out here"

func (t *Translator) fail(node ast.Node, why string) Term {
	t.err = cmp.Or(t.err, fmt.Errorf("%s %s", node, why))
	return Term{}
}

func (t *Translator) typed(node ast.Node, want schema.Type) Term {
	return t.as(want, node, t.term(node))
}

// as refuses a formula's term of another type, and converts a sheet's.
func (t *Translator) as(want schema.Type, node ast.Node, got Term) Term {
	switch {
	case got.Is == want:
		return got
	case t.sheet != nil:
		return Term{Code: conversions[want] + "(" + got.Code + ")", Is: want}
	}
	nouns := map[schema.Type]string{schema.TypeDecimal: "a number", schema.TypeFlag: "true or false", schema.TypeWord: "a word"}
	return t.fail(node, "is not "+nouns[want])
}

func (t *Translator) term(node ast.Node) Term {
	if t.sheet != nil {
		if term, differs := t.sheetTerm(node); differs {
			return term
		}
	}
	switch n := node.(type) {
	case *ast.IntegerNode:
		return t.number(float64(n.Value))
	case *ast.FloatNode:
		return t.number(n.Value)
	case *ast.BoolNode:
		return Term{Code: t.Constant(n.Value), Is: schema.TypeFlag}
	case *ast.StringNode:
		return Term{Code: t.Constant(n.Value), Is: schema.TypeWord}
	case *ast.IdentifierNode:
		if parameter, ok := t.parameters[n.Value]; ok {
			return parameter
		}
	case *ast.UnaryNode:
		if n.Operator == "not" || n.Operator == "!" {
			return Term{Code: "!" + t.typed(n.Node, schema.TypeFlag).operand(), Is: schema.TypeFlag, compound: true}
		}
		return Term{Code: n.Operator + t.typed(n.Node, schema.TypeDecimal).operand(), Is: schema.TypeDecimal, compound: true}
	case *ast.BinaryNode:
		return t.binary(n)
	case *ast.ConditionalNode:
		yes, no := t.term(n.Exp1), t.term(n.Exp2)
		if t.sheet != nil && yes.Is != no.Is {
			yes.Is, no.Is = "", ""
		}
		return t.Choice(t.typed(n.Cond, schema.TypeFlag), yes, t.as(yes.Is, n.Exp2, no))
	case *ast.MemberNode:
		return t.cell(n)
	case *ast.BuiltinNode:
		return t.called(n, n.Name, n.Arguments)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return t.called(n, callee.Value, n.Arguments)
		}
	}
	return t.fail(node, tooMuch)
}

func (t *Translator) number(value float64) Term {
	code := t.Constant(value)
	// Go would work out constants exactly, and 0.1 + 0.2 would be 0.3 there alone.
	if rounded := t.Function("number"); rounded != "" && (value != math.Trunc(value) || value > 1<<32) {
		code = rounded + "(" + code + ")"
	}
	return Term{Code: code, Is: schema.TypeDecimal}
}

func (t *Translator) binary(n *ast.BinaryNode) Term {
	op := cmp.Or(map[string]string{"and": "&&", "or": "||", "^": "**"}[n.Operator], n.Operator)
	takes, gives := schema.TypeDecimal, schema.TypeFlag
	left := t.term(n.Left)
	switch op {
	case "+", "-", "*", "/", "%", "**":
		gives = schema.TypeDecimal
	case "<", "<=", ">", ">=":
	case "==", "!=":
		if left.Is == schema.TypeFlag {
			takes = left.Is
		}
	case "&&", "||":
		takes = schema.TypeFlag
	default:
		return t.fail(n, tooMuch)
	}
	left = t.as(takes, n.Left, left)
	right := t.typed(n.Right, takes)
	if function := t.Function(op); function != "" {
		return Term{Code: function + "(" + left.Code + ", " + right.Code + ")", Is: gives}
	}
	return Term{Code: left.operand() + " " + t.Operator(op) + " " + right.operand(), Is: gives, compound: true}
}

func (t *Translator) called(node ast.Node, name string, arguments []ast.Node) Term {
	codes := make([]string, len(arguments))
	if i := slices.IndexFunc(t.Book.Formulas, func(f schema.Formula) bool { return f.Name == name }); i >= 0 {
		formula := &t.Book.Formulas[i]
		if len(arguments) != len(formula.Parameters) {
			return t.fail(node, "has the wrong number of arguments")
		}
		for j, argument := range arguments {
			codes[j] = t.typed(argument, TermType(formula.Parameters[j].Type)).Code
			if _, plain := argument.(*ast.IntegerNode); !plain && formula.Parameters[j].Type == schema.TypeNumber {
				codes[j] = resultCheck[schema.TypeNumber] + "(" + codes[j] + ")"
			}
		}
		return Term{Code: t.Call(i, codes), Is: TermType(formula.Result)}
	}
	one := slices.Contains([]string{"floor", "ceil", "round", "abs"}, name) && len(arguments) == 1
	several := (name == "min" || name == "max") && len(arguments) > 0
	if !one && !several {
		return t.fail(node, tooMuch)
	}
	for i, argument := range arguments {
		codes[i] = t.typed(argument, schema.TypeDecimal).Code
	}
	return Term{Code: t.Function(name) + "(" + strings.Join(codes, ", ") + ")", Is: schema.TypeDecimal}
}

// resultCheck names the function of each runtime that a result passes through.
var resultCheck = map[schema.Type]string{schema.TypeNumber: "whole", schema.TypeDecimal: "finite"}
