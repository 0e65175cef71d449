package terminal

import (
	"fmt"
	"sync"
	"time"
)

const (
	// Work that ends sooner than patience shows no progress.
	patience = 500 * time.Millisecond
	redraw   = 100 * time.Millisecond
)

// Progress keeps what status returns on the last line of a terminal, until stop
// is called, which wipes it. It prints nothing to a file or a pipe.
func (w *Writer) Progress(status func() string) (stop func()) {
	if w.Columns == 0 {
		return func() {}
	}
	const wipe = "\r\x1b[K"
	start, done := time.Now(), make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := patience; ; wait = redraw {
			select {
			case <-time.After(wait):
				line := []rune(fmt.Sprintf("%s (%.1f s)", status(), time.Since(start).Seconds()))
				fmt.Fprint(w, wipe, string(line[:min(len(line), w.Columns-1)]))
			case <-done:
				if wait == redraw {
					fmt.Fprint(w, wipe)
				}
				return
			}
		}
	})
	return sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
	})
}
