package load

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/dsl"
)

// privacy is what book.toml says of which files and boxes are published.
type privacy struct {
	include, exclude, secretFiles settings.Globs
	// secretBoxes is as [dialect.Options] has it.
	secretBoxes []string
	// publish is "all", "marked" or, to go by the notes, "".
	publish string
	// reasons has why each listed file is left out, by its path as [tool.Fold] gives it.
	reasons map[string]*Reason
}

func readPrivacy(config *settings.Block, problems *report.List) privacy {
	p := privacy{include: config.Globs("include"), exclude: config.Globs("exclude")}
	if choices, publish := []string{"all", "marked"}, config.Text("publish"); slices.Contains(choices, publish.Value) {
		p.publish = publish.Value
	} else if publish.Given() {
		problems.Add(report.BadSetting, publish.At, `publish is "all" or "marked"`).Suggest(publish.Value, choices)
	}
	if secrets := config.Pairs("secrets"); secrets != nil {
		secrets.Fit(settings.Secrets)
		if p.secretFiles = secrets.Globs("files"); secrets.Value("boxes") != nil {
			p.secretBoxes = append([]string{}, secrets.Strings("boxes")...)
		}
	}
	return p
}

// SharePrivacy makes what a book hides hold for its bases too. A book that names no secret boxes takes its base's, with the usual.
func (s *Chain) SharePrivacy() {
	stated := make([]privacy, len(s.Books))
	for i, book := range s.Books {
		stated[i] = book.privacy
	}
	for i, book := range s.Books {
		for j, other := range stated {
			if j > i {
				book.exclude, book.secretFiles = slices.Concat(book.exclude, other.exclude), slices.Concat(book.secretFiles, other.secretFiles)
			}
			if len(other.secretBoxes) > 0 && (j > i || j < i && stated[i].secretBoxes == nil) {
				book.secretBoxes = slices.Concat(dialect.Options{SecretBoxes: book.secretBoxes}.SecretSorts(), other.secretBoxes)
			}
		}
	}
}

// CheckPatterns reports the patterns that matched nothing, once the book and its bases have been listed.
// One that should hide something is an error, since that may now be published.
func (b *Book) CheckPatterns(problems *report.List) {
	if b.SystemOnly {
		return
	}
	for _, g := range slices.Concat(b.include, b.exclude, b.secretFiles) {
		// A folder such as dist is never read, and may not be there yet.
		first, _, _ := strings.Cut(g.Readings[0], "/")
		if g.Used || g.At.Source.File != b.Label("book.toml") || first != ".." && first != "." && isNeverRead(first) {
			continue
		}
		problem := problems.Add(report.UnusedGlob, g.At, "%s matches no file or folder of the book", report.Quote(g.Value)).
			Advise(`give a path from the book's folder; "**/" before it looks in every folder`)
		if slices.Contains(b.include, g) {
			problem.Severity = dsl.Warning
		}
	}
}
