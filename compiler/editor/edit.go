package editor

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/dsl"
)

// text reads one of the book's own files.
func (b *Book) text(file string) (*dsl.Source, error) {
	if chapter := b.chapters[file]; chapter != nil {
		return chapter.Source, nil
	}
	data, err := fs.ReadFile(b.folder, file)
	if err != nil {
		return nil, err
	}
	text, err := dsl.Decode(data)
	return dsl.NewSource(file, text), err
}

// Apply returns the texts that some edits give, by file, as [Overlay] takes them.
func (b *Book) Apply(edits []Edit) (map[string]string, error) {
	texts := map[string]string{}
	fromTheEnd := func(a, b Edit) int { return b.Range.Start.compare(a.Range.Start) }
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), fromTheEnd) {
		text, known := texts[edit.File]
		if !known {
			source, err := b.text(edit.File)
			if err != nil {
				return nil, err
			}
			text = source.Text
		}
		texts[edit.File] = text[:offsetOf(text, edit.Range.Start)] + edit.Text + text[offsetOf(text, edit.Range.End):]
	}
	return texts, nil
}

// edited returns the book as it would be after some edits.
func (b *Book) edited(edits []Edit) (*Book, error) {
	texts, err := b.Apply(edits)
	if err != nil {
		return nil, err
	}
	return Open(Overlay(b.folder, texts), b.opts)
}

// Format returns the edits that [compiler.Format] would make to a file, one for each line that changes.
func (b *Book) Format(file string) (edits []Edit, err error) {
	changed, _, err := compiler.Format(b.folder, b.opts)
	if err != nil || changed[file] == nil || b.chapters[file] == nil {
		return nil, err
	}
	tidy, err := dsl.Decode(changed[file])
	before, after := strings.Split(b.chapters[file].Source.Text, "\n"), strings.Split(tidy, "\n")
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] {
			edits = append(edits, Edit{Place{File: file, Range: Range{Position{i, 0}, Position{i, utf16Length(before[i])}}}, after[i]})
		}
	}
	return edits, err
}
