package settings

var (
	inputs  = key{"input", blocksOf(Input), "What the player enters."}
	results = key{"result", blocksOf(Result), "What is worked out and shown, in order."}
	refuse  = key{"refuse", blocksOf(Caveat), "What the rules do not allow, and why."}
)

// The blocks of system.toml that a player rolls and calculates with.
var (
	Calculator = &Shape{"a calculator", []key{name, title, description, inputs, refuse, results}}
	Roll       = &Shape{"a roll", []key{
		name, title, description, inputs,
		{"dice", blocksOf(Throw), "The dice that are thrown."},
		{"bonus", anything, "A number or an expression that is added to the dice."},
		{"find", texts, `Wordings such as "{} to hit" that call for it in a text. The number is its first input.`},
		refuse, results,
	}}
	Input = &Shape{"an input", []key{
		name, label,
		{"type", oneOf("number", "decimal", "flag"), "Left out, it is a word with a vocabulary, and else a whole number."},
		{"vocabulary", aText, "The words to pick from."},
		{"options", pairsOf(anything), "For each label to pick from, the whole number that it stands for."},
		{"start", anything, "The value that the form opens with."},
	}}
	Throw = &Shape{"a roll's dice", []key{
		{"name", aText, "What results call the sum of those that count."},
		{"count", anything, "How many are thrown, if not one: a number or an expression."},
		{"sides", anything, "A number or an expression. With 0, none is thrown."},
		{"keep", anything, "How many of the highest count, if not all: a number or an expression."},
		{"lowest", anything, "The lowest are kept instead: true, or an expression."},
		{"marked", holding{block: MarkedDice}, "More dice of the same pool, which are told apart."},
	}}
	MarkedDice = &Shape{"a pool's marked dice", []key{
		{"name", aText, "What results call the number of them that show the face."},
		label,
		{"count", anything, "How many are added to the pool: a number or an expression."},
		{"face", anything, "The face that is counted: a number or an expression."},
	}}
	Caveat = &Shape{"a refusal or a reminder", []key{
		{"when", aText, "An expression for whether it applies."},
		{"text", aText, "What the player is told."},
	}}
	Result = &Shape{"a result", []key{
		name, label,
		{"type", oneOf("number", "decimal", "flag"), "The type of what it gives. A flag shows its label when it is true."},
		{"otherwise", aText, "For a flag: what is shown when it is false."},
		{"expression", aText, "The calculation. It may read the inputs, earlier results, and a roll's total and named dice."},
	}}
)
