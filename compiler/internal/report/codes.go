package report

import (
	"slices"

	"github.com/rulewright/rulewright/dsl"
)

// A Code is a sort of mistake. docs/diagnostics.md explains each one.
type Code struct {
	Name     string
	Severity dsl.Severity
}

// known starts with the codes that dsl reports by itself.
var known = []string{"bad-metadata", "left-out", "raw-mark", "table-shape", "unclosed", "unused-footnote"}

func newCode(name string, severity dsl.Severity) Code {
	known = append(known, name)
	return Code{name, severity}
}

// Known lists the names of the compiler's own codes.
func Known() []string { return slices.Sorted(slices.Values(known)) }

// The mistakes that the compiler finds in any game.
var (
	Encoding        = newCode("encoding", dsl.Error)
	Limit           = newCode("limit", dsl.Error)
	Unreadable      = newCode("unreadable", dsl.Error)
	SkippedFile     = newCode("skipped-file", dsl.Warning)
	Syntax          = newCode("toml-syntax", dsl.Error)
	UnknownKey      = newCode("unknown-key", dsl.Error)
	BadSetting      = newCode("bad-setting", dsl.Error)
	UnknownName     = newCode("unknown-name", dsl.Error)
	BadExpression   = newCode("bad-expression", dsl.Error)
	BadBase         = newCode("bad-base", dsl.Error)
	WorkedExample   = newCode("worked-example", dsl.Warning)
	Misspelt        = newCode("misspelt-word", dsl.Error)
	BadValue        = newCode("bad-value", dsl.Error)
	UnknownPart     = newCode("unknown-part", dsl.Warning)
	MissingField    = newCode("missing-field", dsl.Error)
	RepeatedField   = newCode("repeated-field", dsl.Error)
	MisspeltLabel   = newCode("misspelt-label", dsl.Warning)
	ListCommas      = newCode("list-commas", dsl.Warning)
	AlmostEntry     = newCode("almost-entry", dsl.Warning)
	EmptyKind       = newCode("empty-kind", dsl.Warning)
	AmbiguousKind   = newCode("ambiguous-kind", dsl.Error)
	BadID           = newCode("bad-id", dsl.Error)
	Duplicate       = newCode("duplicate-entry", dsl.Error)
	BrokenLink      = newCode("broken-link", dsl.Error)
	AmbiguousLink   = newCode("ambiguous-link", dsl.Error)
	BadQuote        = newCode("bad-quote", dsl.Error)
	BadImage        = newCode("bad-image", dsl.Error)
	EmptyList       = newCode("empty-list", dsl.Warning)
	DeadAddress     = newCode("dead-address", dsl.Warning)
	UnusedGlob      = newCode("unused-glob", dsl.Error)
	UnpublishedLink = newCode("unpublished-link", dsl.Warning)
	BadEmbed        = newCode("bad-embed", dsl.Warning)
	UnreadValue     = newCode("unread-value", dsl.Warning)
	DieTable        = newCode("die-table", dsl.Warning)
	Outlier         = newCode("outlier", dsl.Warning)
	NearCopy        = newCode("near-copy", dsl.Warning)
	Contradiction   = newCode("contradiction", dsl.Warning)
	MisspeltName    = newCode("misspelt-name", dsl.Warning)
	BadPrevious     = newCode("bad-previous", dsl.Warning)
	BadWaiver       = newCode("bad-waiver", dsl.Warning)
	UnusedWaiver    = newCode("unused-waiver", dsl.Warning)
)

// OfEntries names the mistakes that only an entry can have.
var OfEntries = []string{
	Misspelt.Name, BadValue.Name, UnknownPart.Name, MissingField.Name, RepeatedField.Name, MisspeltLabel.Name,
	AmbiguousKind.Name, BadID.Name, Duplicate.Name, UnreadValue.Name,
}
