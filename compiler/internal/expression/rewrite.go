package expression

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// The names that rewriting brings in cannot be typed in an expression.
const scopeName = "·scope"

// A rewriter routes variables, members, comparisons and calls through the
// scope, which is what gives them a rulebook's meaning.
type rewriter struct {
	local map[string]bool
}

func call(function string, arguments ...ast.Node) *ast.CallNode {
	return &ast.CallNode{
		Callee:    &ast.IdentifierNode{Value: "·" + function},
		Arguments: append([]ast.Node{&ast.IdentifierNode{Value: scopeName}}, arguments...),
	}
}

func literal(text string) ast.Node { return &ast.StringNode{Value: text} }

// called returns the function that a rewritten node calls, or "".
func called(node ast.Node) string {
	if call, ok := node.(*ast.CallNode); ok {
		if callee, ok := call.Callee.(*ast.IdentifierNode); ok {
			return strings.TrimPrefix(callee.Value, "·")
		}
	}
	return ""
}

// whole keeps a variable or a member from making a phrase stand for its word.
func whole(node ast.Node) ast.Node {
	if function, ok := strings.CutPrefix(called(node), "plain "); ok {
		return call(function, node.(*ast.CallNode).Arguments[1:]...)
	}
	return node
}

// Visit meets a node after its children, and the middle of a < b < c twice.
func (r *rewriter) Visit(at *ast.Node) {
	switch node := (*at).(type) {
	case *ast.IdentifierNode:
		if !r.local[node.Value] && !strings.HasPrefix(node.Value, "·") {
			ast.Patch(at, call("plain variable", literal(node.Value)))
		}
	case *ast.MemberNode:
		ast.Patch(at, call("plain member", whole(node.Node), node.Property, &ast.BoolNode{Value: node.Optional}))
	case *ast.ChainNode:
		ast.Patch(at, node.Node)
	case *ast.CallNode:
		if callee := whole(node.Callee); called(callee) == "variable" {
			name := callee.(*ast.CallNode).Arguments[1]
			ast.Patch(at, call("call", append([]ast.Node{name}, node.Arguments...)...))
		}
	case *ast.BinaryNode:
		if slices.Contains([]string{"<", "<=", ">", ">="}, node.Operator) {
			node.Left, node.Right = call("compare", node.Left, node.Right), &ast.IntegerNode{}
		} else if node.Operator == "==" || node.Operator == "!=" {
			node.Left, node.Right = call("equal", node.Left, node.Right), &ast.BoolNode{Value: true}
		} else if slices.Contains([]string{"in", "contains", "startsWith", "endsWith"}, node.Operator) {
			node.Left, node.Right = call("straight", node.Left), call("straight", node.Right)
		} else if node.Operator == "%" {
			ast.Patch(at, call("remainder", node.Left, node.Right))
		} else if node.Operator == "+" || node.Operator == ".." {
			ast.Patch(at, call("spend", node))
		}
	case *ast.PredicateNode:
		node.Node = call("spend", node.Node)
	case *ast.BuiltinNode:
		ast.Patch(at, call("spend", node))
	}
}
