package imported

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
)

// filesOf reads "01-a.md: One / Two; 02-b.md: Three", where a slash parts paragraphs.
func filesOf(list string) map[string][]byte {
	files := map[string][]byte{}
	for file := range strings.SplitSeq(list, "; ") {
		name, text, _ := strings.Cut(file, ": ")
		files[name] = []byte(strings.ReplaceAll(text, " / ", "\n\n") + "\n")
	}
	return files
}

// update returns the book after a draft, as filesOf takes it, or else the conflicts.
func update(record []byte, book, draft string, opts Options) (string, []byte, error) {
	folder := fstest.MapFS{RecordFile: {Data: record}}
	for name, data := range filesOf(book) {
		folder[name] = &fstest.MapFile{Data: data}
	}
	plan, err := NewPlan(folder, filesOf(draft), opts)
	if err != nil {
		return "", nil, err
	}
	var all []string
	for _, c := range plan.Conflicts {
		all = append(all, fmt.Sprintf("%s:%d: %s | %s", c.File, c.Line, c.Book, c.Draft))
	}
	for _, change := range plan.Changes {
		if folder[change.File] = (&fstest.MapFile{Data: change.After}); change.After == nil {
			delete(folder, change.File)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(folder)) {
		if name != RecordFile && plan.Conflicts == nil {
			all = append(all, name+": "+strings.TrimSuffix(string(folder[name].Data), "\n"))
		}
	}
	return strings.ReplaceAll(strings.Join(all, "; "), "\n\n", " / "), folder[RecordFile].Data, nil
}

type updateCase struct{ name, last, book, draft, want string }

func check(t *testing.T, record func(map[string][]byte) []byte, opts Options, cases []updateCase) {
	opts.Rewritten = true
	for _, c := range cases {
		got, next, err := update(record(filesOf(c.last)), c.book, c.draft, opts)
		if err != nil || got != c.want {
			t.Errorf("%s:\n got %q (%v)\nwant %q", c.name, got, err, c.want)
		} else if string(next) != string(record(filesOf(c.last))) {
			if again, _, err := update(next, got, c.draft, Options{Rewritten: true}); again != got {
				t.Errorf("%s: the same draft again gives %q (%v)", c.name, again, err)
			}
		}
	}
}

func TestMergingParagraphs(t *testing.T) {
	const oil, wax = "Oil burns all night.", "Wax is soft and white."
	cases := []updateCase{
		{"different paragraphs", "a / b / c", "A / b / c", "a / b / C", "A / b / C"},
		{"neighbours", "a / b", "A / b", "a / B", "A / B"},
		{"an addition before an edit", "a / b", "a / B", "a / n / b", "a / n / B"},
		{"additions in one place", "a / b", "a / m / b", "a / n / b", "a / m / n / b"},
		{"one addition made in both", "a", "a / m", "a / m / n", "a / m / n"},
		{"two wordings of one addition", "a", "a / " + oil, "a / Oil burns all day.", "1-a.md:3: " + oil + " | Oil burns all day."},
		{"rows", "|a|\n|-|\n|1|\n|2|", "|a|\n|-|\n|one|\n|2|", "|a|\n|-|\n|1|\n|two|\n|3|", "|a|\n|-|\n|one|\n|two|\n|3|"},
		{"items", "x / - a\n- b", "x / - A\n- b", "x / - n\n- a\n- b / y", "x / - n\n- A\n- b / y"},
		{"front matter", "# 1 / a", "---\norder: 2\n---\n# 1 / a", "# 2 / a", "---\norder: 2\n--- / # 2 / a"},
		{"line ends and a mark", "a / b", "\ufeffA\r\n\r\nb\r", "a / B", "\ufeffA\r\n\r\nB\r"},
		{"one paragraph", "a / b / c", "a / B / c", "a / β / C", "1-a.md:3: B | β"},
		{"one of several that the draft changed", oil + " / " + wax, "Oil burns all day. / " + wax,
			"Oil burns all week. / Wax is soft and red.", "1-a.md:1: Oil burns all day. | Oil burns all week."},
		{"a fix made in both, beside more", oil + " / " + wax, "Oil burns all day. / " + wax,
			"Oil burns all day. / n / Wax is soft and red.", "Oil burns all day. / n / Wax is soft and red."},
		{"an addition between two edits", oil + " / " + wax, oil + " / m / " + wax,
			"Oil burns all day. / Wax is soft and red.", "Oil burns all day. / m / Wax is soft and red."},
		{"an edit of what the draft removed", "a / b / c", "a / B / c", "a / c", "1-a.md:3: B | "},
		{"a removal of what the draft edited", "a / b / c", "a / c", "a / B / c", "1-a.md:3:  | B"},
		{"removals", "a / b / c / d", "a / c / d", "a / d", "a / d"},
		{"an addition to a removed section", "a / ## S / b / ## T", "a / ## S / b / m / ## T", "a / ## T", "1-a.md:3: ## S / b / m | "},
		{"a section after a removed one", "a / ## S / b", "a / ## S / b / ## M", "a", "a / ## M"},
		{"an edit of what the draft moved", "a / b / c / d", "A / b / c / d", "b / c / d / a", "b / c / d / A"},
	}
	for i, c := range cases {
		cases[i] = updateCase{c.name, "1-a.md: " + c.last, "1-a.md: " + c.book, "1-a.md: " + c.draft, c.want}
		if !strings.HasPrefix(c.want, "1-a.md") {
			cases[i].want = "1-a.md: " + c.want
		}
	}
	check(t, Record, Options{}, cases)
}

const two = "01-a.md: # A / a / aa; 02-b.md: # B / b / bb"

func TestChaptersKeepTheirIdentity(t *testing.T) {
	check(t, Record, Options{}, []updateCase{
		{"a chapter before an edited one", two, "01-a.md: # A / a / aa; 02-b.md: # B / mine / bb",
			"01-a.md: # A / a / aa; 02-n.md: # N; 03-b.md: # B / b / BB", "01-a.md: # A / a / aa; 02-n.md: # N; 03-b.md: # B / mine / BB"},
		{"a new title", two, "01-a.md: # A / a / aa; 02-b.md: # B / mine / bb",
			"01-a.md: # A / a / aa; 02-c.md: # C / b / bb", "01-a.md: # A / a / aa; 02-c.md: # C / mine / bb"},
		{"a namesake before it", "01-a.md: # A / a / aa", "01-a.md: # A / a / mine",
			"01-a.md: # A / n / nn; 02-a-2.md: # A / a / aa", "01-a.md: # A / n / nn; 02-a-2.md: # A / a / mine"},
		{"a chapter cut in two", "01-a.md: # A / a / b / secret", "01-a.md: # A / a / mine / %%secret%%",
			"01-a.md: # A / a; 02-b.md: # B / b / secret", "01-a.md: # A / a; 02-b.md: # B / mine / %%secret%%"},
		{"a conflict amid what was moved", "01-a.md: # A / a / aa / b / c / d", "01-a.md: # A / a / aa / b / mine / d",
			"01-a.md: # A / a / aa; 02-b.md: # B / b / theirs / d", "01-a.md:9: mine | "},
		{"the draft's order", two, two, "01-b.md: # B / b / bb; 02-a.md: # A / a / aa", "01-b.md: # B / b / bb; 02-a.md: # A / a / aa"},
		{"the writer's order", two, "01-b.md: # B / b / bb; 02-a.md: # A / a / aa",
			"01-a.md: # A / a / AA; 02-b.md: # B / b / bb; 03-n.md: # N", "01-b.md: # B / b / bb; 02-a.md: # A / a / AA; 03-n.md: # N"},
		{"the writer's chapters", two, "00-p.md: # P; 01-a.md: # A / a / aa; 02-m.md: # M; 03-b.md: # B / b / bb; 90-z.md: # Z",
			"01-n.md: # N; 02-o.md: # O; 03-a.md: # A / a / aa; 04-b.md: # B / b / bb",
			"00-p.md: # P; 01-n.md: # N; 02-o.md: # O; 03-a.md: # A / a / aa; 04-m.md: # M; 05-b.md: # B / b / bb; 90-z.md: # Z"},
		{"the writer's name", two, "01-a.md: # A / a / aa; gm/lore.md: # B / b / bb",
			"01-a.md: # A / a / aa; 02-b.md: # B / b / BB", "01-a.md: # A / a / aa; gm/lore.md: # B / b / BB"},
		{"links and settings", two, two + `; book.toml: exclude = ["02-b.md"]; m.md: [[02-b#B]], [b](./02-b.md), [[02-bc]], 02-b`,
			"01-n.md: # N; 02-a.md: # A / a / aa; 03-b.md: # B / b / bb", "01-n.md: # N; 02-a.md: # A / a / aa; 03-b.md: # B / b / bb; " +
				`book.toml: exclude = ["03-b.md"]; m.md: [[03-b#B]], [b](./03-b.md), [[02-bc]], 02-b`},
		{"a deleted chapter", two, "02-b.md: # B / b / bb", two, "02-b.md: # B / b / bb"},
		{"a deleted chapter that the draft changes", two, "02-b.md: # B / b / bb",
			"01-a.md: # A / a / AA; 02-b.md: # B / b / bb", "01-a.md:0:  | # A / a / AA"},
		{"an edited chapter that the draft lacks", two, "01-a.md: # A / mine; 02-b.md: # B / b / bb",
			"01-b.md: # B / b / bb", "01-a.md:0: # A / mine | "},
		{"pictures", "01-a.md: a / ![](images/aaaaaaaaaaaa.png) / ![](images/bbbbbbbbbbbb.png); images/aaaaaaaaaaaa.png: 1; images/bbbbbbbbbbbb.png: 2",
			"01-a.md: a / ![](images/aaaaaaaaaaaa.png) / ![](images/bbbbbbbbbbbb.png); images/aaaaaaaaaaaa.png: 1; images/bbbbbbbbbbbb.png: 2; " +
				"m.md: ![](images/aaaaaaaaaaaa.png)", "01-a.md: a / ![](images/cccccccccccc.png); images/cccccccccccc.png: 3",
			"01-a.md: a / ![](images/cccccccccccc.png); images/aaaaaaaaaaaa.png: 1; images/cccccccccccc.png: 3; m.md: ![](images/aaaaaaaaaaaa.png)"},
	})
}

func TestAKilledUpdateIsFinished(t *testing.T) {
	const a, b, added = "a.md: # A / a / aa", "b.md: # B / b / bb", "01-m.md: # M; 02-n.md: # N; "
	const draft = added + "03-" + a + "; 04-" + b
	check(t, Record, Options{}, []updateCase{
		{"while writing", two, two + "; " + added + "03-" + a, draft, draft},
		{"while removing", two, "02-" + b + "; " + draft, draft, draft},
		{"before the record", two, draft, draft, draft},
	})
}

func TestChoices(t *testing.T) {
	check(t, Record, Options{Choices: []Choice{Book, Both}, Prefer: Draft}, []updateCase{
		{"each in turn", "1-a.md: a / x / b / y / c", "1-a.md: A / x / B / y / C", "1-a.md: α / x / β / y / γ", "1-a.md: A / x / B / β / y / γ"},
	})
}

func TestARecordOfFormat1(t *testing.T) {
	format1 := func(files map[string][]byte) []byte {
		sums := map[string]string{}
		for name, data := range files {
			sums[name] = checksum(data)
		}
		data, _ := json.Marshal(sums)
		return data
	}
	check(t, format1, Options{}, []updateCase{
		{"no edits", two, two, "01-b.md: # B / b / BB", "01-b.md: # B / b / BB"},
		{"edits in both", two, "01-a.md: # A / a / aa; 02-b.md: # B / mine / bb",
			"01-a.md: # A / a / aa; 02-n.md: # N; 03-b.md: # B / b / BB", "01-a.md: # A / a / aa; 02-n.md: # N; 03-b.md: # B / mine / BB"},
		{"one paragraph", "1-a.md: a / b", "1-a.md: a / B", "1-a.md: a / β", "1-a.md:3: B | β"},
	})
	const traded = "01-b.md: # B / b / bb; 02-a.md: # A / a / aa"
	check(t, format1, Options{Rearranged: true}, []updateCase{{"the studio's order", traded, traded, two, traded}})
}

func TestRefusals(t *testing.T) {
	const book = "01-oil.md: # Oil / It burns all night, and smokes in the damp. / ## Prices / A flask costs two pence."
	record := Record(filesOf(book))
	if _, _, err := update(record, book, "01-oil.md: # Oil / Whales are hunted off the northern capes.", Options{}); !errors.Is(err, ErrUnrelated) {
		t.Errorf("an unrelated file under the book's title gives %v", err)
	}
	if _, _, err := update(record, book, "01-fuel.md: # Fuel / It burns all night, but smokes in the damp.", Options{}); err != nil {
		t.Errorf("a draft that changes each paragraph gives %v", err)
	}
	_, _, err := update(record, book+`; book.toml: exclude = ["01-*"]`, "01-n.md: # N; 02"+book[2:], Options{})
	if err == nil || !strings.Contains(err.Error(), `"01-*"`) {
		t.Errorf("a pattern that would hide another chapter gives %v", err)
	}
	if _, _, err := update([]byte("null"), book, book, Options{}); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a damaged record gives %v", err)
	}
}

