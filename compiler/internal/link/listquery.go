package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/query"
	"github.com/rulewright/rulewright/schema"
)

// A selection is what a {{list}} asks for.
type selection struct {
	entries []*schema.Entry
	orders  []order
	// columns is nil unless the list names them. It leaves out the name, which always comes first.
	columns []*schema.Field
}

var listOption = lazy.Regexp(`(?i)^(sort|columns?):(.*)$`)

// choose reads the parts that follow a list's kind. Its error is a [query.Mistake].
func (l *listable) choose(parts []string) (s selection, err error) {
	var filters []string
	for i := 0; i < len(parts); i++ {
		m := listOption.FindStringSubmatch(parts[i])
		if m == nil {
			filters = append(filters, parts[i])
			continue
		}
		names := m[2]
		for (names == "" || strings.HasSuffix(names, ",")) && i+1 < len(parts) && !strings.ContainsAny(parts[i+1], ":<>=") {
			i++
			names += parts[i] // as in "columns: band, cost"
		}
		if err := l.readOption(&s, strings.ToLower(m[1]), names); err != nil {
			return s, err
		}
	}
	q, err := l.parser.Parse(strings.Join(filters, " "))
	if err != nil {
		return s, err
	}
	q = *cmp.Or(q.AsPrinted, &q)
	if words := slices.Concat(q.Words, slices.Concat(q.Without...)); len(words) > 0 {
		return s, l.noFilter(words[0])
	}
	s.entries, err = l.keep(q.Filters)
	return s, err
}

// noFilter says how a bare word could be made a filter.
func (l *listable) noFilter(word string) query.Mistake {
	problem := report.Quote(word) + " is no filter"
	for _, field := range l.kind.Fields {
		if l.having[field.Name][query.Facet{Sort: query.AsWord, Value: word}.Key()] != nil {
			meant := field.Name + ":" + word
			return query.Mistake{Problem: problem, Hint: "write " + meant, Typed: word, Meant: meant}
		}
	}
	return query.Mistake{
		Problem: problem, Hint: `write FIELD:VALUE, with commas between several values, and "quotation marks" around one of several words`,
	}
}

func (l *listable) readOption(s *selection, option, names string) error {
	if fold.Key(names) == "" {
		return query.Mistake{Problem: option + ": needs a field", Hint: "write one, or several with commas between them"}
	}
	if option != "sort" && s.columns == nil {
		s.columns = []*schema.Field{}
	}
	for name := range strings.SplitSeq(names, ",") {
		if name = strings.Trim(name, `"`); fold.Key(name) == "" {
			continue
		}
		field, err := l.column(strings.TrimPrefix(name, "-"))
		switch {
		case err != nil:
			return err
		case option == "sort":
			s.orders = append(s.orders, order{field, name[0] == '-'})
		case field != nil && !slices.Contains(s.columns, field):
			s.columns = append(s.columns, field)
		}
	}
	return nil
}

// column returns the field of the kind that a writer means by a name, or nil for the entry's own name.
func (l *listable) column(name string) (*schema.Field, error) {
	key := fold.Key(name)
	if key == "name" {
		return nil, nil
	}
	meant, err := l.parser.Field(name)
	isProse := slices.ContainsFunc(l.kind.Fields, func(f schema.Field) bool { return f.Type == schema.TypeProse && fold.Key(f.Name) == key })
	if isProse || key == "text" || err == nil && l.kind.Field(meant.Name) == nil {
		return nil, query.Mistake{Problem: "a list cannot show or sort by " + report.Quote(name), Hint: "name one of an entry's short values"}
	} else if err != nil {
		return nil, err
	}
	return l.kind.Field(meant.Name), nil
}

// faultyPart returns the one of a list's parts with which a mistake first shows.
func (l *listable) faultyPart(parts []string, mistake query.Mistake) string {
	for i, part := range parts {
		if _, err := l.choose(parts[:i+1]); err != nil && err.Error() == mistake.Error() {
			return part
		}
	}
	return ""
}
