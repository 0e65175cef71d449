package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A group is a stretch of an entry's text that holds the parts of one field.
type group struct {
	field *system.Field
	// head is its heading, which is empty if the field needs none. Level is 0 unless it is a true heading.
	head   dsl.Span
	level  int
	blocks []dialect.Block
	end    int
}

// A claim takes a stretch of an entry's text for a part, or for a group's
// opening words. One with nowhere to put it drops a heading or a name.
type claim struct {
	span dsl.Span
	into *[]Piece
}

// readParts takes the named parts out of the entry's text: a creature's
// traits and actions. What is no part stays.
func (e *Entry) readParts(lines []*record.Line) {
	if e.Rows != nil || len(e.Body) == 0 || !e.Kind.HasParts() {
		return
	}
	chapter := e.Body[0].Chapter
	var claims []claim
	parts, intros := map[*system.Field][]*Entry{}, map[*system.Field]*[]Piece{}
	for _, g := range e.groups(chapter, lines) {
		found, taken := e.divide(g, chapter)
		if found == nil {
			continue
		}
		claims = append(claims, claim{span: g.head})
		if intro := e.introOf(g.field); intro != nil && intros[intro] == nil {
			intros[intro] = &[]Piece{}
			claims = append(claims, claim{dsl.Span{Start: g.head.End, End: taken[0].span.Start}, intros[intro]})
		}
		parts[g.field], claims = append(parts[g.field], found...), append(claims, taken...)
	}
	if claims == nil {
		return
	}
	e.Body = share(e.Body, claims)
	for _, field := range e.Kind.All {
		if parts[field] != nil {
			e.setParts(field, parts[field], chapter)
		} else if intro := intros[field]; intro != nil && len(*intro) > 0 {
			first := (*intro)[0]
			e.Fields[field.Name], e.Origins[field.Name] = dialect.Plain(first.Text()), Origin{Piece: first, Items: *intro}
		}
	}
}

// introOf returns the field that takes the words before a group's first part, or nil.
func (e *Entry) introOf(parts *system.Field) *system.Field {
	return lists.Find(e.Kind.All, func(field *system.Field) bool {
		return field.In == parts && field.Type == schema.TypeProse && !field.Finds() && !e.Has(field.Name)
	})
}

func (e *Entry) setParts(field *system.Field, parts []*Entry, chapter *Chapter) {
	values := make([]schema.Part, len(parts))
	for i, part := range parts {
		part.find()
		for _, inner := range part.Kind.All {
			if inner.Type == schema.TypeFlag && part.Fields[inner.Name] == nil {
				part.Fields[inner.Name] = false
			}
		}
		values[i], e.Problems = schema.Part{Name: part.Name, Fields: part.Fields}, append(e.Problems, part.Problems...)
	}
	e.Fields[field.Name] = values
	e.Origins[field.Name] = Origin{Piece: Piece{Chapter: chapter, Span: parts[0].At.Span}, Parts: parts, By: "its text"}
}

// groups divides the entry's text at the headings of its fields of parts.
func (e *Entry) groups(chapter *Chapter, lines []*record.Line) (groups []*group) {
	// Parts that need no heading follow the entry's first value, since a description may come before it.
	start := len(chapter.Text)
	for _, field := range e.Kind.All {
		if origin := e.Origins[field.Name]; origin.Chapter == chapter && origin.Span.Start > e.At.Span.Start && !field.Finds() {
			start = min(start, origin.Span.Start)
		}
	}
	if start == len(chapter.Text) {
		start = e.Body[0].Span.Start
	}
	var open *group
	if i := slices.IndexFunc(e.Kind.All, func(field *system.Field) bool { return field.HeadingOptional }); i >= 0 {
		open = &group{field: e.Kind.All[i], head: dsl.Span{Start: start, End: start}}
		groups = append(groups, open)
	}
	for _, piece := range e.Body {
		for _, line := range startingIn(lines, piece.Span, func(line *record.Line) int { return line.Span.Start }) {
			block := line.Block
			next := e.groupAt(chapter, block)
			if open != nil && block.Span.Start < open.head.End && next == nil {
				continue
			}
			if next != nil || open != nil && block.Kind == dialect.BlockHeading && block.Level <= open.level {
				if open != nil {
					open.end = block.Span.Start
				}
				if open = next; next != nil {
					groups = append(groups, next)
				}
			} else if open != nil {
				open.blocks = append(open.blocks, block)
			}
		}
	}
	if open != nil {
		open.end = e.Body[len(e.Body)-1].Span.End
	}
	endAtStrangeHeadings(groups)
	return groups
}

// endAtStrangeHeadings ends each group that has no true heading at the first
// heading within it, unless the other groups name their parts at that level.
func endAtStrangeHeadings(groups []*group) {
	named := 0
	for _, g := range groups {
		if g.level > 0 && named == 0 && len(g.blocks) > 0 && g.blocks[0].Kind == dialect.BlockHeading {
			named = g.blocks[0].Level
		}
	}
	for _, g := range groups {
		strange := slices.IndexFunc(g.blocks, func(b dialect.Block) bool { return b.Kind == dialect.BlockHeading && b.Level != named })
		if g.level == 0 && strange >= 0 {
			g.blocks, g.end = g.blocks[:strange], g.blocks[strange].Span.Start
		}
	}
}

