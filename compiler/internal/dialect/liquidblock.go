package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// These are the blocks of Liquid and Jinja whose text a reader may never get: comments, captures, loops and conditions.
func init() { registerHider("{", 100, (*Document).liquidBlock) }

// A liquidTag is {% name arguments %}.
type liquidTag struct {
	dsl.Span
	name, arguments string
}

var (
	liquidTagStart = lazy.Regexp(`^\{%[-+]?\s*(#|[A-Za-z_]+)`)
	// unshownBlocks are never shown where they stand, and uncertainBlocks only if a condition holds.
	unshownBlocks   = []string{"comment", "doc", "capture", "macro", "set"}
	uncertainBlocks = []string{"if", "unless", "case", "for", "tablerow", "call"}
	// verbatimBlocks hold text in which tags mean nothing.
	verbatimBlocks = []string{"raw", "highlight"}
)

// liquidTagAt reads the tag at an offset. One that has no end takes the rest of the file.
func (d *Document) liquidTagAt(start int) (tag liquidTag, closed bool) {
	match := liquidTagStart.FindSubmatch(d.buffer[start:])
	if match == nil {
		return liquidTag{}, false
	}
	rest := d.buffer[start+len(match[0]):]
	if d.unclosed["%}"] = d.unclosed["%}"] || !bytes.Contains(rest, []byte("%}")); d.unclosed["%}"] {
		return liquidTag{Span: dsl.Span{Start: start, End: start + len(match[0])}, name: strings.ToLower(string(match[1]))}, false
	}
	arguments, _, _ := bytes.Cut(rest, []byte("%}"))
	span := dsl.Span{Start: start, End: start + len(match[0]) + len(arguments) + len("%}")}
	return liquidTag{span, strings.ToLower(string(match[1])), strings.Trim(string(arguments), "-+ \t\n")}, true
}

func (t liquidTag) startsBlock(name string) bool {
	return t.name == name && (name != "set" || !strings.Contains(t.arguments, "="))
}

// liquidBranches returns a block's first tag, its own "else" and "elsif" tags, and its last. It returns nil if that never comes.
func (d *Document) liquidBranches(first liquidTag) []liquidTag {
	tags, open := []liquidTag{first}, []string{first.name}
	for at := first.End; len(open) > 0; {
		next := bytes.Index(d.buffer[at:], []byte("{%"))
		if next < 0 {
			return nil
		}
		tag, closed := d.liquidTagAt(at + next)
		at = max(tag.End, at+next+2)
		inner := open[len(open)-1]
		literal := inner == "comment" || inner == "doc" || slices.Contains(verbatimBlocks, inner)
		switch {
		case !closed:
		case tag.name == "end"+inner:
			if open = open[:len(open)-1]; len(open) == 0 {
				tags = append(tags, tag)
			}
		case literal:
			if tag.name == "comment" && inner == "comment" {
				open = append(open, inner)
			}
		case slices.ContainsFunc(slices.Concat(unshownBlocks, uncertainBlocks, verbatimBlocks), tag.startsBlock), tag.name == first.name:
			open = append(open, tag.name)
		case len(open) == 1 && (tag.name == "else" || tag.name == "elsif" || tag.name == "elif"):
			tags = append(tags, tag)
		}
	}
	return tags
}

func (d *Document) liquidBlock(start int) int {
	if start < d.verbatimUntil {
		return 0
	}
	first, closed := d.liquidTagAt(start)
	if first.name == "" || !d.isLive(start) {
		return 0
	}
	hides := slices.ContainsFunc(slices.Concat(unshownBlocks, uncertainBlocks), first.startsBlock)
	secret := first.name
	if first.name == "hint" { // GitBook's box
		secret = d.concealmentOf(templateElement(first.name, first.arguments)).secret
	}
	isSecret := d.options.isSecret(secret) && start >= d.markedUntil
	switch {
	case first.name == "#" && closed:
		return d.erasePrivate(first.Span)
	case !closed && (hides || first.name == "#"):
		return d.eraseUnclosed(first.Span, "Liquid", "%}")
	case !closed:
		return 0
	case !hides && !slices.Contains(verbatimBlocks, first.name) && !isSecret:
		return d.otherLiquidTag(first)
	}
	tags := d.liquidBranches(first)
	if tags == nil {
		return d.eraseUnclosed(first.Span, "Liquid", "{% end"+first.name+" %}")
	}
	whole := dsl.Span{Start: start, End: tags[len(tags)-1].End}
	switch {
	case slices.Contains(verbatimBlocks, first.name):
		d.verbatimUntil = whole.End
		return first.End
	case !hides:
		return d.conceal(whole, concealment{secret: secret}, false)
	case slices.Contains(uncertainBlocks, first.name):
		return d.chooseBranch(tags)
	case first.name != "comment" && first.name != "doc":
		d.leftOut(first.Span, "this Liquid, with its text,", liquidHint)
	}
	return d.erasePrivate(whole)
}

// otherLiquidTag takes out a tag of several lines here, since it may hold any text. [Document.readLiquid] reads the rest.
func (d *Document) otherLiquidTag(tag liquidTag) int {
	if !bytes.Contains(d.buffer[tag.Start:tag.End], []byte("\n")) {
		return tag.Start + 1
	}
	d.leftOut(tag.Span, "this Liquid", liquidHint)
	return d.erasePrivate(tag.Span)
}

// chooseBranch keeps the branch of a condition that is sure to be taken, and takes out the others.
func (d *Document) chooseBranch(tags []liquidTag) int {
	whole := dsl.Span{Start: tags[0].Start, End: tags[len(tags)-1].End}
	for len(d.branchEnds) > 0 && d.branchEnds[len(d.branchEnds)-1] <= whole.Start {
		d.branchEnds = d.branchEnds[:len(d.branchEnds)-1]
	}
	for i, tag := range tags[:len(tags)-1] {
		holds, known := d.liquidCondition(tag)
		if !known || len(d.branchEnds) >= maxNesting {
			d.report(tag.Span, dsl.Warning, "left-out", "this Liquid cannot be worked out, so it is left out with all its text",
				"take away the tags around the text that readers should see")
			break
		}
		if holds {
			d.branchEnds = append(d.branchEnds, whole.End)
			d.erasePrivate(dsl.Span{Start: tags[i+1].Start, End: whole.End})
			return d.erasePrivate(dsl.Span{Start: whole.Start, End: tag.End})
		}
	}
	return d.erasePrivate(whole)
}

var pageCondition = lazy.Regexp(`^page\.(?:meta\.)?([\w-]+)(?: *([=!]=) *(?:"([^"]*)"|'([^']*)'|(true|false|\d+)))?$`)

// liquidCondition works out "true", "false", and a test of one value that the front matter has.
func (d *Document) liquidCondition(tag liquidTag) (holds, known bool) {
	match := pageCondition.FindStringSubmatch(tag.arguments)
	switch constant := strings.ToLower(tag.arguments); {
	case tag.name == "else":
		return true, true
	case !slices.Contains([]string{"if", "unless", "elsif", "elif"}, tag.name):
		return false, false
	case constant == "true" || constant == "false":
		holds, known = constant == "true", true
	case match != nil && match[2] == "":
		value := d.FrontMatter.Get(match[1]).Text
		holds, known = value == "true", value == "true" || value == "false"
	case match != nil:
		value := d.FrontMatter.Get(match[1]).Text
		holds, known = (value == match[3]+match[4]+match[5]) == (match[2] == "=="), value != ""
	}
	return holds != (tag.name == "unless"), known
}
