package compiler

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Game is a system by itself, for reading lines that stand in no book. It is safe for concurrent use.
type Game struct{ system *system.System }

// OpenGame opens the game of a book or a system. Open is as in [Options]: content.Open knows the bundled ones.
func OpenGame(name string, open func(from, ref string) (fs.FS, string, error)) (*Game, error) {
	game, err := openSystem(name, Options{Open: open})
	if err != nil {
		return nil, err
	}
	return &Game{game}, nil
}

// A ParsedLine is what a head or a stat line gives.
type ParsedLine struct {
	// Name is there for a head.
	Name string
	// Fields has the values as a [schema.Entry] does. Nothing is derived, and no rule is checked.
	Fields map[string]any
	// Diagnostics count their columns within the line.
	Diagnostics []dsl.Diagnostic
}

// ParseLine reads a head, such as "Kiln · Mastery · 7", or a stat line, such as
// "Action · Far · instant", as that of an entry of a kind. An error means that the game has no such kind.
func (g *Game) ParseLine(kind, line string) (ParsedLine, error) {
	found := g.system.Kind(kind)
	if found == nil {
		names := lists.Map(g.system.Kinds, func(kind *system.Kind) string { return kind.Name })
		return ParsedLine{}, fmt.Errorf("there is no kind %q: the game has %s", kind, strings.Join(names, ", "))
	}
	entry := outline.ReadLine(g.system, found, line)
	return ParsedLine{Name: entry.Name, Fields: entry.Fields, Diagnostics: entry.Problems.Sorted()}, nil
}
