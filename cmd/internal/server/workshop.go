package server

import (
	"errors"
	"io"
	"io/fs"
	"net/http"

	"github.com/rulewright/rulewright/cmd/internal/preview"
	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/workshop"
	"github.com/rulewright/rulewright/compiler"
)

func (s server) workshopPage(w http.ResponseWriter, r *http.Request) {
	// No other site may lay its own page over the Save button. The book's pages may be framed, as an editor's preview does.
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'self'")
	if edition := s.book.State().Edition; edition == nil {
		s.notice(w, r, nil)
	} else {
		s.send(w, r, http.StatusOK, "workshop.html", edition)
	}
}

// noSaving says why a request may not change the book, or returns "".
func (s server) noSaving(r *http.Request) string {
	if err := s.guard.maySave(r); err != nil {
		return err.Error()
	}
	if s.book.Folder == "" {
		return `this book is not a folder, so nothing can be saved into it; "rulewright init" starts one that extends it`
	}
	return ""
}

var statuses = map[workshop.Reason]int{
	workshop.Malformed: http.StatusBadRequest, workshop.TooLarge: http.StatusRequestEntityTooLarge,
	workshop.NotBuilt: http.StatusServiceUnavailable, workshop.Forbidden: http.StatusForbidden,
	workshop.Unsound: http.StatusUnprocessableEntity, workshop.Conflict: http.StatusConflict,
}

// answer passes one of the form's requests to the workshop.
func (s server) answer(route string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Rulewright", "workshop")
		body, err := io.ReadAll(io.LimitReader(r.Body, workshop.LongestDraft+1))
		if err == nil {
			body, err = s.ask(route, body, s.noSaving(r))
		}
		if refusal, ok := errors.AsType[workshop.Refusal](err); ok {
			http.Error(w, err.Error(), statuses[refusal.Reason])
		} else if errors.Is(err, fs.ErrExist) || errors.Is(err, safefile.ErrChanged) {
			http.Error(w, err.Error(), http.StatusConflict)
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		} else {
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(body) // a writer who has left needs no answer
		}
	}
}

func (s server) ask(route string, body []byte, noSaving string) (answer []byte, err error) {
	written := false
	ask := func() bool {
		shop := shopOf(s.book.State(), route)
		if shop.NoSaving = noSaving; noSaving == "" && route != "forms" {
			if sources, err := source.Open(s.book.Folder, ""); err != nil {
				shop.Broken = true
			} else {
				defer sources.Close()
				shop.Folder, shop.Options, shop.Options.Cache = sources.FS, sources.Options, s.cache
				shop.Options.Secrets = s.book.Secrets
			}
		}
		shop.Write = func(changes []compiler.Change) error {
			for _, change := range changes {
				if err := safefile.Swap(s.book.Folder, change.File, change.Before, change.After); err != nil {
					return err
				}
				written = true
			}
			return nil
		}
		answer, err = shop.Answer(route, body)
		return written
	}
	if noSaving == "" && (route == "save" || route == "remove") {
		// Checking, writing and building are one step, so that of two drafts that cannot both stand the second is refused.
		s.book.Change(ask)
	} else {
		ask()
	}
	return answer, err
}

func shopOf(state *preview.State, route string) workshop.Workshop {
	edition := state.Edition
	if edition == nil {
		return workshop.Workshop{}
	}
	if route == "forms" {
		go edition.Prepare()
	}
	return workshop.Workshop{Result: edition.Result, Broken: state.Failed, Similar: edition.Similar, Root: "./"}
}
