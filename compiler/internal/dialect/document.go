// Package dialect reads the Markdown of other tools, and gives plain blocks with their spans, without what is private.
package dialect

import (
	"cmp"
	"net/url"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/markdown"
)

// A Document is the syntax of one chapter. Each list is in source order.
type Document struct {
	Source *dsl.Source
	// Text is the source's text with comments and other tools' marks blanked out,
	// so that the same spans hold for both.
	Text   string
	Blocks []Block
	Marks  []Mark
	// Prose has the runs of ordinary words: those outside links, code, headings
	// and the heads of tables.
	Prose       []dsl.Span
	Diagnostics []dsl.Diagnostic
	// FrontMatter is a mapping, if the file starts with settings. Its Span is their lines.
	FrontMatter Value
	Anchors     []Anchor
	Cards       []Card
	// SecretsLeftOut counts the secret boxes and elements that were taken out of the text.
	SecretsLeftOut int

	parsing
}

// parsing is what a document needs only while it is being read.
type parsing struct {
	options Options
	buffer  []byte          // what goldmark reads
	refusal *dsl.Diagnostic // of a document that is past a limit
	code    []dsl.Span      // nil until [Document.inCode] needs it
	hidden  []dsl.Span      // to blank out of Text, once goldmark is done
	lenient []dsl.Span      // within which every mark is Lenient
	// cells and highlights count those so far, for their limits.
	cells, highlights int

	hiding
	brew brew
	// folds has the elements of <details> that are closed, and openFolds where the others start.
	folds     []dsl.Span
	openFolds []int
	// looseIDs has the block ids that stand on lines of their own.
	looseIDs []Anchor
	// named is the last block that was given an id, and namedSpan its span.
	named     ast.Node
	namedSpan dsl.Span
	// closings has where each element is closed for the last time.
	closings map[string]int
	// eastAsian says whether starred, the last block with a star, needs East Asian rules of emphasis.
	starred   ast.Node
	eastAsian bool
	// openColonBoxes counts the ::: boxes that are open at the line being read.
	openColonBoxes int
	isMDX          bool
	// fields has Dataview's inline fields, and inlineFootnotes counts the footnotes that stand in place.
	fields          map[string][]Value
	inlineFootnotes int
	// rawSorts has the sorts of mark that have been reported as not understood.
	rawSorts map[string]bool
}

// A BlockKind says what a [Block] is.
type BlockKind int

// The kinds of block.
const (
	BlockHeading    BlockKind = iota + 1 // a heading outside any list or quotation
	BlockLine                            // one line of a paragraph
	BlockTable                           // a table
	BlockCode                            // fenced code
	BlockDefinition                      // front matter, or what a footnote or a reference link refers to
)

// A Block is a piece of a chapter that takes whole lines.
type Block struct {
	Kind BlockKind
	// Span is its lines, and Content what is left of them without the marks of
	// headings, lists and quotations.
	Span, Content dsl.Span
	// Level is a heading's depth. Underlined says that it is a line with dashes
	// under it, which Span leaves out, and which may have been meant as a rule.
	Level      int
	Underlined bool
	// Continues says that a line is not its paragraph's first. Nested says that
	// it is in a list, a quotation or indented code, and Item that it starts a
	// list's item.
	Continues, Nested, Item bool
	// ListDepth counts the lists that it is in.
	ListDepth int
	// Boxed says that it is between the ::: lines of a box, which alone does not make it Nested.
	Boxed bool
	// Rows has a table's cells, its head first. All rows are equally long.
	Rows [][]dsl.Span
	// ID is the anchor that a heading gives itself, as {#id}.
	ID string
	// Record is the mapping in a fence of YAML that describes something. Span is
	// then the whole fence, which its marks show as a card.
	Record *Value
}

// A MarkKind says what a [Mark] is.
type MarkKind int

// The kinds of mark.
const (
	MarkLink      MarkKind = iota + 1 // [[Text]]
	MarkQuote                         // {{Text}}
	MarkImage                         // the address of an image
	MarkAddress                       // the address of a Markdown link
	MarkUse                           // a footnote or reference link, which needs its Definition
	MarkLiteral                       // syntax that the output replaces with Text
	MarkInherited                     // where a card shows the fields that it takes from the stat block called Text
	MarkEmbed                         // ![[Text]]
)

// A Mark is a place within a block that a compiler resolves or rewrites.
type Mark struct {
	Kind       MarkKind
	Span       dsl.Span
	Text       string
	Definition dsl.Span
	// Label is the mark to show for a footnote that stands in place, whose Definition is within its Span.
	Label string
	// Width is that of an embedded image, in pixels, or 0.
	Width int
	// Roll is there for a link that rolls on a table. It may say how many "times", and in which "column".
	Roll url.Values
	// Lenient says that a fault in the mark is at most a warning. It stands in HTML, in YAML, or in a box that is
	// indented or fenced, where plain Markdown has no links and its writer may have meant none.
	Lenient bool
}

