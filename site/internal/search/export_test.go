package search

// The browser has its own copies of these, which the tests compare.
var (
	StemOf      = stemOf
	FoldedWords = foldedWords
)
