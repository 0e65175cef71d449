package fold

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/letters"
)

// Elided has the words of French, Italian and Catalan that lose their vowel before another: the l of "l'arc".
var Elided = strings.Fields(`c d j l m n s t qu jusqu lorsqu puisqu quoiqu un all dall dell nell sull coll quest quell nessun ciascun
	senz tutt`)

// isElision reports whether an apostrophe parts two words, as in "dell'arco", and is not within one, as in "all's" and "Kel'Arin".
func isElision(word, rest string) bool {
	sign := letters.First(rest)
	if sign != '\'' && sign != '’' {
		return false
	}
	next := unicode.ToLower(letters.First(rest[len(string(sign)):]))
	return strings.ContainsRune("aeiouyhàáâäæèéêëìíîïòóôöœùúûü", next) && slices.Contains(Elided, strings.ToLower(word))
}
