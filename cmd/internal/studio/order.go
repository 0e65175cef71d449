package studio

import (
	"github.com/rulewright/rulewright/cmd/internal/source"
)

// move takes the request's file one step the way that its text says, "up" or "down", and gives the title of what moved.
func (s *Session) move(book *edition, r Request) (Reply, error) {
	move, err := book.Move(r.File, r.Text == "up")
	if err != nil {
		return Reply{}, err
	}
	changes, err := s.withSettings(move.Settings)
	return Reply{move.Title, changes}, err
}

// unlist gives the change of the settings, if any, that goes with deleting the request's file.
func (s *Session) unlist(book *edition, r Request) (Reply, error) {
	text := book.Unlist(r.File)
	if text == "" {
		return Reply{}, nil
	}
	changes, err := s.withSettings(text)
	return Reply{Files: changes}, err
}

// withSettings returns the change that gives book.toml a text, in the encoding and with the line ends that it has.
func (s *Session) withSettings(text string) (Files, error) {
	if s.files[source.BookFile] == nil {
		return Files{source.BookFile: []byte(text)}, nil
	}
	data, err := s.rewrite(source.BookFile, func(_, _ string) string { return text })
	return Files{source.BookFile: data}, err
}
