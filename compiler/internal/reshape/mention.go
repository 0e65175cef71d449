package reshape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/tomledit"
	"github.com/rulewright/rulewright/schema"
)

// A mention is a place where the file names a kind or a field.
type mention struct {
	name string
	node *tomledit.Node
	// start is a byte of the node's text, or inKey.
	start int
	// Either it is a kind, or of has the kinds whose field it is.
	isKind bool
	of     []*system.Kind
}

const inKey = -1

func (m mention) top() *tomledit.Node { return topOf(m.node) }

// topOf returns the block at the top of the file that a node stands in.
func topOf(block *tomledit.Node) *tomledit.Node {
	for block.Parent.Parent != nil && (block.Key != "" || block.Parent.Parent.Parent != nil) {
		block = block.Parent
	}
	return block
}

// rename writes another name at each of some mentions.
func rename(mentions []mention, name string) {
	slices.SortStableFunc(mentions, func(a, b mention) int { return b.start - a.start })
	for _, m := range mentions {
		if text := m.node.Text(); m.start == inKey {
			m.node.SetKey(name)
		} else {
			m.node.SetText(text[:m.start] + name + text[m.start+len(m.name):])
		}
	}
}

// A scope says whose fields the names in a block are.
type scope struct {
	// kinds have the fields that stand by themselves, and it those that follow "it.".
	kinds, it []*system.Kind
}

type finder struct {
	*File
	found []mention
}

// mentions finds them all.
func (f *File) mentions() []mention {
	s := finder{File: f}
	for _, block := range f.root.Items("field") {
		s.field(block, f.sharers(nameOf(block)))
	}
	for _, block := range f.root.Items("kind") {
		s.kind(block)
	}
	for _, block := range f.root.Items("rule") {
		s.rule(block)
	}
	for _, block := range f.root.Items("preset") {
		s.fields(block, s.kinds(block, "kind"), "ask")
	}
	for _, block := range f.root.Items("view") {
		s.view(block)
	}
	return s.found
}

// sharers returns the file's kinds, and the parts of their entries, that have a field.
func (f *File) sharers(field string) (kinds []*system.Kind) {
	for _, kind := range f.Game.Kinds {
		if named(f.root, "kind", kind.Name) != nil {
			kinds = append(append(kinds, kind), lists.Map(kind.All, func(field *system.Field) *system.Kind { return field.Parts })...)
		}
	}
	return lists.Filter(kinds, func(kind *system.Kind) bool { return kind != nil && kind.Field(field) != nil })
}

// within returns the kinds of what a field of some kinds holds: the entries that it names, or its parts.
func (s *finder) within(kinds []*system.Kind, name string) (inner []*system.Kind) {
	for _, kind := range kinds {
		if field := kind.Field(name); field != nil && (field.Parts != nil || field.Kind != "") {
			inner = append(inner, cmp.Or(field.Parts, s.Game.Kind(field.Kind)))
		}
	}
	return inner
}

// kinds notes the kinds that a key names, and returns them.
func (s *finder) kinds(block *tomledit.Node, key string) (kinds []*system.Kind) {
	for _, node := range block.Get(key).Values() {
		if kind := s.Game.Kind(node.Text()); kind != nil {
			s.found, kinds = append(s.found, mention{name: kind.Name, node: node, isKind: true}), append(kinds, kind)
		}
	}
	return kinds
}

// fields notes keys whose values are the names of fields.
func (s *finder) fields(block *tomledit.Node, of []*system.Kind, keys ...string) {
	for _, key := range keys {
		for _, node := range block.Get(key).Values() {
			s.found = append(s.found, mention{name: node.Text(), node: node, of: of})
		}
	}
}

// keys notes pairs whose keys are.
func (s *finder) keys(pairs *tomledit.Node, of []*system.Kind) {
	for _, node := range pairs.Children() {
		s.found = append(s.found, mention{name: node.Key, node: node, start: inKey, of: of})
	}
}

func (s *finder) expressions(block *tomledit.Node, in scope, keys ...string) {
	for _, key := range keys {
		s.expression(block.Get(key), 0, block.Get(key).Text(), in)
	}
}

