package schema

// A Calculator is a form that works out several results from what a player
// enters. One that has Dice is a roll of the game. Its expressions are written
// as a [Formula]'s is, and may read its inputs.
type Calculator struct {
	Name        string  `json:"name"`
	Title       string  `json:"title"`
	Description string  `json:"description,omitempty"`
	Inputs      []Input `json:"inputs,omitempty"`
	// Dice and Bonus, an expression, add up to a roll's total.
	Dice  []Throw `json:"dice,omitempty"`
	Bonus string  `json:"bonus,omitempty"`
	// Find has the wordings by which a text calls for a roll. The {} of each
	// stands for a signed number, which is the roll's first input.
	Find    []string `json:"find,omitempty"`
	Results []Result `json:"results,omitempty"`
	// Refuse has the inputs that the rules do not allow.
	Refuse []Caveat `json:"refuse,omitempty"`
}

// A Caveat is something that a player is told When an expression holds.
type Caveat struct {
	When string `json:"when"`
	Text string `json:"text"`
}

// An Input is one thing that a [Calculator] asks for.
type Input struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Type is TypeNumber, TypeDecimal, TypeFlag, or TypeWord with a Vocabulary.
	Type       Type   `json:"type"`
	Vocabulary string `json:"vocabulary,omitempty"`
	// Options, if there, has the numbers to pick from.
	Options []Option `json:"options,omitempty"`
	// Start is the value that the form opens with, typed as in [Entry.Fields].
	// A number that has none starts blank.
	Start any `json:"start,omitempty"`
}

// An Option is a number that a player picks by its label.
type Option struct {
	Label string `json:"label"`
	Value int    `json:"value"`
}

// A Throw is [Dice] whose numbers are expressions.
type Throw struct {
	// Name, if there, is what results call the sum of the dice that count.
	Name  string `json:"name,omitempty"`
	Count string `json:"count"`
	// Sides may give 0, for no dice.
	Sides  string `json:"sides"`
	Keep   string `json:"keep,omitempty"`
	Lowest string `json:"lowest,omitempty"`
	// Marked, if there, are thrown with the others and may be kept like them.
	Marked *MarkedDice `json:"marked,omitempty"`
}

// MarkedDice are dice of a pool that are told apart, as those of another colour are at the table.
type MarkedDice struct {
	// Name is what results call the number of them that show Face.
	Name  string `json:"name"`
	Label string `json:"label"`
	// Count and Face are expressions.
	Count string `json:"count"`
	Face  string `json:"face"`
}

// A Result is one thing that a [Calculator] shows.
type Result struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Type is TypeNumber, TypeDecimal or TypeFlag. A flag shows its Label if it
	// is true, and Otherwise if it is not.
	Type      Type   `json:"type"`
	Otherwise string `json:"otherwise,omitempty"`
	// Expression may also read the results before it, and a roll's total and named dice.
	Expression string `json:"expression"`
}
