package emit

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/schema"
)

// A wordNode is a word in the order that all vocabularies make together.
type wordNode struct {
	// earlier has the word that stands just before it in each vocabulary.
	earlier []*wordNode
	place   int
}

// placeWords numbers the words of each vocabulary from 1, in its order. No two words have one number, and a word that
// vocabularies share has the same in each, so that Band(tier) is the same word or none. Where their orders disagree,
// the later vocabulary's word gets a number of its own.
func placeWords(vocabularies []schema.Vocabulary) [][]int {
	named, nodes := map[string]*wordNode{}, make([][]*wordNode, len(vocabularies))
	for i, vocabulary := range vocabularies {
		// passed has every word that must come before the next one.
		passed := map[*wordNode]bool{}
		for n, word := range vocabulary.Words {
			key := strings.ToLower(word.Name)
			node := named[key]
			if node == nil {
				node = new(wordNode)
				named[key] = node
			} else if passed[node] {
				node = new(wordNode)
			}
			if n > 0 {
				node.earlier = append(node.earlier, nodes[i][n-1])
			}
			node.visit(passed, func(*wordNode) {})
			nodes[i] = append(nodes[i], node)
		}
	}
	placed, last := map[*wordNode]bool{}, 0
	for _, node := range slices.Concat(nodes...) {
		node.visit(placed, func(n *wordNode) { last++; n.place = last })
	}
	places := make([][]int, len(nodes))
	for i := range nodes {
		for _, node := range nodes[i] {
			places[i] = append(places[i], node.place)
		}
	}
	return places
}

// visit comes to each word that is not yet seen, after all that stand before it.
func (n *wordNode) visit(seen map[*wordNode]bool, do func(*wordNode)) {
	if !seen[n] {
		seen[n] = true
		for _, earlier := range n.earlier {
			earlier.visit(seen, do)
		}
		do(n)
	}
}
