package studio

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/rulewright/rulewright/cmd/internal/imported"
	"github.com/rulewright/rulewright/internal/memfs"
	"github.com/rulewright/rulewright/schema"
)

// A draftArrival has either the news of a next draft, or what the writer must be asked before it is taken.
type draftArrival struct {
	arrival
	Unrelated bool                `json:"unrelated"`
	Conflicts []imported.Conflict `json:"conflicts"`
	Moved     map[string]string   `json:"moved"`
}

// update takes a manuscript's next draft. The request's body, if any, has the writer's answers.
func (s *Session) update(before *edition, r Request) (Reply, error) {
	var answers struct {
		Choices   []imported.Choice `json:"choices"`
		Rewritten bool              `json:"rewritten"`
	}
	if r.Body != nil {
		if err := json.Unmarshal(r.Body, &answers); err != nil {
			return Reply{}, err
		}
	}
	system := ""
	if imported.HasGame(before.Result) {
		system = "."
	}
	book, notes, err := s.read(r, system, before.Result.Book.Info.Title)
	if err != nil {
		return Reply{}, err
	}
	plan, err := imported.NewPlan(memfs.New(s.files), book.Files,
		imported.Options{Choices: answers.Choices, Rewritten: answers.Rewritten, Rearranged: true})
	switch {
	case errors.Is(err, imported.ErrUnrelated):
		return Reply{Value: draftArrival{Unrelated: true}}, nil
	case err != nil:
		return Reply{}, err
	case plan.Conflicts != nil:
		return Reply{Value: draftArrival{Conflicts: plan.Conflicts}}, nil
	}
	changes := Files{}
	for _, change := range plan.Changes {
		changes[change.File] = change.After
	}
	news, after, err := s.arrive(changes, append(plan.Lines, notes...))
	if err != nil {
		return Reply{}, err
	}
	news.Notes = append(news.Notes, imported.EmptyKinds(book, after)...)
	var html bytes.Buffer
	err = plainHTML.Convert([]byte(schema.Compare(before.Result.Book, after).Markdown()), &html)
	news.Changes = html.String()
	return Reply{draftArrival{arrival: news, Moved: plan.Moved}, changes}, err
}
