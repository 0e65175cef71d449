package dialect

import (
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerBox("!?", 640, (*Document).notice) }

var noticeStart = lazy.Regexp(`^[!?]> +`)

// notice reads docsify's box of one paragraph, which starts with "!>" or "?>".
func (d *Document) notice(line dsl.Span) *callout {
	mark := noticeStart.FindString(d.Slice(line))
	if mark == "" {
		return nil
	}
	return &callout{
		sort: map[byte]string{'!': "important", '?': "tip"}[mark[0]], textStart: line.Start + len(mark),
		continues: func(text.Reader, parser.Context) bool { return false },
	}
}
