package report

import (
	"errors"
	"fmt"
)

// An Advised error knows its own remedy, as a limit that was passed does. Whoever reports it asks [HintFor].
type Advised struct{ Fact, Hint string }

func (a Advised) Error() string { return a.Fact }

// Errorf returns an error with its remedy.
func Errorf(hint, format string, args ...any) Advised {
	return Advised{fmt.Sprintf(format, args...), hint}
}

// HintFor returns an error's own remedy, or else the usual one.
func HintFor(err error, usual string) string {
	if advised, ok := errors.AsType[Advised](err); ok {
		return advised.Hint
	}
	return usual
}
