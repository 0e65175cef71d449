package dialect

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/markdown"
)

// Each piece of syntax has a file, whose init function registers it for one of these steps. A chapter goes through
// them in this order. Within a step, the lower priority is tried first.
var (
	hiders      steps[func(d *Document, at int) (end int)]
	passes      steps[func(d *Document)]
	lineReaders steps[func(d *Document, line dsl.Span) bool]
	boxParsers  []util.PrioritizedValue
	// inlineParsers are for chapters, and styleParsers for names and labels too.
	inlineParsers, styleParsers []util.PrioritizedValue
)

type steps[Read any] []step[Read]

type step[Read any] struct {
	// triggers has the bytes that its syntax can start with. If it is empty, any will do.
	triggers string
	priority int
	read     Read
}

func (s *steps[Read]) add(triggers string, priority int, read Read) {
	at := sort.Search(len(*s), func(i int) bool { return (*s)[i].priority > priority })
	*s = slices.Insert(*s, at, step[Read]{triggers, priority, read})
}

func (s step[Read]) startsWith(c byte) bool {
	return s.triggers == "" || strings.IndexByte(s.triggers, c) >= 0
}

// registerHider adds syntax that takes text out, such as a comment. One scan from the top finds all of them, so that
// the marks of one mean nothing within another. hide returns where the scan goes on, or 0 if its syntax is not there.
func registerHider(trigger string, priority int, hide func(d *Document, at int) (end int)) {
	hiders.add(trigger, priority, hide)
}

// registerPass adds a step that reads or rewrites the whole buffer, once the hiders are done.
func registerPass(priority int, pass func(d *Document)) { passes.add("", priority, pass) }

// registerLine adds a mark that takes a line. read reports whether the line was that mark.
func registerLine(triggers string, priority int, read func(d *Document, line dsl.Span) bool) {
	lineReaders.add(triggers, priority, read)
}

// registerBox adds a sort of box. starts reads its first line, or returns nil. The priority is among goldmark's own.
func registerBox(triggers string, priority int, starts func(d *Document, line dsl.Span) *callout) {
	boxParsers = append(boxParsers, util.Prioritized(calloutParser{triggers, starts}, priority))
}

// registerInline adds a mark within a line. The priority is among goldmark's own.
func registerInline(triggers string, priority int, parse func(d *Document, at cursor) ast.Node) {
	inlineParsers = append(inlineParsers, util.Prioritized(inline{triggers, parse}, priority))
}

// registerStyle is [registerInline] for a mark that [Plain] takes out of a name too.
func registerStyle(triggers string, priority int, parse func(d *Document, at cursor) ast.Node) {
	styleParsers = append(styleParsers, util.Prioritized(inline{triggers, parse}, priority))
}

var (
	chapterParser = sync.OnceValue(func() parser.Parser {
		return markdown.NewParser(markdown.Blocks|markdown.Tables|markdown.Links|markdown.AutoLinks,
			parser.WithInlineParsers(slices.Concat(inlineParsers, styleParsers)...), parser.WithBlockParsers(boxParsers...), withinLimits)
	})
	// blockParser finds blocks and code spans, and nothing else within a line.
	blockParser = sync.OnceValue(func() parser.Parser {
		return markdown.NewParser(markdown.Blocks|markdown.Tables, parser.WithBlockParsers(boxParsers...), withinLimits)
	})
	nameParser = sync.OnceValue(func() parser.Parser {
		return markdown.NewParser(markdown.Links|markdown.Emphasis, parser.WithInlineParsers(styleParsers...))
	})
)

// eachLine calls read with each line that is not empty, without its indentation and the marks of quotations.
func (d *Document) eachLine(read func(line dsl.Span)) {
	at := 0
	for line := range bytes.Lines(d.buffer) {
		words := bytes.TrimLeft(line, " \t>")
		start := at + len(line) - len(words)
		at += len(line)
		if words = bytes.TrimRight(words, " \t\n"); len(words) > 0 {
			read(dsl.Span{Start: start, End: start + len(words)})
		}
	}
}

func (d *Document) readLines() {
	d.eachLine(func(line dsl.Span) {
		for _, reader := range lineReaders {
			if reader.startsWith(d.buffer[line.Start]) && reader.read(d, line) {
				return
			}
		}
	})
}
