// Rulewright compiles a tabletop rulebook, kept as Markdown, into a searchable
// site, checked JSON and a Go table. "rulewright --help" lists its commands.
package main

import (
	"os"
	"runtime"

	"github.com/rulewright/rulewright/cmd/internal/cli"
)

// heapFloor is counted by the garbage collector but never touched, so it takes
// no memory. It spares a small book every collection and a large one the first
// dozen, and adds at most its own size to the peak, where a higher GOGC would
// add a share of the whole heap.
const heapFloor = 64 << 20

func main() {
	floor := make([]byte, heapFloor)
	status := cli.Run(os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(floor)
	os.Exit(status)
}
