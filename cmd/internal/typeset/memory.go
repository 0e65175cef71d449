package typeset

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/rulewright/rulewright/internal/picture"
)

// Typst keeps all that it has worked out until the PDF is written, and every picture unpacked. These are the most bytes that it was
// measured to take, on books of cards and of tables, for each byte of book.typ and for each pixel.
const (
	memoryPerByte  = 900
	memoryPerPixel = 4
)

const adviceOnSize = "set some chapters at a time with --only, or write the source with --source and set that on a larger computer"

// Pages returns about how many pages the files that site.Typst made will fill.
func Pages(files map[string][]byte) int {
	var settings struct{ Pages int }
	_ = json.Unmarshal(files["book.json"], &settings) // we wrote it
	return settings.Pages
}

// machineMemory returns the bytes that the computer has, or the container that we run in, or 0 if that is not known.
func machineMemory() uint64 {
	all, _ := memlimit.FromSystem()
	if share, err := memlimit.FromCgroup(); err == nil {
		return min(all, share)
	}
	return all
}

// fit refuses a book that would take Typst more memory than there is, rather than let it run for minutes and die.
func fit(files map[string][]byte, memory uint64) error {
	need := uint64(len(files["book.typ"])) * memoryPerByte
	for name, data := range files {
		if strings.HasPrefix(name, "pictures/") && !strings.HasSuffix(name, ".svg") {
			_, header, _ := picture.Clean(data) // which is empty after an error
			need += uint64(header.Width*header.Height) * memoryPerPixel
		}
	}
	if memory == 0 || need <= memory {
		return nil
	}
	return fmt.Errorf("these %d pages or so would take Typst about %.1f GB of memory, and this computer has %.1f GB: %s",
		Pages(files), float64(need)/1e9, float64(memory)/1e9, adviceOnSize)
}
