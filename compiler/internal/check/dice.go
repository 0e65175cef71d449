package check

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/schema"
)

func readDieTable(table schema.Table, language *system.Language) *dice.Table {
	return dice.ReadTable(append([][]string{table.Columns}, table.Rows...), language.Reading, language.Rolls)
}

// dieTables reports gaps and overlaps. A chapter may cut a long table in pieces, each of which goes on where the last stopped.
func dieTables(tables []*outline.Table, language *system.Language) {
	read := make([]*dice.Table, len(tables)+2) // with none before the first, and none after the last
	for i, table := range tables {
		read[i+1] = readDieTable(table.Table, language)
	}
	for i, table := range tables {
		before, die, after := read[i], read[i+1], read[i+2]
		if die == nil {
			continue
		}
		continues := i > 0 && tables[i-1].Chapter == table.Chapter && before.LeadsTo(die)
		isContinued := i+1 < len(tables) && tables[i+1].Chapter == table.Chapter && die.LeadsTo(after)
		faults := slices.DeleteFunc(die.Faults(), func(fault dice.Fault) bool {
			return fault.To < die.Least && continues || fault.From > die.Most && isContinued
		})
		reportFaults(faults, table.ID, &table.Problems, func(row, column int) report.Place {
			return table.Chapter.Place(table.Cells[row][column])
		})
	}
}

// reportFaults takes the place of a cell, whose rows are counted with the head.
func reportFaults(faults []dice.Fault, id string, found *report.List, place func(row, column int) report.Place) {
	for _, fault := range faults {
		totals, rows := strconv.Itoa(fault.From), "no row"
		if fault.To == dice.Open {
			totals += " or more"
		} else if fault.To > fault.From {
			totals += fmt.Sprintf(" to %d", fault.To)
		}
		if fault.Overlap {
			rows = "two rows"
		}
		at := place(fault.At.Row, fault.At.Column)
		found.Add(report.DieTable, at, "this table has %s for a roll of %s on %s", rows, totals, fault.Dice).
			Advise("correct the numbers or the die, or waive it in book.toml, with entry = %q and rule = %q", id, report.DieTable.Name)
	}
}
