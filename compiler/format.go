package compiler

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/textfile"
)

// Format gives the heads and stat lines of a book's own chapters canonical
// separators and spacing. It returns the files that would change, by their
// paths in the folder, each in its own encoding and with its own line endings.
// The diagnostics are those of files that could not be read.
func Format(folder fs.FS, opts Options) (changed map[string][]byte, diagnostics []dsl.Diagnostic, err error) {
	var problems report.List
	opts.Secrets = true
	books, err := openBooks(folder, opts, &problems)
	if err != nil {
		return nil, nil, err
	}
	changed = map[string][]byte{}
	if top := layer.Read(books, opts.Cache.get(), &problems).Top(); top != nil {
		for _, chapter := range top.Chapters {
			if chapter.Text == "" {
				problems = append(problems, chapter.Problems...)
			}
			lines := canonicalLines(chapter)
			if len(lines) == 0 {
				continue
			}
			data, err := top.Book.Read(chapter.Path)
			if err != nil {
				return nil, nil, err
			}
			if changed[chapter.Path], err = textfile.ReplaceLines(data, lines); err != nil {
				return nil, nil, err
			}
		}
	}
	return changed, problems.Sorted(), nil
}

var (
	looseSpace   = lazy.Regexp(`[ \t\x{a0}]{2,}|[\t\x{a0}]`)
	headingMarks = lazy.Regexp(`^ *#+[ \t]+$`)
	anchorNumber = lazy.Regexp(`-\d+$`)
)

// linesToTidy returns the heads and stat lines of a chapter's entries, but for two sorts. Dots would turn a forgiven
// entry's warnings into errors, and the book would stop building. And an entry without dots holds its heading's
// anchor, so dots would renumber a section that has the same title.
func linesToTidy(chapter *outline.Chapter) (lines []outline.Line) {
	numbered := map[string]bool{}
	for _, section := range chapter.Sections {
		if _, anchor, _ := strings.Cut(section.ID, "#"); anchorNumber.MatchString(anchor) {
			numbered[anchorNumber.ReplaceAllString(anchor, "")] = true
		}
	}
	isCounted := func(anchor string) bool {
		return numbered[anchor] || numbered[anchorNumber.ReplaceAllString(anchor, "")]
	}
	for _, section := range chapter.Sections {
		if section.Holds != nil && !section.Holds.Forgiven && !slices.ContainsFunc(section.Anchors, isCounted) {
			lines = append(lines, section.Holds.Lines...)
		}
	}
	return lines
}

// canonicalLines returns the lines that should change, by number.
func canonicalLines(chapter *outline.Chapter) map[int]string {
	changed := map[int]string{}
	for _, line := range linesToTidy(chapter) {
		content := line.Block.Content
		number, whole := chapter.Source.Line(content.Start)
		// A line that is wrapped, has a comment or an empty part is the writer's to arrange.
		if content.End > whole.End || chapter.Slice(content) != chapter.Source.Text[content.Start:content.End] ||
			len(line.Parts) != len(line.Separators)+1 || line.Parts[0].Text == "" {
			continue
		}
		var parts []string
		at := content.Start
		for _, separator := range append(line.Separators, dsl.Span{Start: content.End}) {
			part := chapter.Text[at:separator.Start]
			if closer := line.Closer; closer.Start > at && closer.End <= separator.Start {
				part = strings.TrimRight(chapter.Text[at:closer.Start], " ") + chapter.Text[closer.End:separator.Start]
			}
			if !strings.Contains(part, "`") {
				part = looseSpace.ReplaceAllString(part, " ")
			}
			parts, at = append(parts, strings.TrimFunc(part, isUnseen)), separator.End
		}
		before := chapter.Source.Text[whole.Start:content.Start]
		if headingMarks.MatchString(before) {
			before = strings.TrimRight(before, " \t") + " "
		}
		canonical := before + strings.Join(parts, " · ") + chapter.Source.Text[content.End:whole.End]
		if canonical != chapter.Source.Text[whole.Start:whole.End] && hasParts(canonical, line.Parts) {
			changed[number] = canonical
		}
	}
	return changed
}

func isUnseen(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) }

// hasParts reports whether a line reads as those parts. With dots it may not: the # of
// "## a · #" closes the heading, and the last sign of "a / b /" divides nothing any more.
func hasParts(line string, parts []dialect.Part) bool {
	doc := dialect.ParseChapter(dsl.NewSource("", line))
	same := func(a, b dialect.Part) bool { return slices.Equal(strings.Fields(a.Text), strings.Fields(b.Text)) }
	return len(doc.Blocks) == 1 && slices.EqualFunc(doc.Split(doc.Blocks[0].Content).Parts, parts, same)
}
