package query

// A Mistake says what is wrong with a query, in words for whoever typed it.
type Mistake struct {
	Problem, Hint string
	// Meant, if there, is what Typed was probably meant to be.
	Typed, Meant string
}

func nearMiss(problem, typed, meant string) Mistake {
	return Mistake{Problem: problem, Hint: "did you mean " + meant + "?", Typed: typed, Meant: meant}
}

func (m Mistake) Error() string {
	if m.Hint == "" {
		return m.Problem
	}
	return m.Problem + ": " + m.Hint
}
