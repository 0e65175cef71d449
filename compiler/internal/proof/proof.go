// Package proof reads each entry beside the others, as an editor would: for a value far beyond its peers', a text that
// is nearly another's, and a name with a typo in it.
//
// The work on an entry's own text is done once, in its [outline.Gist]. What is left here takes a few steps for each entry.
package proof

import (
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
)

// A Book is what was learnt of one book, for those that extend it. It does not change.
type Book struct {
	// Problems has what is wrong with the book's own entries. They are kept here, since an edit to one entry may change another's.
	Problems map[*outline.Entry]report.List

	reporting sync.Mutex
	base      *Book
	index     *link.Index
	copies    copies
	names     func() *names
}

// Check reads a book's own entries. Earlier is the same book before a revision, which changes no name. It and base may be nil.
func Check(base, earlier *Book, index *link.Index) *Book {
	b := &Book{Problems: map[*outline.Entry]report.List{}, base: base, index: index}
	if b.names = sync.OnceValue(func() *names { return namesOf(index.Entries) }); earlier != nil {
		b.names = earlier.names
	}
	var seeking sync.WaitGroup
	seeking.Go(b.reportCopies)
	b.reportOutliers()
	for _, slip := range b.slips() {
		b.reportSlip(slip)
	}
	seeking.Wait()
	return b
}

func (b *Book) report(entry *outline.Entry, code report.Code, at report.Place, format string, args ...any) *report.Problem {
	b.reporting.Lock()
	defer b.reporting.Unlock()
	problems := b.Problems[entry]
	problem := problems.Add(code, at, format, args...)
	b.Problems[entry] = problems
	return problem
}

// layers yields the book and then its bases.
func (b *Book) layers(yield func(*Book) bool) {
	for layer := b; layer != nil && yield(layer); layer = layer.base {
	}
}

func waives(entry *outline.Entry, code report.Code) bool {
	for _, waiver := range entry.Waivers {
		if waiver.Rule == code.Name {
			return true
		}
	}
	return false
}