// ParseChapter reads a chapter. It always returns a document: one that is past
// a limit has an error and no blocks.
func ParseChapter(source *dsl.Source) *Document { return Options{}.ParseChapter(source) }

// ParseChapter is [ParseChapter] with these options.
func (o Options) ParseChapter(source *dsl.Source) *Document {
	doc := &Document{Source: source, parsing: parsing{options: o}}
	doc.buffer = []byte(source.Text)
	if markdown.IsNotionDatabase(source.File) {
		doc.readDatabase()
	} else if doc.limitLines(); doc.refusal == nil {
		doc.read(doc.frontMatter())
	}
	if doc.refusal != nil {
		return &Document{Source: source, Diagnostics: []dsl.Diagnostic{*doc.refusal}}
	}
	doc.parsing = parsing{}
	return doc
}

// read parses the buffer. The front matter is blanked out there, and goes back into Text.
func (d *Document) read(matter string) {
	d.brew.boxed, d.brew.closers = map[int]bool{}, map[int]bool{}
	d.brew.is = IsBrew(d.Source.Text)
	d.readStyleSheet()
	d.readModules()
	d.eraseHidden()
	for _, pass := range passes {
		pass.read(d)
	}
	d.readLines()
	d.keptSecrets = merged(d.keptSecrets)
	d.Source.SetComments(merged(d.private))
	d.Text = matter + string(d.buffer[len(matter):])
	hideLinkBars(d.buffer)
	root := d.parse(chapterParser(), d.buffer)
	d.blankHidden()
	walker := walker{doc: d, definitions: map[string]dsl.Span{}}
	walker.document(root)
	d.blankHidden()
	slices.SortFunc(d.Prose, compareSpans)
	d.reportLeftovers()
	d.markValues(d.FrontMatter, map[dsl.Span]bool{})

	slices.SortStableFunc(d.Blocks, func(a, b Block) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	slices.SortStableFunc(d.Marks, func(a, b Mark) int { return compareSpans(a.Span, b.Span) })
	slices.SortStableFunc(d.Anchors, func(a, b Anchor) int { return compareSpans(a.Span, b.Span) })
	slices.SortFunc(d.Prose, compareSpans)
	d.markLenient()
	if len(d.Marks) > 0 && d.Marks[len(d.Marks)-1].Span.Start == len(d.Text) {
		d.Text += "\n" // a mark at the very end would otherwise lie outside every span
	}
}

func compareSpans(a, b dsl.Span) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

// within reports whether one of some spans, which are sorted and apart, holds an offset.
func within(spans []dsl.Span, at int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at })
	return i < len(spans) && spans[i].Start <= at
}

func (d *Document) markLenient() {
	for _, span := range d.lenient {
		i := sort.Search(len(d.Marks), func(i int) bool { return d.Marks[i].Span.Start >= span.Start })
		for ; i < len(d.Marks) && d.Marks[i].Span.Start < span.End; i++ {
			d.Marks[i].Lenient = true
		}
	}
}

func (d *Document) parse(with parser.Parser, buffer []byte) ast.Node {
	context := parser.NewContext()
	context.Set(documentKey, d)
	d.cells = 0
	return with.Parse(text.NewReader(buffer), parser.WithContext(context))
}

// Slice returns the text of a span.
func (d *Document) Slice(span dsl.Span) string { return d.Text[span.Start:span.End] }

func (d *Document) report(at dsl.Span, severity dsl.Severity, code, message, hint string) {
	diagnostic := d.Source.Diagnostic(at, severity, code, message)
	diagnostic.Hint = hint
	d.Diagnostics = append(d.Diagnostics, diagnostic)
}

// lines returns the whole lines that a span touches, with the last one's ending.
func (d *Document) lines(span dsl.Span) dsl.Span {
	start := strings.LastIndexByte(d.Text[:span.Start], '\n') + 1
	last := max(span.End-1, span.Start)
	if end := strings.IndexByte(d.Text[last:], '\n'); end >= 0 {
		return dsl.Span{Start: start, End: last + end + 1}
	}
	return dsl.Span{Start: start, End: len(d.Text)}
}

// trim takes white space, invisible characters and any of marks off a span's ends.
func (d *Document) trim(span dsl.Span, marks string) dsl.Span {
	loose := func(r rune) bool { return isBlank(r) || strings.ContainsRune(marks, r) }
	left := strings.TrimLeftFunc(d.Slice(span), loose)
	start := span.End - len(left)
	kept := strings.TrimRightFunc(left, loose)
	if rest := left[len(kept):]; strings.HasSuffix(kept, `\`) && rest != "" && strings.IndexByte(marks, rest[0]) >= 0 {
		kept = left[:len(kept)+1] // an escaped mark is text
	}
	return dsl.Span{Start: start, End: start + len(kept)}
}
