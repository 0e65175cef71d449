package expression

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm/runtime"

	"github.com/rulewright/rulewright/schema"
)

// runtimeFunctions are those that the rewriter calls.
var runtimeFunctions = []expr.Option{
	function("straight", func(_ *Scope, args []any) (any, error) { return straight(args[0]), nil }),
	function("equal", func(_ *Scope, args []any) (any, error) { return same(args[0], args[1]), nil }),
	function("variable", (*Scope).variable),
	function("member", (*Scope).member),
	function("plain variable", plainly((*Scope).variable)),
	function("plain member", plainly((*Scope).member)),
	function("call", (*Scope).call),
	function("compare", (*Scope).compare),
	function("remainder", func(_ *Scope, args []any) (any, error) {
		return math.Mod(runtime.ToFloat64(args[0]), runtime.ToFloat64(args[1])), nil
	}),
	function("spend", func(s *Scope, args []any) (any, error) {
		size := 0
		switch value := args[0].(type) {
		case string:
			size = len(value) / 16
		case []any:
			size = len(value)
		case []int:
			size = len(value)
		}
		return args[0], s.spend(1 + size/16)
	}),
}

func function(name string, body func(*Scope, []any) (any, error)) expr.Option {
	return expr.Function("·"+name, func(args ...any) (any, error) { return body(args[0].(*Scope), args[1:]) })
}

// plainly lets a phrase that a function gives stand for its word.
func plainly(body func(*Scope, []any) (any, error)) func(*Scope, []any) (any, error) {
	return func(s *Scope, args []any) (any, error) {
		value, err := body(s, args)
		return plainValue(value), err
	}
}

// observe passes a value on, and notes whether it is missing.
func (s *Scope) observe(value any, broken bool) (any, error) {
	if broken {
		return nil, ErrBroken
	}
	if parts, ok := value.([]schema.Part); ok {
		return records(parts), nil
	}
	s.sawNil = s.sawNil || value == nil
	return value, nil
}

func (s *Scope) variable(args []any) (any, error) {
	name := args[0].(string)
	if value, ok := s.extra[name]; ok {
		return s.observe(value, false)
	}
	value, broken := s.record.Get(name)
	if value == nil {
		s.lack.Fields = append(s.lack.Fields, name)
	}
	return s.observe(value, broken)
}

func (s *Scope) member(args []any) (any, error) {
	switch owner := args[0].(type) {
	case nil:
		if optional := args[2].(bool); optional {
			s.lack.Table = nil
			return nil, nil
		}
		s.sawNil = true
		return nil, ErrAbsent
	case *Table:
		if args[1] != nil {
			if row := owner.row(args[1]); row != nil {
				return row, nil
			}
			s.lack.Table, s.lack.Row = owner, Print(args[1])
		}
		return s.observe(nil, false)
	case Record:
		return s.observe(owner.Get(Print(args[1])))
	case schema.Phrase:
		if args[1] == "amount" && owner.Amount == nil {
			s.lack.Amount = owner.Text
		}
		return s.observe(phraseDetail(owner, Print(args[1])), false)
	case schema.Roll:
		return s.observe(RollDetails(owner)[Print(args[1])], false)
	}
	return s.observe(runtime.Fetch(args[0], args[1]), false)
}

func (s *Scope) call(args []any) (any, error) {
	name := Print(args[0])
	if formula := s.library.Formulas[name]; formula != nil {
		value, err := s.Call(formula, args[1:])
		s.sawNil = s.sawNil || value == nil && err == nil
		return value, err
	}
	switch subject := Print(args[1]); name {
	case "table":
		if table := s.library.Tables[subject]; table != nil {
			return table, nil
		}
		return nil, fmt.Errorf("there is no table %q", subject)
	case "words":
		return s.library.words(subject), nil
	case "low":
		low, _ := bounds(subject)
		return s.observe(low, false)
	default:
		_, high := bounds(subject)
		return s.observe(high, false)
	}
}

func (s *Scope) compare(args []any) (any, error) {
	x, isNumber := Number(args[0])
	if y, ok := Number(args[1]); ok && isNumber {
		return cmp.Compare(x, y), nil
	}
	a, isText := args[0].(string)
	if b, ok := args[1].(string); ok && isText {
		for _, vocabulary := range s.library.Vocabularies {
			if i, j := slices.Index(vocabulary.Words, a), slices.Index(vocabulary.Words, b); i >= 0 && j >= 0 {
				return cmp.Compare(i, j), nil
			}
		}
		s.sawNil = true // words with no order between them are as good as absent
	}
	return nil, fmt.Errorf("%s and %s have no order", Print(args[0]), Print(args[1]))
}
