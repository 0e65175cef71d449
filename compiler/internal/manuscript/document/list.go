package document

import (
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

var typedMarker = lazy.Regexp(`^[\s\p{Zs}]*(?:` +
	`([•◦▪▫●○■‣⁃\x{f0b7}\x{f0a7}])[\s\p{Zs}]*|([-*+–·])[\s\p{Zs}]+|(\d{1,3})[.)][\s\p{Zs}]+)`)

// TypedMarker finds a bullet or a number that was typed at the start of a line.
// It returns the [Block.Marker] for it, and its length with the space around it.
func TypedMarker(line string) (marker string, length int) {
	found := typedMarker.FindStringSubmatch(line)
	switch {
	case found == nil || strings.Trim(line[len(found[0]):], "•*-–· \t") == "":
		return "", 0
	case found[3] != "":
		return found[3] + ".", len(found[0])
	}
	return Bullet, len(found[0])
}
