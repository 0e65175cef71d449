package emit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/schema"
)

func TestSharedWordsShareANumber(t *testing.T) {
	for lists, want := range map[string]string{
		"a b c; z a b c":   "[[2 3 4] [1 2 3 4]]",
		"a c; A b C d":     "[[1 3] [1 2 3 4]]",
		"a b; z; z a":      "[[2 3] [1] [1 2]]",
		"a b; b a":         "[[1 2] [2 3]]",
		"a b; b c; c a; x": "[[1 2] [2 3] [3 4] [5]]",
	} {
		var vocabularies []schema.Vocabulary
		for list := range strings.SplitSeq(lists, ";") {
			var vocabulary schema.Vocabulary
			for word := range strings.FieldsSeq(list) {
				vocabulary.Words = append(vocabulary.Words, schema.Word{Name: word})
			}
			vocabularies = append(vocabularies, vocabulary)
		}
		if got := fmt.Sprint(placeWords(vocabularies)); got != want {
			t.Errorf("%s are numbered %s, not %s", lists, got, want)
		}
	}
}
