package typeset

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// mostLetters is how many missing letters a warning names.
const mostLetters = 40

var trialError = lazy.Regexp(`(?m)^trial\.typ:(\d+):\d+: error: (.*)$`)

// try sets a small document, and returns Typst's error for each line that has one, by its index.
func (f folder) try(ctx context.Context, lines []string, flags ...string) (map[int]string, error) {
	if len(lines) == 0 {
		return map[int]string{}, nil
	}
	if err := f.write("trial.typ", []byte(strings.Join(lines, "\n"))); err != nil {
		return nil, err
	}
	_, said, err := f.compile(ctx, "trial.typ", flags...)
	if _, refused := errors.AsType[Refusal](err); err != nil && !refused {
		return nil, err
	}
	faults := map[int]string{}
	for _, match := range trialError.FindAllStringSubmatch(said, -1) {
		line, _ := strconv.Atoi(match[1])
		faults[line-1] = match[2]
	}
	return faults, nil
}

// dropBadPictures empties the pictures that Typst cannot read, any one of which
// would stop it. In a context, it goes on past an error and reports them all.
func (f folder) dropBadPictures(ctx context.Context, files map[string][]byte) (warnings []string, err error) {
	var names, lines []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, "pictures/") {
			names = append(names, name)
			lines = append(lines, fmt.Sprintf(`#context { let _ = 1pt / measure(image(read(%q, encoding: none))).height }`, name))
		}
	}
	faults, err := f.try(ctx, lines)
	for i, name := range names {
		if fault, bad := faults[i]; bad {
			err = errors.Join(err, f.write(name, nil))
			warnings = append(warnings, fmt.Sprintf("warning: Typst cannot read the picture %s (%s), so its description stands in its place: "+
				"save it as PNG, JPEG or SVG", strings.TrimPrefix(name, "pictures/"), fault))
		}
	}
	return warnings, err
}

// missingLetters names the letters that no font has. Typst says nothing of
// them, except when it is held to a standard that forbids them.
func (f folder) missingLetters(ctx context.Context, files map[string][]byte) (warnings []string, err error) {
	used := map[rune]bool{}
	for _, r := range string(files["book.typ"]) + string(files["book.json"]) {
		if r > unicode.MaxASCII && !unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
			used[r] = true
		}
	}
	letters := slices.Sorted(maps.Keys(used))
	lines := lists.Map(letters, func(r rune) string { return fmt.Sprintf("#block[%c]", r) })
	faults, err := f.try(ctx, lines, "--pdf-standard=a-2b", "--no-pdf-tags")
	var missing []string
	for i, r := range letters {
		if strings.Contains(faults[i], "could not be displayed") {
			missing = append(missing, fmt.Sprintf("%c (%U)", r, r))
		}
	}
	if len(missing) > mostLetters {
		missing = append(missing[:mostLetters], fmt.Sprintf("or %d more", len(missing)-mostLetters))
	}
	if missing != nil {
		warnings = []string{"warning: no font has " + strings.Join(missing, ", ") + ", so the PDF shows a box instead: install a font that does"}
	}
	return warnings, err
}
