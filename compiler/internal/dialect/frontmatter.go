package dialect

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

var (
	fencedMatter = lazy.Regexp(`\A(\s*\n)?(---|\+\+\+)[ \t]*\n((?s:.*?))(?m:^(?:---|\+\+\+|\.\.\.)[ \t]*$)`)
	setting      = lazy.Regexp(`\A(?:#.*\n|\s*\n)*["']?[\pL_][\pL\pN_ .-]*["']?\s*[:=]`)
	heading      = lazy.Regexp(`(?m)^(?:##+ |[#*].*[·•|])`)
	// bareMatter is MkDocs' metadata, which a blank line ends.
	bareMatter = lazy.Regexp(`\A((?: {0,3}[\w-]+:.*\n(?:(?:    |\t).*\n)*)+)(?:[ \t]*\n|#|\z)`)
	brewMatter = lazy.Regexp("\\A(?:```metadata\n((?s:.*?))\n```(?:\n|\\z))?\\s*(?:```css\n((?s:.*?))\n```(?:\n|\\z))?")
	flatPair   = lazy.Regexp(`(?m)^ {0,3}["']?([\pL_][\pL\pN_ .-]*?)["']?[ \t]*[:=][ \t]*(.*(?:\n(?:    |\t).*)*)`)
	// knownKeys are settings of other tools. They tell settings from a writer's own labels.
	knownKeys = strings.Fields("aliases author authors base_url category date description draft hide keywords layout nav_order " +
		"permalink publish published slug subtitle summary tags template title weight")
)

// frontMatter reads the settings that start a file. It blanks them out of the buffer, and returns their text.
func (d *Document) frontMatter() string {
	end := d.fencedMatter()
	if end == 0 {
		end = d.brewMatter()
	}
	if end == 0 {
		end = d.bareMatter()
	}
	if end > 0 {
		blank(d.buffer[:end], ' ')
		d.FrontMatter.Span = dsl.Span{Start: 0, End: end}
		if d.FrontMatter.Pairs == nil {
			d.FrontMatter.Pairs = []Pair{}
		}
		d.Blocks = append(d.Blocks, Block{Kind: BlockDefinition, Span: dsl.Span{Start: 0, End: end}, Content: dsl.Span{Start: 0, End: end}})
	}
	return d.Source.Text[:end]
}

// fencedMatter reads YAML or TOML, but not a chapter's text between two rules.
func (d *Document) fencedMatter() (end int) {
	match := fencedMatter.FindStringSubmatchIndex(d.Source.Text)
	if match == nil {
		return 0
	}
	span := group(match, 3, 0)
	text := d.Source.Text[span.Start:span.End]
	flat := sync.OnceValue(func() Value { return d.readFlat(span) })
	usual := match[2] < 0 && (text == "" || setting.MatchString(text) && !heading.MatchString(text))
	if !usual && !slices.ContainsFunc(flat().Pairs, func(pair Pair) bool { return slices.Contains(knownKeys, pair.Key.Text) }) {
		return 0
	}
	var mistake *fault
	if d.Source.Text[match[4]] == '+' {
		d.FrontMatter, mistake = readTOML(span, text)
	} else {
		d.FrontMatter, mistake = readYAML(d.Source.Text, span, text)
	}
	if mistake != nil {
		// Its plain lines still hold, or a slip would publish a private note.
		d.FrontMatter = flat()
		d.reportFault(mistake, "only the plain lines of this front matter are read")
	}
	return match[1]
}

func (d *Document) reportFault(mistake *fault, outcome string) {
	const usual = `write "key: value" on each line, with quotation marks around a value that holds a colon or starts with a sign`
	d.report(mistake.at, dsl.Warning, "bad-metadata", outcome+": "+mistake.reason.Error(), report.HintFor(mistake.reason, usual))
}

