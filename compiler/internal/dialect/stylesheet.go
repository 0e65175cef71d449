package dialect

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// A styleSheet has what a note's own CSS hides. Each selector is cut down to one element, so it may match more than in
// a browser, and never less.
type styleSheet []element

// maxSelectors bounds the work for each element. Past it, every element that has a class or an id counts as hidden.
const maxSelectors = 1000

var (
	styleElement = lazy.Regexp(`(?is)<style\b[^>]*>(.*?)(?:</style|\z)`)
	cssComment   = lazy.Regexp(`(?s)/\*.*?\*/`)
	printRules   = lazy.Regexp(`@media\s+(?:only\s+)?print\s*\{(?:[^{}]*\{[^{}]*\})*\s*\}`)
	cssRule      = lazy.Regexp(`([^{};]+)\{([^{}]*)\}`)
	// generatedText is what CSS itself adds to a page.
	generatedText = lazy.Regexp(`::|:(?:before|after)\b`)
	selectorList  = lazy.Regexp(`:(?:is|where)\(([^()]*)\)`)
	pseudoClass   = lazy.Regexp(`:[\w-]+(?:\([^()]*\))?`)
	combinator    = lazy.Regexp(`[\s>+~]+`)
	selectorPart  = lazy.Regexp(`([.#]?)([\pL\pN_-]+)|\[([\w-]+)(?:=["']?([^\]"']*))?[^\]]*\]`)
	// wholePage selects what holds all of a note, in the Homebrewery and elsewhere.
	wholePage = lazy.Regexp(`^(?:(?:\.page|\.phb|body|main|article)\s*>?\s+)+`)
)

// readStyleSheet reads the note's <style> elements, and the CSS of a brew.
func (d *Document) readStyleSheet() {
	css := d.brew.style
	if strings.Contains(d.Source.Text, "<style") || strings.Contains(d.Source.Text, "<S") {
		for _, match := range styleElement.FindAllSubmatchIndex(d.buffer, -1) {
			if d.isLive(match[0]) {
				css += string(d.buffer[match[2]:match[3]])
			}
		}
	}
	if css == "" {
		return
	}
	css = printRules.ReplaceAllString(cssComment.ReplaceAllString(strings.ToLower(css), ""), "")
	for _, rule := range cssRule.FindAllStringSubmatch(css, -1) {
		if !hidingStyle.MatchString(rule[2]) {
			continue
		}
		for selector := range strings.SplitSeq(selectorList.ReplaceAllString(rule[1], " $1"), ",") {
			if target := selected(strings.TrimSpace(selector)); target.name != "" || len(target.attributes) > 0 {
				d.styleSheet = append(d.styleSheet, target)
			}
		}
	}
}

// selected returns the last element of a selector that has a class, an id or an attribute: ".gm" for ".gm > p".
// If none has, it returns the last.
func selected(selector string) (target element) {
	if generatedText.MatchString(selector) {
		return target
	}
	compounds := combinator.Split(pseudoClass.ReplaceAllString(wholePage.ReplaceAllString(selector, ""), ""), -1)
	for _, compound := range compounds {
		e := element{attributes: map[string]string{}}
		for _, part := range selectorPart.FindAllStringSubmatch(compound, -1) {
			switch {
			case part[1] == ".":
				e.addClass(part[2])
			case part[1] == "#":
				e.attributes["id"] = part[2]
			case part[3] != "":
				e.attributes[part[3]] = part[4]
			default:
				e.name = part[2]
			}
		}
		if len(e.attributes) > 0 {
			target = element{attributes: e.attributes}
		} else if len(target.attributes) == 0 {
			target = e
		}
	}
	return target
}

func (s styleSheet) hides(e element) bool {
	if len(s) > maxSelectors {
		return e.attributes["class"] != "" || e.attributes["id"] != ""
	}
	return slices.ContainsFunc(s, func(target element) bool {
		for name, wanted := range target.attributes {
			value, has := e.attributes[name]
			for word := range strings.FieldsSeq(wanted) {
				has = has && slices.Contains(strings.Fields(value), word)
			}
			if !has {
				return false
			}
		}
		return target.name == "" || target.name == e.name
	})
}
