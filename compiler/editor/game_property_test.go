package editor_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/schema"
)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// A name is refused for what it is, and never for a mistake that it would put into the file.
func TestAnyRunOfChangesLeavesAGameThatLoads(t *testing.T) {
	names := []string{
		"in", "Not", "1st", "it", "Name", "Table", "Größe", "魔法", "🔥", "a\"b\\c'", "x\n[[kind]]", "# y", "Oil", "Tier", "A", "\x00z", "\xffq",
		"life dice", "Other", "expected", strings.Repeat("é", 60), strings.Repeat("魔", 60), "<b>", "a|b", "$1",
	}
	types := []schema.Type{"text", "prose", "number", "decimal", "flag", "word", "phrase", "reference", "roll"}
	for seed := range uint64(20) {
		random, book := rand.New(rand.NewPCG(seed, 0)), openFolder(fenFolder())
		for range 8 {
			kinds := must(book.Game()).Kinds
			c := change{Action: editor.AddKind, Title: pick(random, names...), Plural: pick(random, "", "", pick(random, names...))}
			if len(kinds) > 0 {
				kind := pick(random, kinds...)
				c.Kind, c.Field = kind.Name, pick(random, append(kind.Fields, editor.Field{})...).Name
				c.Action = pick(random, editor.AddKind, editor.RenameKind, editor.DropKind, editor.AddField, editor.DropField,
					editor.ChangeField, editor.ChangeField, editor.ChangeField)
				c.Holds = &editor.Holding{
					Type: pick(random, types...), List: random.IntN(4) == 0, Kind: pick(random, kinds...).Name, Unit: pick(random, names...),
					Words: []string{"First", "Second", "Guide", pick(random, names...)}, Required: random.IntN(4) == 0,
				}
			}
			done, err := book.ChangeGame(c)
			if err == nil {
				book = done.Book
			} else if strings.Contains(err.Error(), "mistake") {
				t.Errorf("seed %d: %+v %+v: %v", seed, c, c.Holds, err)
			}
		}
		if _, err := book.Game(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}
