package schema

// Credits says who made a book, and on what terms. All of it is plain text.
type Credits struct {
	Title   string   `json:"title"`
	Authors []string `json:"authors,omitempty"`
	Version string   `json:"version,omitempty"`
	Rights  string   `json:"rights,omitempty"`
	URL     string   `json:"url,omitempty"`
}

// Stated reports whether there is more than a title.
func (c Credits) Stated() bool { return len(c.Authors) > 0 || c.Version+c.Rights+c.URL != "" }

// Credits returns the book's own credits, unless it states none, and then those of its bases.
func (i Info) Credits() []Credits {
	if own := (Credits{i.Title, i.Authors, i.Version, i.Rights, i.URL}); own.Stated() {
		return append([]Credits{own}, i.BaseCredits...)
	}
	return i.BaseCredits
}

// A Font is one file of a book's own type.
type Font struct {
	// Use is [FontText] or [FontHeadings].
	Use string `json:"use"`
	// File is its path in the site.
	File string `json:"file"`
	// Family is the name that the file gives itself. It is empty for a WOFF, which only browsers read.
	Family string `json:"family,omitempty"`
	// Weight is 400 for regular and 700 for bold. It is 0 for a variable font, which has them all.
	Weight int  `json:"weight,omitempty"`
	Italic bool `json:"italic,omitempty"`
}

// The uses of a [Font].
const (
	FontText     = "text"
	FontHeadings = "headings"
)

// The roles of a [Chapter] that is not numbered with the others.
const (
	RoleOpening  = "opening"
	RoleAppendix = "appendix"
)
