package system

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// Other is the list that keeps the parts which no field takes.
const Other = "other"

// A Kind is a sort of entry, and the ways in which one is written.
type Kind struct {
	schema.Kind
	Language *Language
	// At is its name, where it is first declared.
	At report.Place
	// All has the fields, in the order of Fields; InHead and InStatLine those of
	// Head and StatLine; and Derived those with a derive, each after the ones it reads.
	All, InHead, InStatLine, Derived []*Field
	// Sections has the titles under which every heading is an entry.
	Sections []string
	Forms    []*SetForm
	Tables   []*RowTable
	// Files, if there, has the only files that its entries stand in, and Not the names that are none of them, as slugs.
	Files settings.Globs
	Not   []string
	// FieldsUnder has the headings within an entry under which its labels stand, as slugs.
	FieldsUnder []string
	// notFiles has the files that hold none of its entries, though Files covers them.
	notFiles settings.Globs
	// asWritten has the odd values that the game allows, folded.
	asWritten []string
	// AllowIncomplete says that an entry is published even if it lacks a required value.
	AllowIncomplete bool
	Labelling

	byName  map[string]*Field
	byLabel map[string]*Field
	blocks  []*settings.Block
}

// A RowTable says which tables hold a kind's entries, one a row.
type RowTable struct {
	Columns []string
	// Name and Text are the columns with an entry's name and its text.
	Name, Text  string
	NamePattern *regexp.Regexp
}

// Field returns the field of that name, or nil.
func (k *Kind) Field(name string) *Field { return k.byName[name] }

// Label returns the field with that label or alias, or nil.
func (k *Kind) Label(text string) *Field { return k.byLabel[spelling.Fold(text)] }

// Labelled is [Kind.Label] for the fields that may be written as a labelled line.
func (k *Kind) Labelled(text string) *Field {
	if field := k.Label(text); field != nil && field.Takes(schema.PlaceLabel) {
		return field
	}
	return nil
}

// OnlyInRows reports whether its entries are written as the rows of tables, and never under headings.
func (k *Kind) OnlyInRows() bool {
	return k.Tables != nil && k.InHead == nil && k.Forms == nil && k.Sections == nil
}

// Followers returns the fields that are printed right after a field's value.
func (k *Kind) Followers(field *Field) []*Field { return k.followers[field] }

// MayStandIn reports whether a file may hold the kind's entries.
func (k *Kind) MayStandIn(file string) bool {
	return (k.Files == nil || k.Files.Covering(file) != nil) && k.notFiles.Covering(file) == nil
}

// Excludes reports whether the game says that nothing of some name is such an entry.
func (k *Kind) Excludes(name string) bool {
	return k.Not != nil && slices.Contains(k.Not, spelling.Slug(name)) || k.HasFieldsUnder(name)
}

// StaysAsWritten reports whether the game allows a text after any label, in place of a value.
func (k *Kind) StaysAsWritten(text string) bool {
	return k.asWritten != nil && slices.Contains(k.asWritten, spelling.Fold(text))
}

// HasFieldsUnder reports whether a heading within such an entry only stands over its labels.
func (k *Kind) HasFieldsUnder(heading string) bool {
	return k.FieldsUnder != nil && slices.Contains(k.FieldsUnder, spelling.Slug(heading))
}

func (k *Kind) fieldNames() []string {
	return lists.Map(k.All, func(f *Field) string { return f.Name })
}

// Every heading is tried against every field of every kind.
const maxKinds, maxFields = 100, 200

// reservedKinds are the names of a site's own pages and folders.
var reservedKinds = []string{"index", "chapter", "section", "table", "book", "assets"}

// IsKindName reports whether a kind may have a name.
func IsKindName(name string) bool {
	return codeName.MatchString(name) && !slices.Contains(reservedKinds, name)
}

func (b *builder) declareKind(block *settings.Block) {
	block.Fit(settings.Kind)
	name := b.name(block, "a kind", codeName, reservedKinds...)
	if name == "" {
		return
	}
	if b.Kind(name) == nil && len(b.Kinds) == maxKinds {
		b.tooMany(block.At, "this game has more kinds", maxKinds)
		return
	} else if b.Kind(name) == nil {
		b.Kinds = append(b.Kinds, &Kind{
			Kind: schema.Kind{Name: name}, At: block.Text("name").At, byName: map[string]*Field{}, byLabel: map[string]*Field{},
			Language: b.Language,
		})
	}
	b.Kind(name).blocks = append(b.Kind(name).blocks, block)
}

