// Package check holds a book to its system: it works out derived values, finds
// missing ones, runs the rules and applies waivers.
package check

import (
	"errors"
	"fmt"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
)

// A runner evaluates expressions, and reports each faulty one once.
type runner struct {
	scope    *expression.Scope
	language *system.Language
	problems *report.List
	faulty   map[*system.Expression]bool
	// lenient is for tables, whose cells have no declared types: a rule about
	// numbers does not apply to a row that says "varies".
	lenient bool
	// absent says that the last expression gave nothing, and misfit that it met a
	// cell of the wrong type. Neither has been reported.
	absent, misfit bool
}

func newRunner(game *system.System, problems *report.List) *runner {
	return &runner{scope: game.Library.NewScope(), language: game.Language, problems: problems, faulty: map[*system.Expression]bool{}}
}

// run gives nil where an expression does not apply, and says if that is
// because of a mistake which has been reported.
func (r *runner) run(e *system.Expression, subject expression.Record, extra expression.Row) (value any, broken bool) {
	if r.absent, r.misfit = false, false; e == nil || r.faulty[e] {
		return nil, true
	}
	value, err := r.scope.Run(e.Program, subject, extra)
	r.absent = value == nil && (err == nil || errors.Is(err, expression.ErrAbsent))
	r.misfit = r.lenient && !r.absent && err != nil && !errors.Is(err, expression.ErrCostly) && !errors.Is(err, expression.ErrBroken)
	if r.lenient && !errors.Is(err, expression.ErrCostly) {
		return value, false
	}
	if err != nil && !errors.Is(err, expression.ErrAbsent) && !errors.Is(err, expression.ErrBroken) {
		r.fail(e, subject, err)
	}
	return value, err != nil && !errors.Is(err, expression.ErrAbsent)
}

func (r *runner) fail(e *system.Expression, subject expression.Record, err error) {
	r.faulty[e] = true
	e.Fail(r.problems, expression.Print(subject), err)
}

// holds evaluates a condition. One that does not apply is not known.
func (r *runner) holds(e *system.Expression, subject expression.Record, extra expression.Row) (holds, known bool) {
	value, _ := r.run(e, subject, extra)
	holds, known = value.(bool)
	if value != nil && !known {
		r.fail(e, subject, fmt.Errorf("it gives %s, not true or false", expression.Print(value)))
	}
	return holds, known
}
