package schema

import (
	"regexp"
	"strings"
)

// An Entry is one technique, spell, creature or the like. In JSON its fields
// stand beside its id and name.
type Entry struct {
	// ID is "KIND/SLUG".
	ID   string
	Name string
	// Fields holds the values by field name. A value's Go type follows from its
	// [Field]: see [Type]. An absent field has no key; a flag always has one.
	Fields map[string]any
	// Text is CommonMark with tables, strikethrough and footnotes. A link within
	// the book is written "rule:ID", with the id of an entry, a chapter or a
	// section. An image's path is relative to the site's root.
	Text string
	// Links has the ids that the text and the prose fields link to, once each.
	Links []string
	// URL is relative to the site's root, and is not percent-encoded.
	URL      string
	Location Location
	Meta     Meta
}

// Kind returns the name of the entry's kind.
func (e *Entry) Kind() string {
	kind, _, _ := strings.Cut(e.ID, "/")
	return kind
}

// Meta holds what every entry has besides its fields.
type Meta struct {
	// Book is the title of the book that the entry came from.
	Book    string   `json:"book"`
	Aliases []string `json:"aliases"`
	Waivers []Waiver `json:"waivers"`
	// Derived names the fields whose values were worked out, not printed.
	Derived []string `json:"derived"`
	// Head and StatLine are those lines as the book prints them, in plain text: "Kiln · Mastery · 7". A line of
	// set form counts as a stat line. Each is empty if the entry has none, as a table's row does not.
	Head     string `json:"head,omitempty"`
	StatLine string `json:"stat_line,omitempty"`
	// Replaces is the name of the base book's entry whose place this one took.
	Replaces string `json:"replaces,omitempty"`
	// Redirects has other urls that lead to the entry: those that its aliases
	// and its name would give, where no other page has them.
	Redirects []string `json:"redirects,omitempty"`
}

// A Waiver says that an entry breaks a rule on purpose.
type Waiver struct {
	Rule string `json:"rule"`
	// Reason is plain text.
	Reason string `json:"reason"`
}

// A Phrase is a part of a stat line, or a labelled value, as written and as
// understood. Only Text is always there.
type Phrase struct {
	Text string `json:"text"`
	// Value is the word of the field's vocabulary that the text means.
	Value string `json:"value,omitempty"`
	// Amount and Unit give a span, a distance or a price, and come together.
	// Unit is singular: "minute", "foot".
	Amount *float64 `json:"amount,omitempty"`
	Unit   string   `json:"unit,omitempty"`
	// Count is how often a limit allows. Where the game gives a term for the
	// number, as in "Level times per day", CountTerm has it instead.
	Count     int    `json:"count,omitempty"`
	CountTerm string `json:"count_term,omitempty"`
	// Per is a limit's period, and Each what it is counted for separately:
	// "once per creature per round" has Per "round" and Each "creature".
	Per  string `json:"per,omitempty"`
	Each string `json:"each,omitempty"`
	// Until and While hold the words after "until" and "while".
	Until string `json:"until,omitempty"`
	While string `json:"while,omitempty"`
	// Dice has the dice that the text mentions: "2d6", "d20".
	Dice []string `json:"dice,omitempty"`
}

// A Roll is a throw of dice, as written and as understood. Unless it has Steps, its
// total is the sum of its Dice and its Bonus. A fixed number is a roll with no dice.
type Roll struct {
	Text string `json:"text"`
	// No total is less than Min or more than Max. They are whole, even where a roll divides.
	Min  int     `json:"min"`
	Max  int     `json:"max"`
	Mean float64 `json:"mean"`
	// Dice is not "dice" in JSON, since a reader that knows no rolls takes any
	// object for a [Phrase], and expects strings there.
	Dice  []Dice `json:"dice_groups,omitempty"`
	Bonus int    `json:"bonus,omitempty"`
	// Steps work out a total that is no plain sum, on a stack: "(1d4+1) × 10" has "dice", "1", "+", "10" and "*".
	// "dice" pushes what the next of the Dice give, and a number pushes itself. "+", "-", "*" and "/" take two
	// numbers, and "floor", "ceil" and "round" take one.
	Steps []string `json:"steps,omitempty"`
}

// Dice are alike, and are thrown together.
type Dice struct {
	Count int `json:"count"`
	Sides int `json:"sides"`
	// Keep, unless it is zero, is how many of them count: the highest, or the Lowest.
	Keep   int  `json:"keep,omitempty"`
	Lowest bool `json:"lowest,omitempty"`
	// Times, unless it is zero, multiplies what they give: it is 10 in "3d6 × 10",
	// and -1 for dice that are taken away.
	Times int `json:"times,omitempty"`
	// Fate dice have three Sides, which are worth -1, 0 and 1.
	Fate bool `json:"fate,omitempty"`
	// A die that shows a face of Reroll is thrown again until it does not, or only Once.
	Reroll Faces `json:"reroll,omitzero"`
	Once   bool  `json:"once,omitempty"`
	// A die that shows a face of Explode brings another, up to 100 times. If they Compound, they count as one die.
	Explode  Faces `json:"explode,omitzero"`
	Compound bool  `json:"compound,omitempty"`
	// Drop is how many dice do not count. It stands in for Keep where explosions may add dice.
	Drop int `json:"drop,omitempty"`
	// If there is a Success, a die is worth 1 on those faces, -1 on those of Failure, and otherwise nothing.
	Success Faces `json:"success,omitzero"`
	Failure Faces `json:"failure,omitzero"`
}

// Faces are those of a die From one number To another, both included. The zero value has none.
type Faces struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// A Part is a named piece of an entry, such as one of a creature's attacks. In
// JSON its fields stand beside its name and text.
type Part struct {
	Name string
	// Text is Markdown, as an [Entry]'s is. It leaves out the name, and the
	// entry's own text leaves out the part.
	Text string
	// Fields holds the values of [Field.Fields], as in [Entry.Fields].
	Fields map[string]any
}

var (
	endOfSentence = regexp.MustCompile(`[.!?:…。！？：]$`)
	// startOfBlock matches a text that starts with a list, a heading, a quotation, code, a block of HTML or a table.
	startOfBlock = regexp.MustCompile(`^(?:[-+*] |\d+[.)] |#+ |>|~~~|\x60{3}| {4}|<(?:div|table|details|[ou]l|p)\b|.*\n[-|: ]+(?:\n|$))`)
)

// Markdown returns the part as a book prints it: its name in bold, and then its text.
func (p Part) Markdown() string {
	name, gap := escaped(p.Name), " "
	if name == "" {
		return p.Text
	}
	if !endOfSentence.MatchString(name) {
		name += "."
	}
	if startOfBlock.MatchString(p.Text) {
		gap = "\n\n"
	}
	return strings.TrimSpace("***" + name + "***" + gap + p.Text)
}
