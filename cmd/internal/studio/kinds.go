package studio

// The pane of a book's kinds. What is learned is a system.toml that the page
// holds apart, and gives with a change until the writer has taken it in.

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/memfs"
	"github.com/rulewright/rulewright/internal/textfile"
)

// kinds is what the cards are drawn from.
type kinds struct {
	*editor.Game
	Counts string `json:"counts"`
}

func kindsOf(book *editor.Book) (kinds, error) {
	game, err := book.Game()
	return kinds{game, countsOf(book)}, err
}

// countsOf counts a book's entries and its problems.
func countsOf(book *editor.Book) string {
	entries := show.Entries(book.Result.Book)
	if len(book.Result.Diagnostics) == 0 {
		return entries + ", and no mistakes."
	}
	return entries + ", with " + diagnostics.Tally(book.Result.Diagnostics) + "."
}

func (s *Session) kinds(book *edition, _ Request) (Reply, error) {
	shown, err := kindsOf(book.Book)
	return Reply{Value: shown}, err
}

// A proposal is what the book's kinds would be with what was learned.
type proposal struct {
	Game kinds `json:"game"`
	// Found says where each new kind's entries stand, by its name.
	Found  map[string]string `json:"found"`
	Fits   []string          `json:"fits"`
	Doubts []string          `json:"doubts"`
}

// learn gives no file if there is nothing to learn.
func (s *Session) learn(Request) (Reply, error) {
	folder := memfs.New(s.files)
	learned, err := compiler.Learn(folder, s.options(folder), content.Names()...)
	if err != nil || learned.TOML == "" {
		return Reply{}, err
	}
	changes := Files{source.SystemFile: []byte(learned.TOML)}
	if !learned.IsNew {
		changes[source.SystemFile], err = s.rewrite(source.SystemFile, func(front, text string) string {
			return strings.TrimRight(front+text, "\n") + "\n" + learned.TOML
		})
		if err != nil {
			return Reply{}, err
		}
	}
	book, err := s.with(changes)
	if err != nil {
		return Reply{}, err
	}
	offer := proposal{Found: map[string]string{}, Fits: []string{}, Doubts: append([]string{}, learned.Doubts...)}
	for _, kind := range learned.Kinds {
		if offer.Found[kind.Name] = "Found as " + kind.Where; kind.Known {
			offer.Found[kind.Name] = "Many of them also have: " + strings.Join(kind.Labels, ", ")
		}
	}
	for _, fit := range learned.Fits {
		offer.Fits = append(offer.Fits, fit.Game)
	}
	offer.Game, err = kindsOf(book)
	return Reply{offer, changes}, err
}

// A changedGame tells the writer what came of a change.
type changedGame struct {
	Kind   string   `json:"kind"`
	Field  string   `json:"field"`
	Counts string   `json:"counts"`
	Notes  []string `json:"notes"`
}

// changeGame makes the change in a request's body, to the book with the files that it gives.
func (s *Session) changeGame(r Request) (Reply, error) {
	var change editor.GameChange
	if err := json.Unmarshal(r.Body, &change); err != nil {
		return Reply{}, err
	}
	book, err := s.with(r.Given)
	if err != nil {
		return Reply{}, err
	}
	done, err := book.ChangeGame(change)
	if err != nil {
		return Reply{}, err
	}
	changes, files := Files{}, changed(s.files, r.Given)
	maps.Copy(changes, r.Given)
	for name, text := range done.Texts {
		if changes[name] = []byte(text); files[name] != nil {
			if changes[name], err = textfile.Rewrite(files[name].Data, text); err != nil {
				return Reply{}, err
			}
			changes[name] = append([]byte{}, changes[name]...) // nil would remove the file
		}
	}
	return Reply{changedGame{done.Kind, done.Field, countsOf(done.Book), append([]string{}, done.Notes...)}, changes}, nil
}
