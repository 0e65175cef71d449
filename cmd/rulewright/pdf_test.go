package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/schema"
)

// setPDF runs "rulewright pdf", and returns the file.
func setPDF(t *testing.T, args ...string) string {
	for _, program := range []string{"typst", "pdftotext"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("this test needs %s on the PATH", program)
		}
	}
	file := filepath.Join(t.TempDir(), "book.pdf")
	if out, err := exec.Command("rulewright", append(append([]string{"pdf"}, args...), "-o", file)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	} else if strings.Contains(string(out), "converge") { // the pages that it gives may be wrong
		t.Errorf("%s", out)
	}
	return file
}

// typeset runs "rulewright pdf", and returns the lines of each page as pdftotext reads them.
func typeset(t *testing.T, args ...string) (pages [][]string) {
	file := setPDF(t, args...)
	text, err := exec.Command("pdftotext", "-raw", file, "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	plain := strings.NewReplacer("’", "'", "\u2060", "").Replace(string(text))
	for page := range strings.SplitSeq(strings.TrimSuffix(plain, "\f"), "\f") {
		pages = append(pages, strings.Split(page, "\n"))
	}
	return pages
}

// pagesWith returns the numbers of the pages that have a line with that start.
func pagesWith(pages [][]string, start string) (numbers []int) {
	for i, lines := range pages {
		if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, start) }) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func compiled(t *testing.T, name string) *schema.Book {
	book, err := source.Open(name, "")
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	result, err := book.Compile()
	if err != nil {
		t.Fatal(err)
	}
	return result.Book
}

var (
	indexLine    = regexp.MustCompile(`(?s)(\S.*?)\s(\d+)\n`)
	indexHeading = regexp.MustCompile(`^(?:.|\d+|Index|INDEX .*|.* INDEX)$`)
)

// indexLines returns the page that an index gives for each of its lines, however they wrap.
func indexLines(lines []string) map[string]int {
	lines = slices.DeleteFunc(lines, indexHeading.MatchString)
	index := map[string]int{}
	for _, match := range indexLine.FindAllStringSubmatch(strings.Join(lines, "\n")+"\n", -1) {
		index[strings.ReplaceAll(match[1], "\n", " ")], _ = strconv.Atoi(match[2])
	}
	return index
}

func TestEveryEntryIsOnThePageThatTheIndexGives(t *testing.T) {
	for _, name := range []string{"heartlands", "t13-annexes"} {
		t.Run(name, func(t *testing.T) {
			pages, book := typeset(t, name), compiled(t, name)
			starts := pagesWith(pages, "Index")
			index := indexLines(slices.Concat(pages[starts[len(starts)-1]-1:]...))
			for entry := range book.All() {
				lines := []string{entry.Name}
				if qualified := entry.Name + " " + book.Kind(entry.Kind()).Title; index[qualified] > 0 {
					lines[0] = qualified
				}
				for _, alias := range entry.Meta.Aliases {
					lines = append(lines, alias+" see "+entry.Name)
				}
				name := regexp.MustCompile(`(?m)^` + strings.ReplaceAll(regexp.QuoteMeta(entry.Name), " ", `\s`))
				for _, line := range lines {
					if page := index[line]; page == 0 || !name.MatchString(strings.Join(pages[page-1], "\n")) {
						t.Errorf("the index gives page %d for %q, where no line starts with that entry's name", page, line)
					}
				}
			}
		})
	}
}

// charms makes a book of testdata/lantern's game, with one chapter.
func charms(t *testing.T, chapter string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/lantern")); err != nil {
		t.Fatal(err)
	}
	save(t, filepath.Join(dir, "charms.md"), "# Charms\n\n"+chapter)
	return dir
}

// charm returns an entry of numbered paragraphs.
func charm(name string, paragraphs int) string {
	text := "## " + name + " · First · 1\n\nTouch · 1 minute\n\n"
	for i := range paragraphs {
		text += fmt.Sprintf("%s step %d ends.\n\n", name, i+1)
	}
	return text
}

func TestShortCardsAreWholeAndNoneIsCut(t *testing.T) {
	lengths, chapter := map[string]int{"Yew": 90}, charm("Yew", 90)
	for i, name := range strings.Fields("Ash Birch Cedar Elm Fir Hazel Larch Oak Pine Rowan") {
		lengths[name] = 2 + i%2
		chapter += charm(name, lengths[name])
	}
	dir := charms(t, chapter)
	book, deck := typeset(t, dir, "--paper", "a5"), typeset(t, dir, "--cards")
	for name, length := range lengths {
		on := pagesWith(book, name+" step")
		if hasName := slices.Contains(pagesWith(book, name+" First"), on[0]); (len(on) > 1) != (name == "Yew") || !hasName {
			t.Errorf("%s is on pages %v", name, on)
		}
		for i := range length {
			line := fmt.Sprintf("%s step %d ends.", name, i+1)
			if len(pagesWith(book, line)) != 1 || strings.Count(strings.Join(slices.Concat(deck...), " "), line) != 1 {
				t.Errorf("the book or the deck does not have %q once", line)
			}
		}
	}
}

func TestATableHasItsHeaderOnEveryPage(t *testing.T) {
	for _, columns := range []int{1, 9} { // within a column, and across the page
		table := "| Heading |" + strings.Repeat(" More |", columns) + "\n|--|" + strings.Repeat("--|", columns) + "\n"
		for i := range 140 {
			table += fmt.Sprintf("| Row %d. |%s\n", i, strings.Repeat(" something |", columns))
		}
		pages := typeset(t, charms(t, table))
		if rows, headers := pagesWith(pages, "Row "), pagesWith(pages, "Heading More"); len(rows) < 2 || !slices.Equal(rows, headers) {
			t.Errorf("rows are on pages %v, and headers on %v", rows, headers)
		}
		for i := range 140 {
			if len(pagesWith(pages, fmt.Sprintf("Row %d. something", i))) != 1 {
				t.Errorf("row %d of %d columns is not there once", i, columns)
			}
		}
	}
}

func TestWithoutTypstOneLineSaysHowToGetIt(t *testing.T) {
	for wanted, args := range map[string][]string{
		"get it from https://typst.app": {"-o", filepath.Join(t.TempDir(), "book.pdf")},
		"Wrote the source":              {"--source", t.TempDir()},
	} {
		command := exec.Command("rulewright", append([]string{"pdf", "testdata/lantern"}, args...)...)
		command.Env = append(os.Environ(), "PATH=")
		out, err := command.CombinedOutput()
		if !strings.Contains(string(out), wanted) || strings.Count(string(out), "\n") != 1 || (err != nil) != (args[0] == "-o") {
			t.Errorf("%v: %v\n%s", args, err, out)
		}
	}
}
