package asset

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/picture"
)

// maxImports bounds the files that a theme takes in, each of which may name more.
const maxImports = 64

// A theme is a theme.css or a theme.typ whose files are being gathered.
type theme struct {
	*Set
	// label names a file of the book in a diagnostic.
	label    func(name string) string
	problems *report.List
	imports  int
}

// StyleSheet gathers the pictures and fonts that a theme.css names, and returns its text as it is to stand in assets/,
// with the book's other style sheets in place of their @import.
func (s *Set) StyleSheet(text string, label func(string) string, problems *report.List) string {
	return (&theme{s, label, problems, 0}).css("theme.css", text)
}

// TypstTheme gathers the files that a theme.typ names under print/, and returns its text with their new paths.
func (s *Set) TypstTheme(text string, label func(string) string, problems *report.List) string {
	return (&theme{s, label, problems, 0}).typst("theme.typ", text)
}

const (
	cssString  = `"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'`
	cssAddress = `url\(\s*(?:` + cssString + `|([^"'()\s]*))\s*\)|` + cssString
)

var (
	// cssPart is a comment, an @import, an address or a string.
	cssPart    = lazy.Regexp(`(?is)/\*.*?(?:\*/|$)|@import\s*(?:` + cssAddress + `)[^;{}]*;?|` + cssAddress)
	cssEscape  = lazy.Regexp(`\\([^0-9a-fA-F])`)
	notInFiles = lazy.Regexp(`(?i)^(?:[a-z][a-z0-9+.-]+:|//|#|$)`)
	// typstPart is a comment or a string.
	typstPart = lazy.Regexp(`(?s)https?://|//[^\n]*|/\*.*?(?:\*/|$)|"((?:[^"\\\n]|\\.)*)"`)
)

// rewrite replaces each match of a pattern that has a group, which is a file's name.
func (t *theme) rewrite(file, text string, pattern lazy.Pattern, with func(match, name string, at report.Place) string) string {
	source, done := dsl.NewSource(t.label(file), text), 0
	var out strings.Builder
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		if group := slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 }) + 2; group >= 2 {
			name := dsl.Span{Start: match[group], End: match[group+1]}
			out.WriteString(text[done:match[0]])
			out.WriteString(with(text[match[0]:match[1]], text[name.Start:name.End], report.Place{Source: source, Span: name}))
			done = match[1]
		}
	}
	return out.String() + text[done:]
}

// beside returns the path in the book of what a file names.
func beside(file, name string) string {
	if strings.HasPrefix(name, "/") {
		return path.Join(".", name)
	}
	return path.Join(path.Dir(file), name)
}

func (t *theme) css(file, text string) string {
	return picture.CleanInline(t.rewrite(file, text, cssPart, func(match, written string, at report.Place) string {
		isString := match[0] == '"' || match[0] == '\''
		address, err := url.Parse(cssEscape.ReplaceAllString(written, "$1"))
		if err != nil {
			address = &url.URL{Path: written}
		}
		name, gathered := beside(file, address.Path), ""
		switch {
		case notInFiles.MatchString(written):
			return match
		case match[0] == '@':
			return t.cssImport(name, match, written, at)
		case isString && !strings.Contains(text[max(0, at.Span.Start-400):at.Span.Start], "image-set("), isString && !IsPicture(name):
			return match
		case IsPicture(name):
			gathered, err = t.Picture(name)
		case slices.Contains(FontTypes, extension(name)):
			gathered, err = t.gather(fontFolder, name)
		default:
			err = errors.New("only pictures, fonts and style sheets are published")
		}
		if err != nil {
			if t.Files[path.Join("assets", address.Path)] == nil { // it may be a chapter's picture, by its name in the site
				t.warn(written, at, err)
			}
			if errors.Is(err, load.ErrExcluded) { // its name may be as private as it is
				return `url("data:,")`
			}
			return match
		}
		return `url("` + (&url.URL{Path: strings.TrimPrefix(gathered, "assets/"), Fragment: address.Fragment}).String() + `")`
	}))
}

func (t *theme) cssImport(name, rule, written string, at report.Place) string {
	text, err := t.text(name, ".css")
	if err != nil {
		t.warn(written, at, err)
		return ""
	}
	_, media, _ := strings.Cut(rule, written)
	if media = strings.Trim(strings.TrimLeft(media, `"') `), "; \t\n"); media != "" {
		return "@media " + media + " {\n" + t.css(name, text) + "\n}"
	}
	return t.css(name, text)
}

// text reads a file that a theme takes in.
func (t *theme) text(name, ending string) (string, error) {
	switch t.imports++; {
	case t.imports > maxImports:
		return "", report.Errorf("join some of them, and let no two take in each other",
			"the theme takes in more files than the limit of %d", maxImports)
	case !fs.ValidPath(name):
		return "", fs.ErrInvalid
	case extension(name) != ending:
		return "", errors.New("its name does not end in " + ending)
	}
	data, err := t.source.Read(name)
	if err != nil {
		return "", err
	}
	return dsl.Decode(data)
}

// typstData has the endings of the files that Typst reads as data.
var typstData = []string{".json", ".csv", ".yaml", ".yml", ".xml", ".txt", ".pdf"}

// typst takes any string for a name, since one may reach image() through a variable.
func (t *theme) typst(file, text string) string {
	return t.rewrite(file, text, typstPart, func(match, written string, at report.Place) string {
		name, gathered := beside(file, written), ""
		var err error
		switch {
		case IsPicture(name) || slices.Contains(typstData, extension(name)):
			gathered, err = t.gather("print/", name)
		case extension(name) == ".typ" && name != "theme.typ":
			var text string
			if text, err = t.text(name, ".typ"); err == nil {
				data := []byte(t.typst(name, text))
				gathered = "print/" + t.nameOf(name, data)
				t.Files.Add(gathered, data)
			}
		default:
			return match
		}
		switch {
		case err == nil:
			return `"/` + gathered + `"`
		case errors.Is(err, fs.ErrNotExist) && !IsPicture(name): // it is one of the template's files, or Typst will say
			return match
		}
		t.warn(written, at, err)
		return match
	})
}

func (t *theme) warn(written string, at report.Place, err error) {
	t.problems.Add(report.BadImage, at, "the theme cannot use %s: %s", report.Quote(written), Reason(err)).
		Advise("%s", report.HintFor(err, "put the file in the book's folder, and give its path from there")).Severity = dsl.Warning
}

// Reason says to a writer why a file could not be gathered.
func Reason(err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "the book has no such file"
	case errors.Is(err, fs.ErrInvalid):
		return "it is outside the book's folder"
	}
	return err.Error()
}
