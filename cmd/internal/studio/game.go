package studio

import (
	"errors"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/imported"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/starter"
	"github.com/rulewright/rulewright/internal/lazy"
)

var (
	// firstTable ends the keys that stand at the top of a TOML file.
	firstTable  = lazy.Regexp(`(?m)^[ \t]*\[\[?[\w."' -]+\]\]?[ \t]*(?:#.*)?$|\z`)
	systemLine  = lazy.Regexp(`(?m)^[ \t]*["']?system["']?[ \t]*=.*\n?`)
	extendsLine = lazy.Regexp(`(?m)^[ \t]*["']?extends["']?[ \t]*=`)
	// gameAdvice is what a new book with no game says in its book.toml.
	gameAdvice = lazy.Regexp(`(?m)^# This book has no game.*\n# system = .*\n`)
)

// A gameChoice tells the writer what a game finds in the book.
type gameChoice struct {
	arrival
	// Imported says that the chapters came from a manuscript, whose entries only an import with the game finds.
	Imported bool `json:"imported"`
}

// game names a bundled game, or none, in book.toml.
func (s *Session) game(book *edition, r Request) (Reply, error) {
	settings := starter.BookFile(book.Result.Book.Info.Title, gameOf(r))
	if s.files[source.BookFile] != nil {
		var extends bool
		var err error
		settings, err = s.rewrite(source.BookFile, func(_, text string) string {
			end := firstTable.FindStringIndex(text)[0]
			extends = extendsLine.MatchString(text[:end])
			return withGame(text[:end], r.Game) + text[end:]
		})
		if err != nil {
			return Reply{}, err
		} else if extends {
			return Reply{}, errors.New(`this book has the game of the book that it adds to: change "extends" under Settings`)
		}
	}
	changes := Files{source.BookFile: append([]byte{}, settings...)}
	news, _, err := s.arrive(changes, nil)
	return Reply{gameChoice{news, s.files[imported.RecordFile] != nil}, changes}, err
}

// withGame returns the top keys of a book.toml with another game.
func withGame(keys, game string) string {
	if game == noGame {
		return replaceFirst(keys, systemLine, "")
	}
	line := "system = " + strconv.Quote(game) + "\n"
	switch {
	case systemLine.MatchString(keys):
		return replaceFirst(keys, systemLine, line)
	case gameAdvice.MatchString(keys):
		return replaceFirst(keys, gameAdvice, line)
	case strings.HasPrefix(keys, "#:schema"): // which must stay the first line
		first, rest, _ := strings.Cut(keys, "\n")
		return first + "\n" + line + rest
	}
	return line + keys
}
