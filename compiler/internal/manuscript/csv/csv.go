// Package csv reads a sheet that was saved as text, whichever sign parts its cells.
package csv

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

var statedSeparator = lazy.Regexp(`\A"?(?i:sep)=([^"\n\x00\x{fffd}])"?\n`)

// Read reads text whose lines end in "\n".
func Read(text string) (*document.Manuscript, error) {
	var separator rune
	if stated := statedSeparator.FindStringSubmatch(text); stated != nil {
		separator, text = []rune(stated[1])[0], text[len(stated[0])-1:]
	} else {
		separator = likeliestSeparator(text)
	}
	found, sheet := &document.Manuscript{}, document.Sheet{}
	var header []string
	err := records(text, separator, func(line int, record []string) error {
		if header == nil {
			header = record
		}
		if isOwn(header) {
			return found.AddRow(&sheet, line, ownRow(header, record))
		}
		return found.AddRow(&sheet, line, lists.Map(record, document.Plain))
	})
	found.Sheets = []document.Sheet{sheet}
	return found, err
}

// quoted matches a cell in quotation marks, whichever separator is before it.
var quoted = lazy.Regexp(`(?m)(^|[,;\t|]) *"(?:[^"]|"")*(?:"|\z)`)

// likeliestSeparator returns the one that parts most of the first rows, and most alike.
func likeliestSeparator(text string) rune {
	const sample = 64 << 10
	text = quoted.ReplaceAllString(text[:min(len(text), sample)], "$1")
	best, bestScore := ',', []int{0}
	for _, separator := range ",;\t|" {
		rows, all, commonest, widths := 0, 0, 0, map[int]int{}
		for line := range strings.Lines(text) {
			if count := strings.Count(line, string(separator)); count > 0 {
				widths[count]++
				rows, all, commonest = rows+1, all+count, max(commonest, widths[count])
			}
		}
		// One row alone may only have that sign in its text.
		if score := []int{rows, commonest, all}; rows > 1 && slices.Compare(score, bestScore) > 0 {
			best, bestScore = separator, score
		}
	}
	return best
}

// records hands each record to take, with its first line. A quotation mark
// within a cell, as in 5" wide, is text; one that leaves a cell open is an error.
func records(text string, separator rune, take func(line int, record []string) error) error {
	open := func(lazily bool) *csv.Reader {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace, r.LazyQuotes = separator, -1, separator != '\t' && separator != ' ', lazily
		return r
	}
	// The lazy reader gives the cells, and the strict one finds what it would swallow.
	lazy, strict := open(true), open(false)
	for {
		record, err := lazy.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := lazy.FieldPos(0)
		for strict.InputOffset() < lazy.InputOffset() {
			_, err := strict.Read()
			if bad := new(csv.ParseError); errors.Is(err, csv.ErrQuote) && errors.As(err, &bad) && bad.StartLine == line {
				return fmt.Errorf(`line %d: a cell that starts with " does not end with one: close it, and write "" for each " within it`, line)
			}
		}
		if err := take(line, record); err != nil {
			return err
		}
	}
}
