package expression

import (
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

// A Mention is a place where an expression names a variable, a member or a kind.
type Mention struct {
	Name string
	// Start is a byte of the expression.
	Start int
	// Of has the names that lead to a member: "it" for it.band, and "group" for all(group, .band). It is empty for a variable.
	Of []string
	// IsKind says that it is a text which an entry's kind is compared with.
	IsKind bool
}

// Mentions returns none for an expression that cannot be read.
func Mentions(source string) []Mention {
	tree, err := parser.Parse(source)
	if err != nil {
		return nil
	}
	m := mentioner{source: source, local: map[string]ast.Node{}, lists: map[ast.Node]ast.Node{}, callees: map[ast.Node]bool{}}
	ast.Walk(&tree.Node, visitor(m.declare))
	ast.Walk(&tree.Node, visitor(m.visit))
	return m.found
}

type mentioner struct {
	source string
	// local has the value of each "let", and lists the list that each # goes through.
	local   map[string]ast.Node
	lists   map[ast.Node]ast.Node
	callees map[ast.Node]bool
	found   []Mention
}

func (m *mentioner) declare(node ast.Node) {
	switch node := node.(type) {
	case *ast.VariableDeclaratorNode:
		m.local[node.Name] = node.Value
	case *ast.CallNode:
		m.callees[node.Callee] = true
	case *ast.BuiltinNode:
		for i := 1; i < len(node.Arguments); i++ {
			_, isLoop := node.Arguments[i].(*ast.PredicateNode)
			ast.Walk(&node.Arguments[i], visitor(func(inner ast.Node) {
				if _, isItem := inner.(*ast.PointerNode); isLoop && isItem && m.lists[inner] == nil { // inner loops come first
					m.lists[inner] = node.Arguments[0]
				}
			}))
		}
	}
}

func (m *mentioner) add(node ast.Node, mention Mention) {
	mention.Start = byteOffset(m.source, node.Location().From)
	if inner := strings.Index(m.source[mention.Start:], mention.Name); inner >= 0 { // past a quotation mark
		mention.Start += inner
		m.found = append(m.found, mention)
	}
}

func (m *mentioner) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.IdentifierNode:
		if !m.callees[node] && m.local[node.Value] == nil {
			m.add(node, Mention{Name: node.Value})
		}
	case *ast.MemberNode:
		if property, named := node.Property.(*ast.StringNode); named && m.path(node.Node) != nil {
			m.add(property, Mention{Name: property.Value, Of: m.path(node.Node)})
		}
	case *ast.BinaryNode:
		if path := m.path(node.Left); path != nil && path[len(path)-1] == "kind" {
			ast.Walk(&node.Right, visitor(func(inner ast.Node) {
				if text, isText := inner.(*ast.StringNode); isText {
					m.add(text, Mention{Name: text.Value, IsKind: true})
				}
			}))
		}
	}
}

// path returns the names that lead from a variable to a value, or to the items of a list. It is nil for what starts at no variable.
func (m *mentioner) path(node ast.Node) []string {
	switch node := node.(type) {
	case *ast.IdentifierNode:
		value := m.local[node.Value]
		if value == nil {
			return []string{node.Value}
		}
		delete(m.local, node.Value) // so that "let a = a" ends
		defer func() { m.local[node.Value] = value }()
		return m.path(value)
	case *ast.MemberNode:
		path := m.path(node.Node)
		if property, named := node.Property.(*ast.StringNode); named && path != nil {
			return append(path, property.Value)
		}
		return path
	case *ast.ChainNode:
		return m.path(node.Node)
	case *ast.PointerNode:
		return m.path(m.lists[node])
	case *ast.BinaryNode: // such as a ?? []
		return m.path(node.Left)
	case *ast.BuiltinNode:
		if len(node.Arguments) > 0 {
			return m.path(node.Arguments[0])
		}
	}
	return nil
}