// groupAt starts a group at a heading, or a line by itself, that names a field of parts.
func (e *Entry) groupAt(chapter *Chapter, block dialect.Block) *group {
	const longest = 80
	if block.Kind != dialect.BlockHeading && (block.Kind != dialect.BlockLine || block.Content.End-block.Content.Start > longest) {
		return nil
	}
	title := chapter.Part(block.Content)
	field, near := e.Kind.PartsUnder(title.Text)
	_, bold := chapter.Bold(block.Content)
	plain := block.Kind == dialect.BlockLine && !bold
	if field == nil || plain && (near || block.Continues && strings.HasSuffix(title.Text, ".")) {
		return nil
	}
	if near {
		e.Problems.Add(report.MisspeltLabel, chapter.Place(title.Span), "there is no heading %s, so this is read as %s",
			report.Quote(title.Text), report.Quote(field.Label)).Correct(title.Text, field.Label, field.Labels)
	}
	return &group{field: field, level: block.Level, head: dsl.Span{Start: block.Span.Start, End: record.HeadingEnd(chapter.Document, block)}}
}

// divide makes a part of each name in a group, with the text up to the next.
func (e *Entry) divide(g *group, chapter *Chapter) (parts []*Entry, claims []claim) {
	names := make([]*record.RunIn, len(g.blocks))
	for i, block := range g.blocks {
		if block.Kind == dialect.BlockLine || block.Kind == dialect.BlockHeading {
			names[i] = record.ReadRunIn(chapter.Document, block)
		}
	}
	first := record.FirstName(names, g.head.End > g.head.Start)
	if first < 0 {
		return nil, nil
	}
	reading := false
	stop := func(at int) {
		if reading {
			claims[len(claims)-1].span.End, reading = at, false
		}
	}
	for i := first; i < len(g.blocks); i++ {
		block, name := g.blocks[i], names[i]
		if i == first || name != nil && name.IsSetLike(names[first]) {
			stop(block.Span.Start)
			part := &Entry{
				Entry: schema.Entry{Name: name.Name.Text, Text: name.Reopen, Fields: map[string]any{}},
				Kind:  g.field.Parts, At: chapter.Place(name.Name.Span), Origins: map[string]Origin{},
			}
			parts, reading = append(parts, part), true
			claims = append(claims, claim{span: dsl.Span{Start: block.Span.Start, End: name.Text}}, claim{dsl.Span{Start: name.Text}, &part.Body})
		} else if block.Kind == dialect.BlockHeading && !names[first].IsHeading() {
			stop(block.Span.Start)
			break
		} else if !block.Continues && e.endsPart(chapter, g.blocks[i-1], block) {
			stop(block.Span.Start)
		}
	}
	stop(g.end)
	return parts, claims
}

var (
	ruleLine   = lazy.Regexp(`(?m)^[> ]*(?:[-*_] *){3,}$`)
	boldPhrase = lazy.Regexp(`^([^*_]{0,200})(?:\*\*|__)([^*_:]{3,60})(?:\*\*|__)(:?)`)
)

// endsPart reports whether a paragraph is no longer a part's. It is not if it follows a rule or the end
// of a quotation. Nor is it if it has the entry's name in bold, since it then describes the whole entry.
func (e *Entry) endsPart(chapter *Chapter, before, block dialect.Block) bool {
	quoted := func(b dialect.Block) bool {
		return strings.HasPrefix(strings.TrimLeft(chapter.Slice(b.Span), " "), ">")
	}
	if ruleLine.MatchString(chapter.Text[before.Span.End:max(before.Span.End, block.Span.Start)]) || quoted(before) && !quoted(block) {
		return true
	}
	bold := boldPhrase.FindStringSubmatch(chapter.Slice(block.Content))
	if bold == nil || bold[3] != "" || block.Item {
		return false
	}
	stem := []rune(spelling.Fold(bold[2]))
	return strings.Contains(spelling.Fold(e.Name), string(stem[:max(2, len(stem)-3)]))
}

// share hands the claimed stretches of a text, which are in order, to their owners, and returns the rest.
func share(body []Piece, claims []claim) (rest []Piece) {
	for _, piece := range body {
		give := func(into *[]Piece, start, end int) {
			if stretch := trimmed(Piece{Chapter: piece.Chapter, Span: dsl.Span{Start: start, End: end}}); into != nil && stretch.Text() != "" {
				*into = append(*into, stretch)
			}
		}
		at := piece.Span.Start
		for len(claims) > 0 && claims[0].span.Start < piece.Span.End {
			start := max(at, claims[0].span.Start)
			end := max(start, min(piece.Span.End, claims[0].span.End))
			give(&rest, at, start)
			give(claims[0].into, start, end)
			if at = end; claims[0].span.End > piece.Span.End {
				break
			}
			claims = claims[1:]
		}
		give(&rest, at, piece.Span.End)
	}
	return rest
}

// trimmed leaves out the last lines of a piece if they only part it from the next: blank lines and rules.
func trimmed(piece Piece) Piece {
	for text := piece.Text(); text != ""; text = piece.Text() {
		line := strings.LastIndexByte(text, '\n') + 1
		if strings.Trim(text[line:], " \t>-*_") != "" {
			break
		}
		piece.Span.End = piece.Span.Start + max(line-1, 0)
	}
	return piece
}
