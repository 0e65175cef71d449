package search

import "github.com/rulewright/rulewright/internal/fold"

// The browser has its own copies of these, which the tests compare.
var (
	StemOf      = stemOf
	FoldedWords = fold.Words
)
