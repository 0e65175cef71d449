package dialect

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

var usualSecretSorts = []string{"secret", "gm", "dm"}

// SecretSorts returns the sorts of box that are secret.
func (o Options) SecretSorts() []string {
	if o.SecretBoxes == nil {
		return usualSecretSorts
	}
	return o.SecretBoxes
}

func (o Options) isSecret(sort string) bool {
	return slices.ContainsFunc(o.SecretSorts(), func(secret string) bool { return strings.EqualFold(secret, sort) })
}

var boxMark = lazy.Regexp(`\[!|!!!|\?\?\?|ad-|:::`)

// eraseSecretBoxes takes out the boxes that players may not see.
func (d *Document) eraseSecretBoxes() {
	if d.options.KeepSecrets || !boxMark.Match(d.buffer) {
		return
	}
	scratch := Document{Source: d.Source, Text: string(d.buffer)}
	_ = ast.Walk(scratch.parse(codeParser, d.buffer), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // returns no error
		if box, ok := node.(*callout); ok && entering && d.options.isSecret(box.sort) {
			d.erasePrivate(dsl.Span{Start: box.opener.Start, End: box.end})
			d.SecretsLeftOut++
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
}