// braces notes keys whose texts have expressions in braces.
func (s *finder) braces(block *tomledit.Node, in scope, keys ...string) {
	for _, key := range keys {
		for _, node := range block.Get(key).Values() {
			for _, span := range system.Braces(node.Text()) {
				s.expression(node, span.Start, node.Text()[span.Start:span.End], in)
			}
		}
	}
}

func (s *finder) expression(node *tomledit.Node, start int, source string, in scope) {
	for _, found := range expression.Mentions(source) {
		of := in.kinds
		for i, step := range found.Of {
			if i == 0 && step == "it" {
				of = in.it
			} else if i > 0 || step != "group" && step != "earlier" {
				of = s.within(of, step)
			}
		}
		s.found = append(s.found, mention{name: found.Name, node: node, start: start + found.Start, isKind: found.IsKind, of: of})
	}
}

func (s *finder) field(block *tomledit.Node, of []*system.Kind) {
	s.kinds(block, "kind")
	s.fields(block, of, "name", "in", "follows")
	s.expressions(block, scope{kinds: of}, "derive", "required_when")
	parts := s.within(of, nameOf(block))
	s.fields(block, parts, "fields")
	for _, inner := range block.Items("field") {
		s.field(inner, parts)
	}
}

func (s *finder) kind(block *tomledit.Node) {
	of := s.kinds(block, "name")
	s.fields(block, of, "head", "stat_line", "fields", "stat_block", "columns", "filters")
	for _, comparison := range block.Items("compare") {
		s.fields(comparison, of, "field", "among")
	}
	for _, line := range block.Items("line") {
		s.braces(line, scope{kinds: of}, "form", "optional")
		s.fields(line, of, "flags")
		s.keys(line.Get("set"), of)
	}
	for _, field := range block.Items("field") {
		s.field(field, of)
	}
}

func (s *finder) rule(block *tomledit.Node) {
	in := scope{kinds: s.kinds(block, "kind")}
	at := in.kinds
	for _, each := range textsOf(block, "each") {
		in.it = append(in.it, s.within(in.kinds, each)...)
	}
	isOverParts := len(in.it) > 0 && !slices.Contains(s.Game.Kinds, in.it[0])
	if isOverParts && !slices.Contains(textsOf(block, "each"), block.Get("at").Text()) {
		at = in.it
	}
	s.fields(block, at, "at")
	s.fields(block, in.kinds, "each", "group")
	s.expressions(block, in, "when", "check", "expect")
	s.braces(block, in, "message", "hint")
}

// shownBy returns the kinds of a view's entries. Several blocks may make up one view.
func (f *File) shownBy(name string) []*system.Kind {
	view := lists.Find(f.Game.Views, func(view schema.View) bool { return view.Name == name })
	return lists.Map(append(lists.Map(view.Lists, func(list schema.ViewList) string { return list.Kind }), view.Roster...), f.Game.Kind)
}

func (s *finder) view(block *tomledit.Node) {
	s.kinds(block, "opens_from")
	s.kinds(block, "roster")
	all := s.shownBy(nameOf(block))
	for _, list := range block.Items("list") {
		of := s.kinds(list, "kind")
		for _, condition := range slices.Concat(list.Get("any_of").Values(), list.Get("ready").Values()) {
			subject, _, _ := strings.Cut(condition.Text(), " ")
			s.found = append(s.found, mention{name: subject, node: condition, of: of})
		}
	}
	s.fields(block, all, "group_by")
	for _, key := range []string{"count", "state", "warning", "action"} {
		for _, part := range block.Items(key) {
			of := s.kinds(part, "kind")
			s.fields(part, of, "limit")
			s.keys(part.Get("after").Get("throws"), of)
			for _, node := range part.Values() {
				if of == nil || node.Key == "ends_when" || node.Parent.Key == "upkeep" { // those are about any ongoing entry
					s.expression(node, 0, node.Text(), scope{it: all})
				} else {
					s.expression(node, 0, node.Text(), scope{it: of})
				}
			}
		}
	}
}

// mentionsOf returns the places that name a field of any of some kinds.
func (f *File) mentionsOf(field string, kinds []*system.Kind) []mention {
	return lists.Filter(f.mentions(), func(m mention) bool {
		return !m.isKind && m.name == field && slices.ContainsFunc(m.of, func(kind *system.Kind) bool { return slices.Contains(kinds, kind) })
	})
}
