package expression

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/schema"
)

// The cost of expressions is counted in steps, not time, so that a book
// builds or fails alike on every machine.
const (
	startingSteps = 1_000_000
	stepsPerRun   = 500
	maxDepth      = 500
)

var (
	// ErrAbsent says that the expression needs a value that is not there.
	ErrAbsent = errors.New("a value is absent")
	// ErrBroken says that it reads a value whose mistake is reported elsewhere.
	ErrBroken = errors.New("a value has a mistake in it")
	// ErrCostly says that the scope has spent its budget.
	ErrCostly = errors.New("it passes the limit of a million steps, and 500 more for each entry")
)

// A Scope runs programs, one at a time, on one budget of steps.
type Scope struct {
	library  *Library
	env      map[string]any
	machines []*vm.VM // one for each depth of formula
	depth    int
	steps    int
	record   Record
	extra    Row
	sawNil   bool
	lack     Lack
}

// A Lack is what an expression asked for and did not get.
type Lack struct {
	// Fields are the variables that had no value.
	Fields []string
	// Table, if there, has no such Row.
	Table *Table
	Row   string
	// Amount is the text of a phrase that has none.
	Amount string
}

// Lack tells of the last run, and holds until the next.
func (s *Scope) Lack() Lack { return s.lack }

// NewScope returns a scope with a full budget.
func (l *Library) NewScope() *Scope {
	scope := &Scope{library: l, steps: startingSteps}
	scope.env = map[string]any{scopeName: scope}
	return scope
}

// Run evaluates a program. Its variables are those of extra, then those of record.
func (s *Scope) Run(program *Program, record Record, extra Row) (any, error) {
	s.steps += stepsPerRun
	s.sawNil, s.lack = false, Lack{Fields: s.lack.Fields[:0]}
	value, err := s.run(program, record, extra)
	switch {
	case err == nil:
		return value, nil
	case errors.Is(err, ErrBroken):
		return nil, ErrBroken
	case errors.Is(err, ErrCostly), strings.Contains(err.Error(), "memory budget exceeded"): // expr's own limit, on the size of lists
		return nil, ErrCostly
	case s.sawNil:
		return nil, ErrAbsent
	}
	if advised, ok := errors.AsType[report.Advised](err); ok {
		return nil, advised
	} else if placed, ok := errors.AsType[*file.Error](err); ok {
		return nil, errors.New(placed.Message)
	}
	return nil, err
}

func (s *Scope) run(program *Program, record Record, extra Row) (any, error) {
	if s.depth == len(s.machines) {
		s.machines = append(s.machines, &vm.VM{})
	}
	outerRecord, outerExtra := s.record, s.extra
	s.record, s.extra = record, extra
	s.depth++
	value, err := s.machines[s.depth-1].Run(program.code, s.env)
	s.depth--
	s.record, s.extra = outerRecord, outerExtra
	return value, err
}

func (s *Scope) spend(steps int) error {
	if s.steps -= steps; s.steps < 0 {
		return ErrCostly
	}
	return nil
}

// Call works a formula out. It gives nil if any argument is nil.
func (s *Scope) Call(formula *Formula, arguments []any) (any, error) {
	switch {
	case formula.Program == nil:
		return nil, ErrBroken
	case slices.ContainsFunc(arguments, func(argument any) bool { return argument == nil }):
		return nil, nil
	case s.depth > maxDepth:
		return nil, report.Errorf("give the formula a case in which it does not call itself, and reach that sooner",
			"%s calls itself more than the limit of %d times in a row", formula.Name, maxDepth)
	}
	if err := s.spend(1); err != nil {
		return nil, err
	}
	given := make(Row, len(arguments))
	for i, parameter := range formula.Parameters {
		value, err := s.library.convert(arguments[i], parameter.Type, parameter.Vocabulary)
		if err != nil {
			return nil, fmt.Errorf("the %s of %s is given %w", parameter.Name, formula.Name, err)
		}
		if whole, ok := value.(int); ok {
			value = float64(whole) // as in the translations, where it cannot overflow
		}
		given[parameter.Name] = value
	}
	outerNil := s.sawNil
	s.sawNil = false
	value, err := s.run(formula.Program, given, nil)
	absent := s.sawNil
	s.sawNil = outerNil || absent
	if absent && (err != nil || value == nil) {
		return nil, nil //nolint:nilerr // a table has no such number, so the value is absent
	}
	if err != nil {
		if placed, ok := errors.AsType[*file.Error](err); ok && placed.Prev != nil {
			return nil, placed.Prev
		}
		return nil, err
	}
	if value, err = s.library.convert(value, formula.Result, ""); err != nil {
		return nil, fmt.Errorf("%s gives %w", formula.Name, err)
	}
	return value, nil
}

// convert gives a value the Go type that stands for t.
func (l *Library) convert(value any, t schema.Type, vocabulary string) (any, error) {
	amount, isNumber := Number(value)
	_, isFlag := value.(bool)
	text, isText := value.(string)
	switch {
	case t == schema.TypeNumber && isNumber && amount == math.Trunc(amount) && math.Abs(amount) < 1e15:
		return int(amount), nil
	case t == schema.TypeNumber:
		return nil, fmt.Errorf("%s, which is not a whole number", Print(value))
	case t == schema.TypeDecimal && isNumber:
		return amount, nil
	case t == schema.TypeFlag && isFlag, t == schema.TypeWord && isText && slices.Contains(l.words(vocabulary), text):
		return value, nil
	case t == schema.TypeWord:
		return nil, fmt.Errorf("%s, which is no word of %s", Print(value), vocabulary)
	}
	return nil, fmt.Errorf("%s, which is not %s", Print(value), sortOfType(t))
}
