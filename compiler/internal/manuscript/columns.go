package manuscript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A header is a row of a sheet, read as the columns of one kind of entry.
type header struct {
	kind   *kind
	titles []string
	// fields has the field of each column, or nil. name and text are columns, or -1.
	fields     []*system.Field
	name, text int
	// matched counts the fields, and lacks has the required ones with no column.
	matched int
	lacks   []string
	// named says that the sheet, or the column of names, is called after the kind.
	named bool
}

var (
	nameTitles = wordSet("name title")
	textTitles = wordSet("text description effect effects rules definition meaning")
)

var bracketed = lazy.Regexp(` *[(\[⟨<][^()\[\]⟨⟩<>]*[)\]⟩>]`)

// columnKey is a column's title without what does not change its meaning, as in "Cost (AP):".
func columnKey(title string) string {
	return spelling.Fold(letters.OneLine(strings.ReplaceAll(bracketed.ReplaceAllString(title, ""), "_", " ")))
}

// column returns the field that a column's title names, or nil.
func (k *kind) column(title string) *system.Field {
	title = strings.TrimRight(title, ":* ")
	key := columnKey(title)
	return cmp.Or(k.Label(title), k.Label(key), k.Field(strings.ReplaceAll(key, " ", "_")))
}

// isCalled reports whether a text has the kind's name, or one of its sections', in it.
func (k *kind) isCalled(text string) bool {
	return slices.ContainsFunc(append([]string{k.Name, k.Title, k.Plural}, k.Sections...), func(name string) bool {
		return strings.Contains("-"+spelling.Slug(text)+"-", "-"+spelling.Slug(name)+"-")
	})
}

func (k *kind) readHeader(titles []string) *header {
	h := &header{kind: k, titles: titles, fields: make([]*system.Field, len(titles)), name: -1, text: -1}
	for i, title := range titles {
		switch field, key := k.column(title), bare(columnKey(title)); {
		case field != nil && !slices.Contains(h.fields, field):
			h.fields[i] = field
			h.matched++
		case h.name < 0 && field == nil && (nameTitles[key] || k.isCalled(strings.TrimSuffix(key, " name")) && len(strings.Fields(key)) <= 3):
			h.name, h.named = i, !nameTitles[key]
		case h.text < 0 && textTitles[key]:
			h.text = i
		}
	}
	return h
}

// complete takes a column that is one typo from a field as that field's, and
// finds what is still lacking.
func (h *header) complete() (typos []int) {
	for _, field := range h.kind.All {
		if slices.Contains(h.fields, field) {
			continue
		}
		near := slices.IndexFunc(h.titles, func(title string) bool { return spelling.Near(columnKey(title), spelling.Fold(field.Label)) })
		if near >= 0 && near != h.name && near != h.text && h.fields[near] == nil {
			h.fields[near], typos = field, append(typos, near)
		} else if needsCell(field) {
			h.lacks = append(h.lacks, field.Label)
		}
	}
	return typos
}

// needsCell reports whether an entry must have a field, and only its row can give it.
func needsCell(field *system.Field) bool {
	return field.Required && !field.Derivable && !field.Takes(schema.PlaceHeading) && !field.Finds()
}

// holdsEntries reports whether there is enough to say that the rows are entries.
func (h *header) holdsEntries() bool {
	return h.lacks == nil && (h.matched >= 2 || h.named && (h.matched > 0 || h.text >= 0))
}

func (h *header) rank() []int {
	return []int{when(h.holdsEntries(), 1), h.matched, when(h.named, 1)}
}

// findHeader returns the reading of a row as the header of entries, or nil.
// called is what the sheet is called, in all its titles.
func (s *sheetReader) findHeader(row document.Row, called string) *header {
	titles := cellTexts(row.Cells)
	var best []*header
	typos := map[*header][]int{}
	for _, k := range s.game.kinds {
		h := k.readHeader(titles)
		if first := slices.IndexFunc(titles, func(title string) bool { return title != "" }); h.name < 0 && h.fields[first] == nil &&
			first != h.text && h.matched >= 2 {
			h.name = first
		}
		if h.name < 0 && h.matched < 2 {
			continue
		} else if h.name < 0 {
			h.lacks = []string{"Name"}
		}
		h.named, typos[h] = h.named || k.isCalled(called), h.complete()
		if best == nil || slices.Compare(h.rank(), best[0].rank()) > 0 {
			best = []*header{h}
		} else if slices.Equal(h.rank(), best[0].rank()) {
			best = append(best, h)
		}
	}
	switch {
	case best == nil:
		return nil
	case !best[0].holdsEntries():
		if h := best[0]; h.lacks != nil && (h.matched >= 2 || h.named && h.matched > 0) {
			s.notef(row, "this stays a table: to hold %s, it needs a column for %s", h.kind.Plural, strings.Join(h.lacks, " and "))
		}
		return nil
	case len(best) > 1:
		s.notef(row, "this stays a table, since it could hold %s or %s: head the column of names %q or %q",
			best[0].kind.Plural, best[1].kind.Plural, best[0].kind.Title, best[1].kind.Title)
		return nil
	}
	for _, at := range typos[best[0]] {
		s.notef(row, "the column %q is read as %q", titles[at], best[0].fields[at].Label)
	}
	return best[0]
}

// suits reports whether a row could be one of the header's entries: it is not
// if it has words or numbers for fields, and none can be read.
func (h *header) suits(row document.Row) bool {
	tried := 0
	for i, cell := range row.Cells[:min(len(row.Cells), len(h.fields))] {
		if field := h.fields[i]; field != nil && cell != nil {
			if fit := field.Read(cell.String()).Fit; fit > system.FitAny {
				return true
			} else if fit == system.FitNone {
				tried++
			}
		}
	}
	return tried == 0
}

// tableOf returns the kind whose entries a table with these columns holds as it stands, or nil.
func (g *game) tableOf(titles []string) *kind {
	return lists.Find(g.kinds, func(k *kind) bool {
		return slices.ContainsFunc(k.Tables, func(table *system.RowTable) bool { return len(k.lacking(table, titles)) == 0 })
	})
}

// lacking returns the columns of one of a kind's tables that are not among some titles.
func (k *kind) lacking(table *system.RowTable, titles []string) []string {
	return slices.DeleteFunc(slices.Clone(table.Columns), func(want string) bool { return outline.Column(k.Kind, titles, want) >= 0 })
}

func cellTexts(cells []document.Text) []string {
	return lists.Map(cells, func(cell document.Text) string { return strings.ReplaceAll(cell.String(), "\n", " ") })
}
