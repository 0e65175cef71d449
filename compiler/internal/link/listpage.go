package link

import (
	"errors"
	"maps"
	neturl "net/url"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/query"
	"github.com/rulewright/rulewright/schema"
)

// listPage matches the address of a kind's list page, from any folder or in the single file, and gives its stem and query.
var listPage = lazy.Regexp(`^(?:rule:list:|#/|(?:\.{0,2}/)*)([^/?#:]+?)(?:\.html|/)?(?:\?([^#]*))?$`)

// listAddress returns the rule:list: address of a link to a kind's list page, or "" if it is none.
func (t *text) listAddress(address outline.Stated) string {
	m := listPage.FindStringSubmatch(address.Text)
	for _, kind := range t.Index.System.Kinds {
		if m != nil && (unescaped(m[1]) == kind.Name || unescaped(m[1])+".html" == kind.URL) {
			return strings.TrimSuffix("rule:list:"+kind.Name+"?"+t.listFilters(kind, m[2], address).Encode(), "?")
		}
	}
	return ""
}

// listFilters spells the fields and words of an address as the list page does. It reports and drops those that the page would not know.
func (t *text) listFilters(kind *system.Kind, written string, address outline.Stated) neturl.Values {
	asked, _ := neturl.ParseQuery(written) // it returns all that it could read
	known := neturl.Values{}
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		if slices.Contains([]string{"name", "sort-by", "show-as", "from-book"}, name) { // the page's own
			known[name] = asked[name]
			continue
		}
		column, err := t.Index.listables()[kind.Name]().column(name)
		if mistake, ok := errors.AsType[query.Mistake](err); ok {
			t.problems.Add(report.DeadAddress, address.At, "%s, so the link does not filter by it", mistake.Problem).
				Advise("%s", mistake.Hint).Replacement = mended(address.Text, mistake)
		}
		for _, value := range asked[name] {
			if column != nil {
				t.addFilter(known, kind.Field(column.Name), value, address)
			}
		}
	}
	return known
}

func (t *text) addFilter(known neturl.Values, field *system.Field, value string, address outline.Stated) {
	switch {
	case field.Words != nil && field.Words.Word(value) != "":
		known.Add(field.Name, field.Words.Word(value))
	case field.Type == schema.TypeWord && field.Words != nil:
		hint, closest := spelling.Suggest(value, field.Words.Names())
		t.problems.Add(report.DeadAddress, address.At, "there is no %s %s, so the link does not filter by it",
			field.Noun(), report.Quote(value)).
			Advise("%s", hint).Replacement = mended(address.Text, query.Mistake{Typed: value, Meant: neturl.QueryEscape(closest)})
	default:
		known.Add(field.Name, value)
	}
}
