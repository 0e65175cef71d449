package studio

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/textfile"
	"github.com/rulewright/rulewright/schema"
)

var (
	// numbered matches the number that puts a file's name in order, and what parts it from the rest.
	numbered    = lazy.Regexp(`^(\d{1,3})[-_]`)
	noLetters   = lazy.Regexp(`[^\pL\pM\pN]+`)
	punctuation = lazy.Regexp("[\\\\`*_\\[\\]<>{}#|~&%]")
	frontMatter = lazy.Regexp(`\A---\n(?s:.*?\n)??---\n`)
	titleLine   = lazy.Regexp(`(?m)^title:.*`)
	topHeading  = lazy.Regexp(`(?m)^(# .*|.+\n=+ *$)`)
)

func slug(title string) string {
	const longest = 60
	letters := []rune(noLetters.ReplaceAllString(strings.ToLower(title), "-"))
	return strings.Trim(string(letters[:min(len(letters), longest)]), "-")
}

func heading(title string) string { return "# " + punctuation.ReplaceAllString(title, `\$0`) }

func opening(title string) []byte { return []byte(heading(title) + "\n\n") }

// add makes a last chapter, and gives the name of its file.
func (s *Session) add(r Request) (Reply, error) {
	last, taken := 0, map[string]bool{}
	for name := range s.files {
		if match := numbered.FindStringSubmatch(name); match != nil && isChapter(name) {
			number, _ := strconv.Atoi(match[1])
			last = max(last, number)
		}
		taken[numbered.ReplaceAllString(strings.ToLower(name), "")] = true
	}
	if book, err := s.edition(); err == nil {
		for _, chapter := range book.Result.Book.Chapters {
			taken[strings.TrimPrefix(chapter.ID, "chapter/")+".md"] = true
		}
	}
	stem := cmp.Or(slug(r.Text), "chapter")
	name := stem + ".md"
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s-%d.md", stem, n)
	}
	// Among names that have no numbers, one that has would come first.
	if last > 0 && last < 999 {
		name = fmt.Sprintf("%02d-%s", last+1, name)
	}
	name, text := s.publishable(name, opening(r.Text))
	return Reply{name, Files{name: text}}, nil
}

// publishable marks a new chapter if the book's notes must opt in, or moves it into the folder that the book's own tool publishes.
func (s *Session) publishable(name string, text []byte) (string, []byte) {
	isPublished := func(name string, text []byte) bool {
		book, err := s.with(Files{name: text})
		return s.files[name] == nil && err == nil && book.Result.WhyLeftOut(name) == ""
	}
	names := []string{name}
	if book, err := s.edition(); err == nil && len(ownChapters(book.Book)) > 0 {
		top, _, _ := strings.Cut(path.Dir(ownChapters(book.Book)[0].File), "/")
		names = append(names, path.Join(top, name))
	}
	for _, name := range names {
		for _, text := range [][]byte{text, append([]byte("---\npublish: true\n---\n"), text...)} {
			if isPublished(name, text) {
				return name, text
			}
		}
	}
	return name, text
}

// rewrite returns a chapter with its front matter and its body changed, and its encoding and line ends as they were.
func (s *Session) rewrite(name string, change func(front, body string) string) ([]byte, error) {
	data, err := s.files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, err := dsl.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	front := frontMatter.FindString(text)
	return textfile.Rewrite(data, change(front, text[len(front):]))
}

func replaceFirst(text string, pattern lazy.Pattern, with string) string {
	if at := pattern.FindStringIndex(text); at != nil {
		return text[:at[0]] + with + text[at[1]:]
	}
	return text
}

// retitle changes a chapter's title wherever it is written, which the compiler
// is asked to confirm. Its file keeps its name, and so its address.
func (s *Session) retitle(r Request) (Reply, error) {
	title := strings.Join(strings.Fields(r.Text), " ")
	for _, headed := range []func(body string) string{
		func(body string) string { return replaceFirst(body, topHeading, heading(title)) },
		func(body string) string { return string(opening(title)) + body },
	} {
		text, err := s.rewrite(r.File, func(front, body string) string {
			return replaceFirst(front, titleLine, "title: "+strconv.Quote(title)) + headed(body)
		})
		if err != nil {
			return Reply{}, err
		}
		book, err := s.with(Files{r.File: text})
		if err != nil {
			return Reply{}, err
		}
		if slices.ContainsFunc(ownChapters(book), func(c schema.Chapter) bool { return c.File == r.File && c.Title == title }) {
			return Reply{Files: Files{r.File: text}}, nil
		}
	}
	return Reply{}, errors.New("this chapter cannot be given that title here: change the title in its text")
}
