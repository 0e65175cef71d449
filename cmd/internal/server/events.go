package server

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/preview"
	"github.com/rulewright/rulewright/dsl"
)

// news is what a page is told of a build. assets/live.js declares the same type.
type news struct {
	Edition  string    `json:"edition"`
	Failed   bool      `json:"failed"`
	Tally    string    `json:"tally"`
	Trouble  string    `json:"trouble"`
	Problems []problem `json:"problems"`
	// More counts the problems left out.
	More int `json:"more"`
}

type problem struct {
	dsl.Diagnostic
	Source string `json:"source"`
}

// newsOf tells only the writer of the problems, since a message or a line may name what is private.
func newsOf(state *preview.State, isWriter bool) news {
	n := news{Edition: idOf(state.Edition), Failed: state.Failed, Problems: []problem{}}
	if !isWriter {
		if state.Failed {
			n.Trouble = "The computer that serves the book shows why."
		}
		return n
	}
	if n.Tally = diagnostics.Tally(state.Diagnostics); state.Err != nil {
		n.Trouble = state.Err.Error()
	}
	causes := diagnostics.ByCause(state.Diagnostics)
	for _, d := range diagnostics.First(causes) {
		n.Problems = append(n.Problems, problem{d, d.Source})
	}
	n.More = len(causes) - len(n.Problems)
	return n
}

// events sends the newest build's news, and then each later build's.
func (s server) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	isWriter := s.guard.maySave(r) == nil
	for {
		state := s.book.State()
		data, _ := json.Marshal(newsOf(state, isWriter)) // it holds only text, numbers and flags
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-state.Outdated:
		case <-r.Context().Done():
			return
		}
	}
}
