package studio

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/textfile"
)

var (
	// numbered matches the number that puts a file's name in order, and what parts it from the rest.
	numbered    = lazy.Regexp(`^(\d{1,3})[-_]`)
	noLetters   = lazy.Regexp(`[^\pL\pM\pN]+`)
	punctuation = lazy.Regexp("[\\\\`*_\\[\\]<>{}#|~&%]")
	frontMatter = lazy.Regexp(`\A---\n(?s:.*?\n)??---\n`)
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

// apply adds to some changes the edits of the book that those give.
func (s *Session) apply(changes Files, book *editor.Book, edits []editor.Edit) error {
	texts, err := book.Apply(edits)
	if err != nil {
		return err
	}
	files := changed(s.files, changes)
	for name, text := range texts {
		if changes[name], err = textfile.Rewrite(files[name].Data, text); err != nil {
			return err
		}
		changes[name] = append([]byte{}, changes[name]...) // nil would remove the file
	}
	return nil
}

// paragraph adds the request's text after the paragraph at a place, and gives the place where that text ends.
func (s *Session) paragraph(book *edition, r Request) (Reply, error) {
	edit, err := book.AddParagraph(r.File, r.At, r.Text)
	if err != nil {
		return Reply{}, err
	}
	lines := strings.Split(strings.TrimRight(edit.Text, "\n >"), "\n")
	end := editor.Position{Line: edit.Range.Start.Line + len(lines) - 1, Column: len(utf16.Encode([]rune(lines[len(lines)-1])))}
	changes := Files{}
	return Reply{end, changes}, s.apply(changes, book.Book, []editor.Edit{edit})
}
