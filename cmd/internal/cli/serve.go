package cli

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/preview"
	"github.com/rulewright/rulewright/cmd/internal/server"
	"github.com/rulewright/rulewright/cmd/internal/show"
)

type serveCommand struct {
	bookArgument
	secretsFlag
	Addr string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (default: ${default})."`
}

func (*serveCommand) Help() string {
	return `Shows the book in a browser, and reloads the page whenever you save. The workshop, at /workshop, is a form for
writing an entry, and the only part that writes to the book's folder. With no HOST in --addr, other devices on your
network can read and draft, but not save.

Examples:

	rulewright serve my-book
	rulewright serve my-book --addr :8080   # let the table's phones in`
}

func (cmd *serveCommand) Run(c *console) error {
	listener, err := server.Listen(cmd.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	var leftOut []string
	book, err := preview.Open(cmd.Book, cmd.Extends, cmd.Secrets, func(state *preview.State) {
		if !state.Failed && !slices.Equal(leftOut, show.LeftOut(state.Edition.Result)) {
			leftOut = show.LeftOut(state.Edition.Result)
			c.reportLeftOut(state.Edition.Result)
		}
		c.reportBuild(state)
	})
	if err != nil {
		return err
	}
	defer book.Close()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	c.out.Line("Read the book at %s and write entries at %[1]sworkshop", listener.URL())
	for _, url := range listener.SharedURLs() {
		c.out.Line("Other devices can read and draft at %s", url)
	}
	if cmd.Secrets && len(listener.SharedURLs()) > 0 {
		c.err.Line("They can read the secrets too. For the players' phones, serve the book without --secrets.")
	}
	c.err.Line("Press Ctrl+C to stop.")
	return server.Serve(ctx, listener, book)
}

func (c *console) reportBuild(state *preview.State) {
	_ = diagnostics.Text(c.err, state.Diagnostics) // the page shows them too
	if state.Err != nil {
		c.fail(state.Err)
	}
	switch {
	case !state.Failed:
		result := state.Edition.Result
		c.err.Line("Built %s in %d ms: %s.", result.Book.Info.Title, state.Took.Milliseconds(), countsOf(result))
	case state.Err == nil:
		c.err.Line("%s. Waiting for your next save.", diagnostics.Tally(state.Diagnostics))
	}
}
