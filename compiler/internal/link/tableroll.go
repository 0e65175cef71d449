package link

import (
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

// writeTableRoll writes a link by which the table that a target names is rolled on. It reports false if there is none.
func (t *text) writeTableRoll(mark dialect.Mark, label string, found target) bool {
	if mark.Roll == nil || t.plain || found.block == (dsl.Span{}) {
		return false
	}
	t.shown.from(found.note.Source)
	for _, table := range found.note.Tables {
		if first := table.Cells[0][0]; first.Start < found.block.Start || first.End > found.block.End {
			continue
		}
		address := "rule:table:" + table.ID
		if len(mark.Roll) > 0 {
			address += "?" + mark.Roll.Encode()
		}
		t.addLink(found.id)
		t.write("[" + Escape(label) + "](" + address + ")")
		return true
	}
	return false
}
