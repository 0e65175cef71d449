package translate

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A SheetExpression is an expression of a character sheet, as JavaScript.
//
// It differs from a formula in that its values have no types until the sheet is played, and may be missing.
// So its code reads and compares them through "scope", which the theme's sheet/scope.js makes.
type SheetExpression struct {
	Code string
	// Members has the names that follow a dot, and Tables the tables that it reads.
	Members, Tables []string
}

// Sheet translates an expression of a sheet, or says what a page could not work out.
func Sheet(expression string) (*SheetExpression, error) {
	tree, err := parser.Parse(expression)
	if err != nil {
		return nil, err
	}
	t := Translator{Language: JavaScript{}, Book: &schema.Book{}, sheet: &SheetExpression{}}
	t.sheet.Code = t.term(tree.Node).Code
	return t.sheet, t.err
}

var (
	scopeOperators = strings.Fields("< <= > >= == != ?? in contains")
	// These are written like formulas, but need the whole book.
	bookFunctions = strings.Fields("words low high")
	// conversions has the function that gives a sheet's value each type.
	conversions = map[schema.Type]string{schema.TypeDecimal: "Number", schema.TypeFlag: "Boolean"}
)

// sheetTerm translates the pieces in which a sheet differs from a formula, and reports whether this is one.
func (t *Translator) sheetTerm(node ast.Node) (Term, bool) {
	switch n := node.(type) {
	case *ast.NilNode:
		return Term{Code: "undefined"}, true
	case *ast.ArrayNode:
		return Term{Code: "[" + t.codes(n.Nodes...) + "]"}, true
	case *ast.IdentifierNode, *ast.MemberNode:
		return Term{Code: "scope.at(" + t.path(n) + ")"}, true
	case *ast.BinaryNode:
		if slices.Contains(scopeOperators, n.Operator) {
			return Term{Code: "scope[" + literal(n.Operator) + "](" + t.codes(n.Left, n.Right) + ")"}, true
		}
	case *ast.CallNode:
		name := n.Callee.String()
		if _, named := n.Callee.(*ast.IdentifierNode); named && name != "table" && !slices.Contains(bookFunctions, name) {
			return Term{Code: "scope.call(" + literal(name) + ", [" + t.codes(n.Arguments...) + "])"}, true
		}
	}
	return Term{}, false
}

// path spells where a value starts and each key that leads to it: it.cost is scope.variables, "it", "cost".
func (t *Translator) path(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return "scope.variables, " + literal(n.Value)
	case *ast.MemberNode:
		if name, ok := n.Property.(*ast.StringNode); ok {
			t.sheet.Members = append(t.sheet.Members, name.Value)
		}
		return t.path(n.Node) + ", " + t.codes(n.Property)
	}
	if name := tableName(node); name != nil {
		t.sheet.Tables = append(t.sheet.Tables, name.Value)
		return "scope.tables, " + literal(name.Value)
	}
	return t.codes(node)
}

func (t *Translator) codes(nodes ...ast.Node) string {
	return strings.Join(lists.Map(nodes, func(node ast.Node) string { return t.term(node).Code }), ", ")
}
