// Package parallel spreads numbered jobs over the cores.
package parallel

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls do for 0 to count-1.
func Each(count int, do func(i int)) {
	_ = With(count, func(_ *struct{}, i int) error { do(i); return nil }) // no job fails
}

// With is [Each] for jobs that may fail, and stops at the first that does. The
// jobs of one goroutine share a W, which starts as its zero value.
func With[W any](count int, do func(w *W, i int) error) error {
	var group errgroup.Group
	var next atomic.Int64
	for range min(count, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			var w W
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := do(&w, i); err != nil {
					next.Store(int64(count))
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
