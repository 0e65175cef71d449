package typst

import (
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/lazy"
)

// escape makes plain text into markup of one line that may follow a call.
// Quotation marks stay, for Typst to curl as the book's language does.
func escape(text string) string {
	var out strings.Builder
	letters := []rune(breakable(text))
	is := func(at int, class func(rune) bool) bool { return at >= 0 && at < len(letters) && class(letters[at]) }
	for i, r := range letters {
		switch {
		case isBlank(r):
			if !is(i-1, isBlank) {
				out.WriteByte(' ')
			}
			continue
		case strings.ContainsRune("\\#$@<>*_`[]~/=+", r),
			i == 0 && (r == '(' || r == ';'),
			r == '-' && !is(i+1, unicode.IsLetter), // a list, a dash or a minus
			r == '.' && !is(i-1, unicode.IsLetter): // a field, a numbered list or an ellipsis
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// longWord matches what is too long for a narrow column, and has no place where a line could end.
var longWord = lazy.Regexp(`[!-,.0-~]{32,}`)

// breakable puts spaces of no width into words that would run off the page.
func breakable(text string) string {
	return longWord.ReplaceAllStringFunc(text, func(word string) string { return strings.Join(strings.Split(word, ""), "\u200b") })
}

// isBlank takes in every letter that ends a line in Typst, but no space that has a width of its own.
func isBlank(r rune) bool { return r == ' ' || unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }

var stringEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// quote makes plain text into a string of Typst's code.
func quote(text string) string { return `"` + stringEscaper.Replace(text) + `"` }

// array joins values of Typst's code. Its last comma keeps one value an array.
func array(values []string) string {
	if len(values) == 0 {
		return "()"
	}
	return "(" + strings.Join(values, ", ") + ",)"
}
