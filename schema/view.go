package schema

// A View is a page on which a reader makes choices and sees the entries that
// they lead to.
type View struct {
	Name    string     `json:"name"`
	Title   string     `json:"title"`
	Choices []Choice   `json:"choices"`
	Lists   []ViewList `json:"lists"`
	// GroupBy names the field by which the entries that the reader has are grouped.
	GroupBy string `json:"group_by,omitempty"`
	// OpensFrom names the kinds whose entries can be opened as this view: a
	// field answers the choice of the same name, and the entries that its
	// reference fields name are starred.
	OpensFrom []string `json:"opens_from,omitempty"`
	// Numbers, Trackers and Counts make the view a sheet to play from. With the
	// Choices, their names are the variables of the view's expressions.
	Numbers  []ViewNumber  `json:"numbers,omitempty"`
	Trackers []ViewTracker `json:"trackers,omitempty"`
	Counts   []ViewCount   `json:"counts,omitempty"`
	// States are shown in play, and Warnings beside the choices that cause them.
	States   []ViewNotice `json:"states,omitempty"`
	Warnings []ViewNotice `json:"warnings,omitempty"`
	Actions  []ViewAction `json:"actions,omitempty"`
	// Roster, if there, makes the page track several entries of these kinds at
	// once. An entry's fields fill the Numbers of the same names.
	Roster []string `json:"roster,omitempty"`
	// OngoingLabel, if there, is the game's own word for an entry that is ongoing.
	OngoingLabel string `json:"ongoing_label,omitempty"`
}

// A Choice is one word that a reader picks.
type Choice struct {
	Name       string `json:"name"`
	Label      string `json:"label"`
	Vocabulary string `json:"vocabulary"`
	// None, if there, lets the reader pick no word, and is that option's label.
	None string `json:"none,omitempty"`
	// InPlay says that the word changes from turn to turn, and stands by the trackers.
	InPlay bool `json:"in_play,omitempty"`
	// Follows names an earlier choice. Picking a word there picks it here too, unless the reader made the two differ.
	Follows string `json:"follows,omitempty"`
}

// A ViewList is the entries of one kind that a reader's choices lead to.
type ViewList struct {
	Title string `json:"title"`
	Kind  string `json:"kind"`
	// AnyOf lists an entry if all the conditions of any one group hold. With no
	// group, every entry is listed.
	AnyOf [][]Condition `json:"any_of,omitempty"`
	// Ready must all hold for a listed entry to be open now, not still to come.
	Ready []Condition `json:"ready,omitempty"`
	// Granted says that the reader has the ready entries without starring them.
	Granted bool `json:"granted,omitempty"`
}

// A Condition sets two of its three parts against each other. With Field and
// Choice, the entry's value is the chosen word. With Field and Value, it is
// that value. With Choice and Value, the reader chose that value; an empty
// Value there is the choice's None. The Field "name" is the entry's name.
type Condition struct {
	Field  string `json:"field,omitempty"`
	Choice string `json:"choice,omitempty"`
	Value  string `json:"value,omitempty"`
	// AtMost lets the entry's value also come earlier in the field's vocabulary.
	AtMost bool `json:"at_most,omitempty"`
}

// A Preset is a form for writing an entry on some occasion of the game.
type Preset struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Kind        string `json:"kind"`
	// Ask names the fields of the form, in order.
	Ask []string `json:"ask"`
}
