package dialect

import (
	"slices"

	"github.com/rulewright/rulewright/dsl"
)

// Options are a book's choices about how its chapters are read. The zero value leaves secrets out.
type Options struct {
	// Folds keeps a heading within <details> there, so that it starts no section.
	Folds bool
	// LineBreaks shows each new line of a paragraph as one, as Obsidian does.
	LineBreaks bool
	// SecretBoxes has the sorts of box that players may not see, in any letter case.
	// Nil stands for secret, gm and dm, and an empty list for none.
	SecretBoxes []string
	// KeepSecrets shows them, marked as secret, for the game master's copy.
	KeepSecrets bool
}

// Equal reports whether two sets of options read every chapter alike.
func (o Options) Equal(other Options) bool {
	return o.Folds == other.Folds && o.LineBreaks == other.LineBreaks && o.KeepSecrets == other.KeepSecrets &&
		slices.Equal(o.SecretSorts(), other.SecretSorts())
}

// noteFold is called for each <details> and </details> in order, and records the spans of the outermost pairs.
func (d *Document) noteFold(tag dsl.Span, closing bool) {
	switch {
	case !d.options.Folds:
	case !closing:
		d.openFolds = append(d.openFolds, tag.Start)
	case len(d.openFolds) > 0:
		if len(d.openFolds) == 1 {
			d.folds = append(d.folds, dsl.Span{Start: d.openFolds[0], End: tag.End})
		}
		d.openFolds = d.openFolds[:len(d.openFolds)-1]
	}
}
