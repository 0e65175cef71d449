package dsl

import "strings"

// Grammar returns the whole language in EBNF, as its parsers have it. docs/grammar.md says what each token is.
func Grammar() string {
	rules := []string{lineParser.parser().String(), labelsParser.parser().String(), phraseParser().String(), rollParser().String()}
	return strings.ReplaceAll(strings.Join(rules, "\n\n"), "Syntax", "") + "\n"
}
