package compiler_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

func TestAKindsHeadingRightUnderTheTitleIsKept(t *testing.T) {
	const manuscript = "The Salt Road\n\nBackgrounds\n\nSalt Carter\n\nSkills: Athletics; Survival\n\nYou know every well.\n\n" +
		"Lamp Keeper\n\nSkills: Insight; Perception\n\nYou kept a light for ships.\n"
	options := compiler.ImportOptions{Name: "a.txt", System: "heartlands", Open: content.Open}
	imported, err := compiler.Import(strings.NewReader(manuscript), options)
	if err != nil {
		t.Fatal(err)
	}
	chapters := ""
	for _, path := range slices.Sorted(maps.Keys(imported.Files)) {
		chapters += string(imported.Files[path]) + "\n"
	}
	if found := heartlandsBook(t, "system", "", chapters).Book.Entries["background"]; len(found) != 2 {
		t.Errorf("%d backgrounds are found in\n%s", len(found), chapters)
	}
}