// brewMatter reads the two fences with which the Homebrewery starts a download.
func (d *Document) brewMatter() (end int) {
	if !strings.HasPrefix(d.Source.Text, "```") || !IsBrew(d.Source.Text) {
		return 0
	}
	match := brewMatter.FindStringSubmatchIndex(d.Source.Text)
	settings, style := group(match, 1, 0), group(match, 2, 0)
	d.brew.style = d.Source.Text[style.Start:style.End]
	all, mistake := readYAML(d.Source.Text, settings, d.Source.Text[settings.Start:settings.End])
	if mistake != nil {
		all = d.readFlat(settings)
	}
	// Its other keys are the Homebrewery's own: "published" is about that site's list of brews.
	d.FrontMatter.Pairs = slices.DeleteFunc(all.Pairs, func(pair Pair) bool { return pair.Key.Text != "title" })
	return match[1]
}

// bareMatter takes labelled lines for settings only if most are known, and they
// are in lower case or have a title. Any others are a chapter's first words.
func (d *Document) bareMatter() (end int) {
	match := bareMatter.FindStringSubmatchIndex(d.Source.Text[:min(len(d.Source.Text), maxRecordBytes)])
	if match == nil {
		return 0
	}
	flat := d.readFlat(group(match, 1, 0))
	known, lower := 0, false
	for _, pair := range flat.Pairs {
		if slices.Contains(knownKeys, strings.ToLower(pair.Key.Text)) {
			known, lower = known+1, lower || slices.Contains(knownKeys, pair.Key.Text)
		}
	}
	if titled := flat.Get("title").Text != ""; 2*known < len(flat.Pairs) || !lower && (!titled || known < 2) {
		return 0
	}
	d.FrontMatter = flat
	return match[3]
}

// readFlat reads each line of the form "key: value" or "key = value" by itself.
func (d *Document) readFlat(span dsl.Span) Value {
	var flat Value
	text := d.Source.Text[span.Start:span.End]
	for _, match := range flatPair.FindAllStringSubmatchIndex(text, maxRecordTokens) {
		key, value := group(match, 1, 0), group(match, 2, 0)
		written, _, _ := strings.Cut(text[value.Start:value.End], " #")
		written = strings.TrimRight(written, " \t")
		if last := len(written) - 1; last > 0 && written[0] == written[last] && strings.ContainsAny(written[:1], `"'`) {
			written, value.Start = written[1:last], value.Start+1
		}
		at := span.Start + value.Start
		flat.Pairs = append(flat.Pairs, Pair{
			Part{group(match, 1, span.Start), text[key.Start:key.End]},
			scalar(dsl.Span{Start: at, End: at + len(written)}, strings.Join(strings.Fields(written), " ")),
		})
	}
	return flat
}

// readTOML reads the keys that stand above any table.
func readTOML(span dsl.Span, text string) (Value, *fault) {
	if len(text) > maxRecordBytes {
		return Value{}, tooLong(span)
	}
	place := func(node *unstable.Node) dsl.Span {
		return dsl.Span{Start: span.Start + int(node.Raw.Offset), End: span.Start + int(node.Raw.Offset+node.Raw.Length)}
	}
	read := func(node *unstable.Node) Value {
		at := place(node)
		if node.Kind == unstable.String {
			quotes := 1
			if written := text[node.Raw.Offset:]; strings.HasPrefix(written, `"""`) || strings.HasPrefix(written, "'''") {
				quotes = 3
			}
			at = dsl.Span{Start: at.Start + quotes, End: at.End - quotes}
		}
		return scalar(at, string(node.Data))
	}
	var mapping Value
	var parser unstable.Parser
	for parser.Reset([]byte(text)); parser.NextExpression() && parser.Expression().Kind == unstable.KeyValue; {
		keys, node := parser.Expression().Key(), parser.Expression().Value()
		if keys.Next(); !keys.IsLast() || node.Kind == unstable.InlineTable {
			continue
		}
		pair := Pair{Part{place(keys.Node()), string(keys.Node().Data)}, Value{Span: place(keys.Node()), Items: []Value{}}}
		if node.Kind != unstable.Array {
			pair.Value = read(node)
		}
		for items := node.Children(); items.Next(); {
			if item := items.Node(); len(item.Data) > 0 {
				pair.Value.Items = append(pair.Value.Items, read(item))
			}
		}
		mapping.Pairs = append(mapping.Pairs, pair)
	}
	if parser.Error() != nil {
		return Value{}, &fault{span, errors.New("it is not TOML")}
	}
	return mapping, nil
}
