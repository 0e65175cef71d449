package schema

// A Kind is a sort of entry, with the fields that it may have.
type Kind struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Plural      string `json:"plural"`
	Description string `json:"description,omitempty"`
	// URL is the kind's list page.
	URL    string  `json:"url"`
	Fields []Field `json:"fields"`
	// Head and StatLine name the fields of an entry's heading and of the line
	// under it, in the order in which they are printed.
	Head     []string `json:"head,omitempty"`
	StatLine []string `json:"stat_line,omitempty"`
	// StatBlock, if there, asks for the stat-block layout, and names the fields
	// of each of its rows. Fields that it leaves out follow the rows.
	StatBlock [][]string `json:"stat_block,omitempty"`
	// Compare has what its entries are ranked by, to find outliers and to place a draft.
	Compare []Comparison `json:"compare,omitempty"`
	// Separator, if there, stands between the parts of a stat line in place of a dot.
	Separator string `json:"separator,omitempty"`
	// Columns and Filters name the fields that the kind's list shows, and those
	// that it offers to filter by, in order. Where one is empty, the list chooses.
	Columns []string `json:"columns,omitempty"`
	Filters []string `json:"filters,omitempty"`
	// LinkMentions says that the first mention of an entry's name in a text is a link.
	LinkMentions bool `json:"link_mentions,omitempty"`
}

// A Comparison sets an entry's value among those of its peers.
type Comparison struct {
	// Field is a number, a decimal or a roll, which counts as its mean.
	Field string `json:"field"`
	// Among names the fields in which a peer has the same value as the entry.
	Among []string `json:"among,omitempty"`
	// Note names the field that says what changes the amount. An entry that has it cannot be ranked by the value alone.
	Note string `json:"note,omitempty"`
}

// Field returns the field of that name, or nil.
func (k *Kind) Field(name string) *Field {
	for i := range k.Fields {
		if k.Fields[i].Name == name {
			return &k.Fields[i]
		}
	}
	return nil
}

// A Type says what a field holds.
type Type string

// The types of field, each with the Go type of its values. A field with List
// set holds a []string, and is a TypeText, a TypeWord or a TypeReference.
const (
	TypeText      Type = "text"      // string, plain
	TypeProse     Type = "prose"     // string, Markdown as in [Entry.Text]
	TypeNumber    Type = "number"    // int
	TypeDecimal   Type = "decimal"   // float64
	TypeFlag      Type = "flag"      // bool
	TypeWord      Type = "word"      // string, a word of the field's vocabulary
	TypePhrase    Type = "phrase"    // [Phrase]
	TypeReference Type = "reference" // string, the id of an entry of the field's kind
	TypeRoll      Type = "roll"      // [Roll]
	TypeParts     Type = "parts"     // a slice of [Part]
)

// A Place is where a writer puts a field's value.
type Place string

// The places.
const (
	PlaceHead     Place = "head"      // a part or a flag of the entry's heading
	PlaceStatLine Place = "stat-line" // a part of the line under it
	PlaceLine     Place = "line"      // a short line of set form
	PlaceLabel    Place = "label"     // a line "Label: value"
	PlaceHeading  Place = "heading"   // an enclosing heading
	PlaceColumn   Place = "column"    // a cell of the entry's table row
	PlaceProse    Place = "prose"     // found in the entry's text, which keeps it
	PlaceField    Place = "field"     // found in another field, which keeps it
)

// A Field is a named value of an entry, a column of a system's table, or a
// formula's parameter.
type Field struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Aliases has the other spellings of the label.
	Aliases     []string `json:"aliases,omitempty"`
	Description string   `json:"description,omitempty"`
	Type        Type     `json:"type"`
	List        bool     `json:"list,omitempty"`
	// Vocabulary names the words of a TypeWord, or the values of a TypePhrase.
	Vocabulary string `json:"vocabulary,omitempty"`
	// Kind is the kind of entry that a TypeReference names, and Backlink what
	// that entry's page calls those that name it, such as "Carried by".
	Kind     string `json:"kind,omitempty"`
	Backlink string `json:"backlink,omitempty"`
	// Required says that every entry of the kind has the field.
	Required bool `json:"required,omitempty"`
	// From has the places where the value may be written. It is empty for a
	// field that only the compiler fills.
	From []Place `json:"from,omitempty"`
	// Derivable says that the system can work the value out when it is left out.
	Derivable bool `json:"derivable,omitempty"`
	// Prefix and Unit are printed before and after a number; Signed asks for a
	// plus sign.
	Prefix string `json:"prefix,omitempty"`
	Unit   string `json:"unit,omitempty"`
	Signed bool   `json:"signed,omitempty"`
	// Units has the game's own units of a TypePhrase, the smallest first,
	// or the spellings of a number's Unit, if it has several.
	Units []string `json:"units,omitempty"`
	// Follows names the field right after whose value this one is printed, as
	// the dice are in "11 (2d8 + 2)".
	Follows string `json:"follows,omitempty"`
	// In names the field that this one is found in. A TypeProse that is in a
	// TypeParts holds the words that come before the first part.
	In string `json:"in,omitempty"`
	// Fields has the fields of each part of a TypeParts, and HeadingOptional says
	// that the parts need not stand under the field's Label.
	Fields          []Field `json:"fields,omitempty"`
	HeadingOptional bool    `json:"heading_optional,omitempty"`
}

// A Vocabulary is a closed list of words, in the game's order.
type Vocabulary struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Words       []Word `json:"words"`
	// MeasuresBefore, if there, is the first word that sorts after the phrases
	// that are no word, as "permanent" comes after "1 minute".
	MeasuresBefore string `json:"measures_before,omitempty"`
}

// A Word is one word of a vocabulary.
type Word struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	// Facts has what the system's tables say of the word: the other cells of
	// each row that starts with it, typed as in [Table.Records].
	Facts map[string]any `json:"facts,omitempty"`
}

// A Rule is something that the system checks, and that a [Waiver] may name.
type Rule struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

// A Formula is a calculation of the game.
type Formula struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	// Parameters are each a TypeNumber, TypeDecimal, TypeFlag or TypeWord.
	Parameters []Field `json:"parameters"`
	// Result is TypeNumber, TypeDecimal or TypeFlag.
	Result     Type   `json:"result"`
	Expression string `json:"expression"`
	// Inferred says that the game does not print the formula: it was fitted to
	// the game's examples.
	Inferred bool `json:"inferred,omitempty"`
	// Step says that it is only a part of other calculations, so a player is offered no form for it.
	Step     bool      `json:"step,omitempty"`
	Examples []Example `json:"examples,omitempty"`
}

// An Example is a worked example of a formula.
type Example struct {
	Title string `json:"title,omitempty"`
	// Given has a value for each parameter, by name, and Expect the result that
	// the game prints. They are typed as in [Entry.Fields].
	Given  map[string]any `json:"given"`
	Expect any            `json:"expect"`
	// Waived, if there, says why the formula does not give Expect.
	Waived string `json:"waived,omitempty"`
}

// UnitOf returns the unit to print after an amount: for 1, the singular of Unit if Units has it.
func (f Field) UnitOf(amount float64) string {
	for _, unit := range f.Units {
		if amount == 1 && (f.Unit == unit+"s" || f.Unit == unit+"es") {
			return unit
		}
	}
	return f.Unit
}
