package schema

// The texts of these types that are called expressions keep to arithmetic,
// comparisons, conditions and the book's formulas. In one that is about an entry
// of the sheet, "it" is that entry.

// A ViewNumber is a number on a sheet, which the player types or a formula gives.
type ViewNumber struct {
	Name        string `json:"name"`
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
	// Value is an expression. The player may type over it, unless the number is Fixed.
	Value string `json:"value,omitempty"`
	Fixed bool   `json:"fixed,omitempty"`
	// Min and Max are expressions for the range outside which the sheet warns.
	Min    string `json:"min,omitempty"`
	Max    string `json:"max,omitempty"`
	Signed bool   `json:"signed,omitempty"`
	// InPlay says that a turn needs the number.
	InPlay bool `json:"in_play,omitempty"`
	// Roll names the roll that a tap on it makes, and Given has expressions for that roll's inputs.
	Roll  string            `json:"roll,omitempty"`
	Given map[string]string `json:"given,omitempty"`
}

// A ViewTracker is a number that rises and falls in play, and is never below 0.
type ViewTracker struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Max is an expression. The tracker starts there if it is a Pool, and otherwise at 0.
	Max  string `json:"max,omitempty"`
	Pool bool   `json:"pool,omitempty"`
	// Down and Up label the buttons that lower and raise it.
	Down string `json:"down,omitempty"`
	Up   string `json:"up,omitempty"`
	// Overflow names the tracker that gains what does not fit under Max.
	Overflow string `json:"overflow,omitempty"`
	// Paid says that taking more than it holds is refused. Any other stops at 0.
	Paid bool `json:"paid,omitempty"`
	// When is an expression for whether it is in play. While it is not, it is back at its start.
	When string `json:"when,omitempty"`
	// OnLoss has an expression for what is added to each other tracker whenever this one is lowered, by "amount".
	OnLoss map[string]string `json:"on_loss,omitempty"`
}

// A ViewCount sets the entries that a character has against how many are allowed.
type ViewCount struct {
	Name  string   `json:"name"`
	Label string   `json:"label"`
	Kinds []string `json:"kinds"`
	// Where is an expression that picks the entries, and Allowed one for their number.
	Where   string `json:"where,omitempty"`
	Allowed string `json:"allowed,omitempty"`
	// Text states the rule, for a character who has more.
	Text string `json:"text,omitempty"`
}

// A ViewNotice is a rule that a sheet shows while it applies.
type ViewNotice struct {
	Label string `json:"label"`
	// When is an expression. With Kinds, it is tried on each of the character's entries of those.
	When  string   `json:"when"`
	Kinds []string `json:"kinds,omitempty"`
	Text  string   `json:"text,omitempty"`
	// See is the id of the entry or section that has the rule.
	See string `json:"see,omitempty"`
}

// A ViewAction is a button that changes trackers.
type ViewAction struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
	// Kinds, if there, puts the button on each of the character's entries of those.
	Kinds []string `json:"kinds,omitempty"`
	// When is an expression for whether the button is there.
	When string `json:"when,omitempty"`
	// Refuse has the rules that forbid it.
	Refuse []Caveat `json:"refuse,omitempty"`
	// Change has an expression for what is added to each tracker, by name.
	Change map[string]string `json:"change,omitempty"`
	// Limit names the entry's field that says how often it may be used.
	Limit string `json:"limit,omitempty"`
	// Stays is an expression for whether the entry is then listed as ongoing.
	Stays string `json:"stays,omitempty"`
	// Upkeep is a Change that is made for each ongoing entry. One that cannot be paid for ends.
	Upkeep map[string]string `json:"upkeep,omitempty"`
	// Ends says that every ongoing entry ends, and EndsWhen is an expression that picks those that do.
	Ends     bool   `json:"ends,omitempty"`
	EndsWhen string `json:"ends_when,omitempty"`
	// Renews has the periods of the limits whose uses come back.
	Renews []string `json:"renews,omitempty"`
	// Roll names the roll whose form opens, and Given has expressions for its inputs.
	Roll  string            `json:"roll,omitempty"`
	Given map[string]string `json:"given,omitempty"`
	// RollWhen is an expression for whether it rolls, and AtOnce says that it does so without the form.
	RollWhen string       `json:"roll_when,omitempty"`
	AtOnce   bool         `json:"at_once,omitempty"`
	After    *ViewOutcome `json:"after,omitempty"`
}

// A ViewOutcome is what follows an action's roll, or the action itself if nothing is rolled.
// Its expressions may also read the roll's total and results.
type ViewOutcome struct {
	// Change, Stays and EndsWhen are as in [ViewAction].
	Change   map[string]string `json:"change,omitempty"`
	Stays    string            `json:"stays,omitempty"`
	EndsWhen string            `json:"ends_when,omitempty"`
	// Throws has, for a field of the entry that holds a roll, an expression for how often its dice are thrown.
	Throws map[string]string `json:"throws,omitempty"`
	// Remind has what is left for the player to do.
	Remind []Caveat `json:"remind,omitempty"`
}
