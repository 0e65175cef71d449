package compiler_test

import (
	"fmt"
	"log"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/schema"
)

func ExampleGame_ParseLine() {
	game, err := compiler.OpenGame("heartlands", content.Open)
	if err != nil {
		log.Fatal(err)
	}
	head, _ := game.ParseLine("technique", "Kiln · Mastery · 7")
	fmt.Println(head.Name, head.Fields["band"], head.Fields["cost"])

	stats, _ := game.ParseLine("technique", "Action · Naer · instant")
	fmt.Println(stats.Fields["activation"].(schema.Phrase).Value)
	fmt.Println(stats.Diagnostics[0].Column, stats.Diagnostics[0].Message, "-", stats.Diagnostics[0].Hint)
	// Output:
	// Kiln Mastery 7
	// Action
	// 10 there is no range "Naer" - did you mean "Near"?
}
