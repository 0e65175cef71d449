package dialect

import "github.com/rulewright/rulewright/internal/lazy"

// A line of GM Binder's contents starts with the number of a page, which a rulebook does not have.
func init() { registerPass(900, (*Document).dropPageNumbers) }

var pageNumber = lazy.Regexp(`\[(<span>[\d ]+</span>)<span>[^\n]*\]\(#`)

func (d *Document) dropPageNumbers() {
	if !d.brew.is {
		return
	}
	for _, match := range pageNumber.FindAllSubmatchIndex(d.buffer, -1) {
		if d.isLive(match[0]) {
			d.erase(group(match, 1, 0), "")
		}
	}
}
