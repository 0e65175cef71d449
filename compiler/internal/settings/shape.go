package settings

import "github.com/rulewright/rulewright/internal/lists"

//go:generate go test -run TestSchemas -update

// A Shape is a sort of block, and the keys that it may have. The JSON Schemas
// in docs/ are made from the shapes, so an editor knows each key that is read.
type Shape struct {
	// What stands for such a block in a message.
	What string
	keys []key
}

type key struct {
	name  string
	holds holding
	// meaning is shown to the writer.
	meaning string
}

// A holding says what a key's value is. Where it is a list, one value alone will do.
type holding struct {
	// jsonType is empty where any value will do.
	jsonType string
	words    []string
	// One of these is there for a list, for pairs and for a block.
	items, values *holding
	block         *Shape
	// orText says that a text may stand in place of the block.
	orText bool
}

var (
	aText    = holding{jsonType: "string"}
	aFlag    = holding{jsonType: "boolean"}
	anything = holding{}
	texts    = listOf(aText)
)

func oneOf(words ...string) holding { return holding{words: words} }
func listOf(item holding) holding   { return holding{items: &item} }
func pairsOf(value holding) holding { return holding{values: &value} }
func blocksOf(shape *Shape) holding { return listOf(holding{block: shape}) }

// Fit reports each key that a shape does not have, as [Block.Allow] does.
func (b *Block) Fit(shape *Shape) {
	b.Allow(shape.What, lists.Map(shape.keys, func(k key) string { return k.name })...)
}
