package translate

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/rulewright/rulewright/schema"
)

// A Column is one column of a table, as formulas read it.
type Column struct {
	Table *schema.Table
	Field *schema.Field
}

func (c Column) String() string { return "the table " + c.Table.ID + " has no " + c.Field.Name }

// Cells yields each key with its cell. A key's first row counts, and an absent
// cell is left out.
func (c Column) Cells(yield func(key, value any) bool) {
	seen := map[string]bool{}
	for _, record := range c.Table.Records {
		key, value := record[c.Table.Fields[0].Name], record[c.Field.Name]
		if key == nil || seen[literal(key)] {
			continue
		}
		if seen[literal(key)] = true; value != nil && !yield(key, value) {
			return
		}
	}
}

// cell translates table('NAME')[key].column.
func (t *Translator) cell(n *ast.MemberNode) Term {
	row, _ := n.Node.(*ast.MemberNode)
	heading, _ := n.Property.(*ast.StringNode)
	if row == nil || heading == nil {
		return t.fail(n, "is no cell of a table")
	}
	table := t.table(row.Node)
	if table == nil {
		return t.fail(row.Node, "is no table of the system")
	}
	at := slices.IndexFunc(table.Fields, func(f schema.Field) bool {
		return f.Name == heading.Value && !f.List && f.Type != schema.TypeRoll
	})
	if at < 0 {
		return t.fail(n, "is no cell of a table")
	}
	c := Column{table, &table.Fields[at]}
	if !slices.Contains(t.Columns, c) {
		t.Columns = append(t.Columns, c)
	}
	key := t.typed(row.Property, TermType(table.Fields[0].Type))
	return Term{Code: t.Column(slices.Index(t.Columns, c)+1) + "(" + key.Code + ")", Is: TermType(c.Field.Type)}
}

// tableName returns the NAME of table('NAME'), or nil.
func tableName(node ast.Node) *ast.StringNode {
	call, _ := node.(*ast.CallNode)
	if call == nil || call.Callee.String() != "table" || len(call.Arguments) != 1 {
		return nil
	}
	name, _ := call.Arguments[0].(*ast.StringNode)
	return name
}

func (t *Translator) table(node ast.Node) *schema.Table {
	name := tableName(node)
	for i := range t.Book.Tables {
		if table := &t.Book.Tables[i]; name != nil && table.ID == name.Value && len(table.Fields) > 0 {
			return table
		}
	}
	return nil
}