func (b *builder) buildKind(kind *Kind) {
	var merged *settings.Block
	var head, statLine, listed []settings.Text
	own := map[string][]*settings.Block{}
	for _, block := range kind.blocks {
		merged = block.Over(merged)
		head, statLine = append(head, block.Texts("head")...), append(statLine, block.Texts("stat_line")...)
		listed = slices.Concat(listed, slices.Concat(block.Rows("stat_block")...), block.Texts("fields"))
		kind.Sections, kind.Aliases = append(kind.Sections, block.Strings("section")...), append(kind.Aliases, block.Strings("aliases")...)
		kind.Files, kind.Not = append(kind.Files, block.Globs("files")...), append(kind.Not, lists.Map(block.Strings("not"), spelling.Slug)...)
		kind.notFiles = append(kind.notFiles, block.Globs("not_files")...)
		kind.asWritten = append(kind.asWritten, lists.Map(block.Strings("as_written"), spelling.Fold)...)
		kind.FieldsUnder = append(kind.FieldsUnder, lists.Map(block.Strings("fields_under"), spelling.Slug)...)
		for _, field := range block.Blocks("field") {
			if name := b.fieldName(field); name != "" {
				own[name] = append(own[name], field)
				listed = append(listed, field.Text("name"))
			}
		}
	}
	kind.Title = cmp.Or(merged.Text("title").Value, spelling.Title(kind.Name))
	kind.Plural = cmp.Or(merged.Text("plural").Value, Plural(kind.Title))
	kind.Description, kind.LinkMentions = merged.Text("description").Value, merged.Flag("link_mentions")
	kind.Separator, kind.AllowIncomplete = b.separator(merged), merged.Flag("allow_incomplete")
	kind.URL = spelling.FileName(kind.Name) + ".html"
	kind.StatBlock = lists.Map(merged.Rows("stat_block"), settings.Strings)

	b.addFields(kind, slices.Concat(head, statLine, listed), own, "this kind has more fields")
	kind.InHead, kind.Head = b.place(kind, head, schema.PlaceHead)
	kind.InStatLine, kind.StatLine = b.place(kind, statLine, schema.PlaceStatLine)
	for _, block := range kind.blocks {
		for _, line := range block.Blocks("line") {
			b.forms(kind, line)
		}
		for _, table := range block.Blocks("table") {
			b.rowTable(kind, table)
		}
	}
	for _, field := range kind.All {
		b.finishField(kind, field)
		b.separator(field.block)
		if field.In != nil && !field.Finds() && field.In.Type != schema.TypeParts {
			field.Follows = cmp.Or(field.Follows, field.In.Name)
		}
	}
	kind.Columns, kind.Filters = b.fieldsNamed(kind, merged.Texts("columns")), b.fieldsNamed(kind, merged.Texts("filters"))
	for _, block := range merged.Blocks("compare") {
		b.comparison(kind, block)
	}
	if len(kind.All) > 0 {
		other := &Field{Language: b.Language, Field: schema.Field{
			Name: Other, Label: "Other", Description: "What the entry prints that no other field takes.", Type: schema.TypeText, List: true,
		}}
		kind.All, kind.byName[Other] = append(kind.All, other), other
	}
	kind.Fields = []schema.Field{}
	for _, field := range kind.All {
		published := field.Field
		published.Required = field.Required && !kind.AllowIncomplete
		kind.Fields = append(kind.Fields, published)
	}
	kind.index()
	b.members = slices.Concat(b.members, kind.fieldNames(), builtInVariables)
}

func (b *builder) separator(block *settings.Block) string {
	if separator := block.Text("separator"); b.oneOf(separator, "separator", []string{",", ";", "/"}) {
		return separator.Value
	}
	return ""
}

func (b *builder) fieldsNamed(kind *Kind, listed []settings.Text) (names []string) {
	for _, name := range listed {
		if b.fieldNamed(kind, name) != nil && !slices.Contains(names, name.Value) {
			names = append(names, name.Value)
		}
	}
	return names
}

func (b *builder) comparison(kind *Kind, block *settings.Block) {
	block.Fit(settings.Comparison)
	name := block.Need("a comparison", "field")
	if field := b.fieldNamed(kind, name); field != nil && !field.IsNumber() && field.Type != schema.TypeRoll {
		b.problems.Add(report.BadSetting, name.At, "%s is no number or roll, so it cannot be compared", name.Value).Advise("name one that is")
	}
	comparison := schema.Comparison{Field: name.Value, Among: b.fieldsNamed(kind, block.Texts("among"))}
	if note := kind.NoteOf(name.Value); note != nil {
		comparison.Note = note.Name
	}
	kind.Compare = append(kind.Compare, comparison)
}

func (b *builder) tooMany(at report.Place, fact string, limit int) {
	if !b.Unusable {
		b.problems.Add(report.Limit, at, "%s than the limit of %d", fact, limit).Advise("take some out")
		b.Unusable = true
	}
}

var builtInVariables = []string{"name", "text", "id", "kind"}

// Plural gives the plural that a kind has unless it states one.
func Plural(title string) string {
	switch stem := strings.TrimSuffix(title, "y"); {
	case stem != title && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiou"):
		return stem + "ies"
	case slices.ContainsFunc([]string{"s", "x", "ch", "sh"}, func(end string) bool { return strings.HasSuffix(title, end) }):
		return title + "es"
	}
	return title + "s"
}

func (b *builder) place(kind *Kind, listed []settings.Text, place schema.Place) (fields []*Field, fieldNames []string) {
	for _, name := range listed {
		field := kind.byName[name.Value]
		if field == nil || slices.Contains(fields, field) {
			continue
		}
		if field.List && field.Type != schema.TypeText || field.Type == schema.TypeProse || field.Type == schema.TypeParts {
			b.problems.Add(report.BadSetting, name.At, "%s cannot be a part of a line, which takes single values and lists of texts", name.Value).
				Advise("take it out: it is written as a label")
		}
		field.From = append(field.From, place)
		fields, fieldNames = append(fields, field), append(fieldNames, field.Name)
	}
	return fields, fieldNames
}

func (b *builder) rowTable(kind *Kind, block *settings.Block) {
	block.Fit(settings.RowTable)
	table := &RowTable{Columns: block.Strings("columns"), NamePattern: b.pattern(block.Text("name_pattern"))}
	if len(table.Columns) == 0 {
		b.problems.Add(report.BadSetting, block.At, "a kind's table needs the columns by which it is known").
			Advise(`add a line columns = ["…", "…"]`)
		return
	}
	table.Name, table.Text = table.Columns[0], block.Text("text").Value
	if name := block.Text("name"); b.oneOf(name, "column", table.Columns) {
		table.Name = name.Value
	}
	kind.Tables = append(kind.Tables, table)
}
