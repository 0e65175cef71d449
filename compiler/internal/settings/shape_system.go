package settings

// The keys that many blocks of system.toml have.
var (
	name        = key{"name", aText, "What other blocks and the data call it, in lower case."}
	title       = key{"title", aText, "What readers call it."}
	label       = key{"label", aText, "What writers and readers call it."}
	description = key{"description", aText, "A sentence that explains it."}
	extends     = key{"extends", aFlag, "This adds to the base's block of the same name, even where it contradicts that one."}
)

// FieldTypes are the types that a field may be given.
var FieldTypes = []string{"text", "prose", "number", "decimal", "flag", "word", "phrase", "reference", "roll", "parts", "dice"}

// A part's fields are fields, which no initializer may say.
func init() {
	Field.keys = append(Field.keys, key{"field", blocksOf(Field), "For parts: their own fields."})
}

// The blocks of system.toml.
var (
	System = &Shape{"a system", []key{
		{"name", aText, "The game's name."},
		description,
		{"notes", aFlag, "This book's chapters are read as those of a book with no game, and a mistake in an entry is only a warning."},
		{"vocabulary", blocksOf(Vocabulary), "Closed lists of words."},
		{"table", blocksOf(Table), "Tables that rules, formulas and quotes look things up in."},
		{"field", blocksOf(Field), "Fields that several kinds share."},
		{"kind", blocksOf(Kind), "Sorts of entry."},
		{"formula", blocksOf(Formula), "The game's calculations."},
		{"roll", blocksOf(Roll), "The game's own ways of rolling dice."},
		{"calculator", blocksOf(Calculator), "Forms that work out several results at once."},
		{"rule", blocksOf(Rule), "What entries and tables are checked against."},
		{"view", blocksOf(View), "Pages on which a reader makes choices."},
		{"preset", blocksOf(Preset), "The workshop's forms."},
	}}
	Vocabulary = &Shape{"a vocabulary", []key{
		name, title, description,
		{"words", texts, "The words, in the game's order."},
		{"aliases", pairsOf(aText), "For another spelling, the word that it means."},
		{"measures_before", aText, "The word before which spans and distances are sorted."},
		extends,
	}}
	Table = &Shape{"a table", []key{
		name, title, description,
		{"columns", texts, "The headings. Rows are looked up by the first."},
		{"vocabularies", pairsOf(aText), "For a column, the vocabulary of its cells."},
		{"rows", listOf(anything), `A list of cells for each row, with "" for none.`},
		extends,
	}}
	Field = &Shape{"a field", []key{
		name, label,
		{"aliases", texts, "Other spellings of the label."},
		description,
		{"type", oneOf(FieldTypes...), "Left out, it is word with a vocabulary, reference with a kind, and else text."},
		{"vocabulary", aText, "The words that it may be."},
		{"kind", aText, "For a reference: the kind of entry that it names."},
		{"backlink", aText, "For a reference: what the named entry's page calls those that name it."},
		{"list", aFlag, "It holds several texts, words or references."},
		{"required", aFlag, "Every entry must have it."},
		{"required_when", aText, "An expression that says which entries must have it."},
		{"from", listOf(oneOf("label", "heading")), "Where else it may be written: a labelled line, or an enclosing heading."},
		{"prefix", aText, "What stands before a number."},
		{"units", texts, "What may stand after a number."},
		{"signed", aFlag, "A number is printed with its plus sign."},
		{"takes", texts, `For a phrase: what it accepts besides its vocabulary, such as "span" or "until …".`},
		{"find", texts, "Wordings that find the value in prose, with {} in its place."},
		{"except", texts, "Wordings within which nothing is found."},
		{"plus", texts, "For a roll: wordings that add a further part to the one that was found."},
		{"plus_except", texts, "Wordings within which a roll is no such part."},
		{"notes", pairsOf(aText), "For a wording that changes the amount of the field that this one follows, what this one then says."},
		{"stated", texts, "Wordings by which the text states the value, and may contradict the printed one."},
		{"if_less", aText, `What a near copy with less of it gains, such as "is cheaper".`},
		{"if_more", aText, "What a near copy with more of it gains."},
		{"order", texts, "The words that are less or more than each other, the least first, if not all of its vocabulary."},
		{"pattern", aText, "A regular expression whose first group is the value."},
		{"in", aText, "The field in which the value is found, if not the entry's text."},
		{"derive", aText, "An expression that gives the value when the entry does not print it."},
		{"follows", aText, "The field after whose value this one is printed."},
		{"separator", aText, `For a list: "," if commas divide it too.`},
		{"fields", texts, "For parts: the shared fields that they have."},
		{"heading_optional", aFlag, "For parts: those before the entry's first heading are taken too."},
		extends,
	}}
	Kind = &Shape{"a kind", []key{
		name, title,
		{"plural", aText, "What readers call several."},
		{"aliases", texts, "What else the chapters call it, in folders, headings and front matter."},
		description,
		{"head", texts, "The fields that follow the name in the heading."},
		{"stat_line", texts, "The fields of the line under the heading."},
		{"fields", texts, "Further shared fields that it has."},
		{"section", texts, "Headings and folders under which each heading or note is such an entry."},
		{"files", texts, "Patterns for the only files and folders that hold such entries."},
		{"not_files", texts, "Patterns for the files among those that hold none, such as one that prints them all again."},
		{"fields_under", texts, `Headings within an entry, such as "Statistics", under which its labels stand.`},
		{"as_written", texts, `Values after a label, such as "varies", that are shown as they stand and are no mistake.`},
		{"not", texts, "Names that look like such an entry, and are none."},
		{"allow_incomplete", aFlag, "An entry that lacks a required value is published, with a warning."},
		{"link_mentions", aFlag, "The first mention of an entry's name in each text is a link."},
		{"stat_block", listOf(texts), "Rows of fields, to show the entry as a stat block."},
		{"separator", aText, "What the game prints between parts, if not a dot."},
		{"columns", texts, "The fields that its list shows."},
		{"filters", texts, "The fields that its list and search filter by."},
		{"compare", blocksOf(Comparison), "What entries are ranked by, to find outliers and to place a draft."},
		{"field", blocksOf(Field), "Its own fields."},
		{"line", blocksOf(Line), "Short lines of set form."},
		{"table", blocksOf(RowTable), "Tables whose rows are such entries."},
		extends,
	}}
	Comparison = &Shape{"a comparison", []key{
		{"field", aText, "The number or roll to rank."},
		{"among", texts, "The fields on which the entries that it is ranked among agree."},
	}}
	Line = &Shape{"a kind's line", []key{
		{"form", aText, "The line's words, with {field} in the place of each value."},
		{"optional", texts, "The stretches of the form that may be left out."},
		{"set", pairsOf(anything), "For a field, the value that the form itself implies."},
		{"flags", texts, "The flags that may follow in brackets."},
		description,
	}}
	RowTable = &Shape{"a kind's table", []key{
		{"columns", texts, "The columns by which such a table is known."},
		{"name", aText, "The column with an entry's name, if not the first."},
		{"text", aText, "The column with its text."},
		{"name_pattern", aText, "A regular expression, if the name is only a part of its cell."},
		description,
	}}
	Formula = &Shape{"a formula", []key{
		name, title, description,
		{"parameters", texts, "The names of what it is given."},
		{"types", pairsOf(aText), "For a parameter that is no whole number: decimal, flag or a vocabulary."},
		{"result", oneOf("number", "decimal", "flag"), "The type of what it gives."},
		{"expression", aText, "The calculation."},
		{"inferred", aFlag, "The game does not print it: it was fitted to the examples."},
		{"step", aFlag, "It is only a part of other calculations, so players are offered no form for it."},
		{"example", blocksOf(Example), "Worked examples, which it is checked against."},
	}}
	Example = &Shape{"a worked example", []key{
		title, description,
		{"given", pairsOf(anything), "A value for each parameter."},
		{"expect", anything, "The result that the game prints."},
		{"waive", aText, "Why the formula does not give that."},
	}}
	Rule = &Shape{"a rule", []key{
		{"name", aText, `Its code, in messages and in "Waive:".`},
		description,
		{"off", aFlag, "It checks nothing for now. Waivers may still name it."},
		{"kind", texts, "The kinds that it checks."},
		{"columns", texts, "In place of kind: it checks each row of the tables that have these columns."},
		{"when", aText, "An expression that says which it checks."},
		{"check", aText, "An expression that must be true."},
		{"expect", aText, "In place of check: an expression for the value that the field at must have."},
		{"at", aText, "The field that the message points at."},
		{"each", texts, "A list, or several fields: it checks each of them as it."},
		{"group", texts, "Fields: the entries that agree on them are group, and those before this one earlier."},
		{"severity", severity, "An error is binding, and cannot be waived."},
		{"message", aText, "The fact. {…} prints an expression."},
		{"hint", aText, "The remedy."},
	}}
	Preset = &Shape{"a preset", []key{
		name, title, description,
		{"kind", aText, "The kind of entry that the form makes."},
		{"ask", texts, "The fields that it asks for, in order."},
	}}
)
