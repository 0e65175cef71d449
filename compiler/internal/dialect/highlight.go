package dialect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

func init() { registerStyle("=", 450, (*Document).highlight) }

// highlight reads ==words==. The signs in "Luck==Fate" compare, so a highlight cannot start within a word, and can end
// within one only if it starts with that word, as in "==re==roll".
func (d *Document) highlight(at cursor) ast.Node {
	if !strings.HasPrefix(at.rest, "==") || strings.HasSuffix(d.Text[:at.start], "=") {
		return nil
	}
	before, length, after := d.flanks(at.start)
	if d.highlights++; length != 2 || d.highlights > maxHighlights {
		return nil
	}
	inWord := func(r rune) bool { return r < utf8.RuneSelf && util.IsAlphaNumeric(byte(r)) }
	run := &delimiter{endsOneWordOnly: inWord(after)}
	return d.pushDelimiter(at, run, length, !unicode.IsSpace(after) && !inWord(before), !unicode.IsSpace(before))
}
