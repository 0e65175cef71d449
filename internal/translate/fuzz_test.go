package translate_test

import (
	"cmp"
	"regexp"
	"strings"
	"testing"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/rulewright/rulewright/internal/translate"
	"github.com/rulewright/rulewright/schema"
)

// harmless matches code that has only numbers, quoted strings, operators and the translator's own names.
var harmless = regexp.MustCompile(`^(?:[-+*/%<>=!&|?:(), \[\]]|\d[\d.]*(?:e[-+]\d+)?|"(?:[^"\\<\n]|\\.)*"|` +
	`\b(?:scope(?:\.(?:at|call|variables|tables))?|undefined|Number|Boolean)\b|` +
	`\b(?:true|false|oil|lit|circle|half|column\d|whole|finite|roundHalfAway|Math\.(?:floor|ceil|abs|min|max))\b)+$`)

// asExpression spells JavaScript as a game does.
var asExpression = strings.NewReplacer("Math.", "", "roundHalfAway", "round", "===", "==", "!==", "!=", "finite(", "(")

// unlikeExpression matches what a game cannot spell: a table as a function, and a whole number past 64 bits.
var unlikeExpression = regexp.MustCompile(`column|\d{19}`)

// FuzzExpressions holds that the JavaScript of a sheet and of a formula is harmless, and that the latter keeps its operands' grouping.
func FuzzExpressions(f *testing.F) {
	f.Add("lit and not (oil >= 2.5) ? -half(oil) : min(1, oil % 3, round(abs(oil - (1 - 2)) / 4))")
	f.Add("table('costs')[lit ? circle : '</script>'].oil ** -2 ^ 1e3")
	f.Add("it.oil ?? nil == - -0x10 || !lit != true")
	oil, circle := schema.Field{Name: "oil", Type: schema.TypeDecimal}, schema.Field{Name: "circle", Type: schema.TypeWord}
	book := &schema.Book{
		Formulas: []schema.Formula{{Name: "half", Parameters: []schema.Field{oil}, Result: schema.TypeDecimal}},
		Tables:   []schema.Table{{ID: "costs", Fields: []schema.Field{circle, oil}}},
	}
	f.Fuzz(func(t *testing.T, expression string) {
		if sheet, err := translate.Sheet(expression); err == nil && !harmless.MatchString(sheet.Code) {
			t.Fatalf("on a sheet, %q becomes %s", expression, sheet.Code)
		}
		translator := translate.Translator{Language: translate.JavaScript{Functions: []string{"half"}}, Book: book}
		code, err := translator.Translate(&schema.Formula{
			Expression: expression, Parameters: []schema.Field{oil, circle, {Name: "lit", Type: schema.TypeFlag}}, Result: schema.TypeDecimal,
		}, []string{"oil", "circle", "lit"})
		if err != nil {
			return
		}
		if !harmless.MatchString(code) {
			t.Fatalf("%q becomes %s", expression, code)
		}
		readable := !unlikeExpression.MatchString(code) && len(code) < 4000
		if readable && treeOf(t, expression) != treeOf(t, asExpression.Replace(code)) {
			t.Errorf("%q becomes %s, which is not %s", expression, code, treeOf(t, expression))
		}
	})
}

// oneSpelling gives each operator and each number one way to be written.
type oneSpelling struct{}

func (oneSpelling) Visit(node *ast.Node) {
	synonyms := map[string]string{"&&": "and", "||": "or", "!": "not", "^": "**"}
	switch n := (*node).(type) {
	case *ast.IntegerNode:
		*node = &ast.FloatNode{Value: float64(n.Value)}
	case *ast.UnaryNode:
		n.Operator = cmp.Or(synonyms[n.Operator], n.Operator)
	case *ast.BinaryNode:
		n.Operator = cmp.Or(synonyms[n.Operator], n.Operator)
	case *ast.ConditionalNode:
		n.Ternary = true
	}
}

func treeOf(t *testing.T, expression string) string {
	tree, err := parser.Parse(expression)
	if err != nil {
		t.Fatalf("%q cannot be read: %v", expression, err)
	}
	ast.Walk(&tree.Node, oneSpelling{})
	return ast.Dump(tree.Node)
}
