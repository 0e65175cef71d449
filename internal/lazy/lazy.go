// Package lazy compiles a regular expression when it is first used. The program
// has hundreds, and a run needs few of them.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// A Pattern returns its expression, and has those methods of it that are in use.
type Pattern func() *regexp.Regexp

// Regexp is [regexp.MustCompile], put off. A test does not put it off, so that a faulty one fails at once.
func Regexp(source string) Pattern {
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
	if testing.Testing() {
		pattern()
	}
	return pattern
}

func (p Pattern) Match(b []byte) bool                          { return p().Match(b) }
func (p Pattern) MatchString(s string) bool                    { return p().MatchString(s) }
func (p Pattern) Find(b []byte) []byte                         { return p().Find(b) }
func (p Pattern) FindIndex(b []byte) []int                     { return p().FindIndex(b) }
func (p Pattern) FindSubmatch(b []byte) [][]byte               { return p().FindSubmatch(b) }
func (p Pattern) FindSubmatchIndex(b []byte) []int             { return p().FindSubmatchIndex(b) }
func (p Pattern) FindString(s string) string                   { return p().FindString(s) }
func (p Pattern) FindStringIndex(s string) []int               { return p().FindStringIndex(s) }
func (p Pattern) FindStringSubmatch(s string) []string         { return p().FindStringSubmatch(s) }
func (p Pattern) FindStringSubmatchIndex(s string) []int       { return p().FindStringSubmatchIndex(s) }
func (p Pattern) FindAll(b []byte, n int) [][]byte             { return p().FindAll(b, n) }
func (p Pattern) FindAllIndex(b []byte, n int) [][]int         { return p().FindAllIndex(b, n) }
func (p Pattern) FindAllSubmatchIndex(b []byte, n int) [][]int { return p().FindAllSubmatchIndex(b, n) }
func (p Pattern) FindAllString(s string, n int) []string       { return p().FindAllString(s, n) }
func (p Pattern) FindAllStringIndex(s string, n int) [][]int   { return p().FindAllStringIndex(s, n) }
func (p Pattern) FindAllStringSubmatch(s string, n int) [][]string {
	return p().FindAllStringSubmatch(s, n)
}
func (p Pattern) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return p().FindAllStringSubmatchIndex(s, n)
}
func (p Pattern) ReplaceAll(b, with []byte) []byte { return p().ReplaceAll(b, with) }
func (p Pattern) ReplaceAllFunc(b []byte, with func([]byte) []byte) []byte {
	return p().ReplaceAllFunc(b, with)
}
func (p Pattern) ReplaceAllString(s, with string) string { return p().ReplaceAllString(s, with) }
func (p Pattern) ReplaceAllStringFunc(s string, with func(string) string) string {
	return p().ReplaceAllStringFunc(s, with)
}
func (p Pattern) Split(s string, n int) []string { return p().Split(s, n) }
