package load

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A mark is what a note's front matter says of who may read it.
type mark struct {
	// hiddenBy is the line that keeps it from everyone, or "".
	hiddenBy string
	// published says that the note opts in, and secret that it is for the game master.
	published, secret bool
}

func markOf(doc *dialect.Document) (m mark) {
	pairs := doc.FrontMatter.Pairs
	if pairs == nil {
		pairs = slippedPairs(doc.Source.Text)
	}
	for _, pair := range pairs {
		key, yes, no := strings.ToLower(pair.Key.Text), tool.IsTrue(pair.Value), tool.IsFalse(pair.Value)
		// Jekyll's pages are published unless they say otherwise, so its "published: true" is no opting in.
		optsIn := slices.Contains([]string{"publish", "dg-publish", "share"}, key)
		if no && (optsIn || key == "published") {
			m.hiddenBy = key + ": false"
		} else if yes && (key == "draft" || key == "private") {
			m.hiddenBy = key + ": true"
		}
		m.published, m.secret = m.published || yes && optsIn, m.secret || yes && key == "secret"
	}
	return m
}

var (
	// slippedMatter is the start of front matter that cannot be read as such, as when it is never closed.
	// It may follow a comment, have blank lines, be Hugo's JSON, or be labelled lines with no fence.
	slippedMatter = lazy.Regexp(`\A(?:\s|%%(?:%?[^%])*%%|<!--(?:-?[^-])*-->)*` +
		`((?:(?:---|\+\+\+|\{).*\n(?:.+\n)*)?(?:[ \t]*\n|[ \t{]*"?[\w-]+"? *[:=].*(?:\n|\z))*)`)
	slippedFlag = lazy.Regexp(`(?i)^[ \t{]*"?([\w-]+)"? *[:=] *["']?(true|false)["']?[ \t]*(?:[}#]|$)`)
)

// slippedPairs returns the flags that start a note outside any front matter. No slip may publish a note.
func slippedPairs(text string) (pairs []dialect.Pair) {
	start := slippedMatter.FindStringSubmatch(text)[1]
	for item := range strings.FieldsFuncSeq(start, func(r rune) bool { return r == '\n' || r == ',' }) {
		if match := slippedFlag.FindStringSubmatch(item); match != nil {
			pairs = append(pairs, dialect.Pair{Key: dialect.Part{Text: match[1]}, Value: dialect.Value{Text: match[2]}})
		}
	}
	return pairs
}