func TestEditsOfDifferentParagraphsAreAllKept(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var last, book, draft, want []string
		for i := range rapid.IntRange(1, 300).Draw(t, "paragraphs") {
			old := fmt.Sprintf("a%d b%[1]d c%[1]d", i)
			edits := [][]string{{old}, {old + " d"}, {}, {old, fmt.Sprint("e", i)}}
			edit := edits[rapid.IntRange(0, 3).Draw(t, "edit")]
			last, want = append(last, old), append(want, edit...)
			if rapid.Bool().Draw(t, "by the writer") {
				book, draft = append(book, edit...), append(draft, old)
			} else {
				book, draft = append(book, old), append(draft, edit...)
			}
		}
		text := func(paragraphs []string) string {
			return "1-a.md: " + strings.Join(append([]string{"# A"}, paragraphs...), " / ")
		}
		got, _, err := update(Record(filesOf(text(last))), text(book), text(draft), Options{Rewritten: true})
		sorted := func(text string) []string { return slices.Sorted(strings.SplitSeq(text, " / ")) }
		if err != nil || !slices.Equal(sorted(got), sorted(text(want))) {
			t.Fatalf("got %q (%v)\nwant %q", got, err, text(want))
		}
	})
}

// FuzzMerge holds a merge to losing no paragraph that is new on either side, and to no clash with a draft that is as it was.
func FuzzMerge(f *testing.F) {
	f.Add("# a\n\nb\n\n- c\n- d", "---\nx: 1\n---\n# a\n\nb b\n\n- c\n- d", "# a\n\n- d\n- e\n\n## f\n\nb")
	f.Fuzz(func(t *testing.T, last, book, draft string) {
		base, ours, theirs := keysOf(split(last)), split(book), split(draft)
		var got []string
		for _, piece := range merge(base, ours, theirs) {
			got = append(got, keysOf(slices.Concat(piece.settled, piece.book, piece.draft))...)
		}
		for _, p := range slices.Concat(ours, theirs) {
			if !slices.Contains(base, p.key) && !slices.Contains(got, p.key) {
				t.Errorf("%q is lost", p.text)
			}
		}
		if merged := merge(base, ours, split(last)); slices.ContainsFunc(merged, func(p piece) bool { return p.clash }) {
			t.Error("a draft with no changes clashes")
		}
	})
}
