package settings

var (
	rollOfSheet  = key{"roll", aText, "The roll that it makes."}
	givenOfSheet = key{"given", pairsOf(aText), "For an input of that roll, an expression."}
	change       = key{"change", pairsOf(aText), "For a tracker, an expression for what is added to it."}
	stays        = key{"stays", aText, "An expression for whether the entry is then ongoing."}
	endsWhen     = key{"ends_when", aText, `An expression for whether an ongoing entry, which is "it", ends.`}
)

// The blocks of a view, and of the sheet that it may be.
var (
	View = &Shape{"a view", []key{
		name, title, description,
		{"group_by", aText, "The field by which the reader's entries are grouped."},
		{"opens_from", texts, "The kinds whose entries open as this view."},
		{"roster", texts, "The kinds of which the page tracks several entries at once."},
		{"ongoing_label", aText, "The game's own word for an entry that is ongoing."},
		{"choice", blocksOf(Choice), "What the reader picks."},
		{"list", blocksOf(ViewList), "The entries that the choices lead to."},
		{"number", blocksOf(ViewNumber), "The numbers that the player types, or that formulas give."},
		{"tracker", blocksOf(ViewTracker), "The numbers that rise and fall in play."},
		{"count", blocksOf(ViewCount), "What a character has, against what is allowed."},
		{"state", blocksOf(ViewNotice), "The rules that are shown in play while they apply."},
		{"warning", blocksOf(ViewNotice), "The rules of creation that a character may break."},
		{"action", blocksOf(ViewAction), "The buttons that change trackers."},
		extends,
	}}
	Choice = &Shape{"a view's choice", []key{
		name, label, description,
		{"vocabulary", aText, "The words to pick from."},
		{"none", aText, "The label of picking none, if the reader may."},
		{"in_play", aFlag, "It changes from turn to turn, and stands by the trackers."},
		{"follows", aText, "An earlier choice. Picking a word there picks it here too, unless the reader made the two differ."},
	}}
	ViewList = &Shape{"a view's list", []key{
		title, description,
		{"kind", aText, "The kind of its entries."},
		{"any_of", listOf(texts), `Groups of conditions such as "FIELD is my CHOICE". An entry is listed if all of one group hold.`},
		{"ready", texts, "The conditions for a listed entry to be open now."},
		{"granted", aFlag, "The reader has the ready ones without starring them."},
	}}
	ViewNumber = &Shape{"a view's number", []key{
		name, label, description,
		{"value", aText, "An expression that gives it. Where that gives nothing, the player types it."},
		{"fixed", aFlag, "The player cannot type over its value."},
		{"min", aText, "An expression for the least that the rules allow."},
		{"max", aText, "An expression for the most that the rules allow."},
		{"signed", aFlag, "It is printed with a plus sign."},
		{"in_play", aFlag, "A turn needs it."},
		rollOfSheet, givenOfSheet,
	}}
	ViewTracker = &Shape{"a view's tracker", []key{
		name, label,
		{"max", aText, "An expression for the most that it holds."},
		{"pool", aFlag, "It starts full and is spent, where another starts at 0."},
		{"down", aText, "The label of the button that lowers it."},
		{"up", aText, "The label of the button that raises it."},
		{"overflow", aText, "An earlier tracker, which gains what does not fit in this one."},
		{"paid", aFlag, "Taking more than it holds is refused, where another stops at 0."},
		{"when", aText, "An expression for whether it is in play. While it is not, it is back at its start."},
		{"on_loss", pairsOf(aText), `A change that is made whenever this one is lowered, by "amount".`},
	}}
	ViewCount = &Shape{"a view's count", []key{
		name, label,
		{"kind", texts, "The kinds of the entries that are counted."},
		{"where", aText, `An expression that picks the entries, each of which is "it".`},
		{"allowed", aText, "An expression for how many a character may have."},
		{"text", aText, "The rule, for a character who has more."},
	}}
	ViewNotice = &Shape{"a view's state or warning", []key{
		label,
		{"when", aText, "An expression for whether it is shown."},
		{"kind", texts, `It is tried on each of the character's entries of these kinds, as "it".`},
		{"text", aText, "The rule, in short."},
		{"see", aText, "The id of the entry or section that has the rule."},
	}}
	ViewAction = &Shape{"a view's action", []key{
		label, description,
		{"kind", texts, `The button is on each of the character's entries of these kinds, which is "it".`},
		{"when", aText, "An expression for whether the button is there."},
		refuse, change,
		{"limit", aText, "The entry's field that says how often it may be used."},
		stays,
		{"upkeep", pairsOf(aText), `A change that is made for each ongoing entry, as "it".`},
		{"ends", aFlag, "Every ongoing entry ends."},
		endsWhen,
		{"renews", texts, "The periods of the limits whose uses come back."},
		rollOfSheet, givenOfSheet,
		{"roll_when", aText, "An expression for whether it rolls."},
		{"at_once", aFlag, "It rolls without opening the roll's form."},
		{"after", holding{block: ViewOutcome}, "What follows the roll. Its expressions may read the roll's total and results."},
	}}
	ViewOutcome = &Shape{"what follows an action", []key{
		change, stays, endsWhen,
		{"throws", pairsOf(aText), "For a field of the entry that holds a roll, an expression for how often its dice are thrown."},
		{"remind", blocksOf(Caveat), "What is left for the player to do."},
	}}
)
