package spelling

import (
	"cmp"
	"strings"
)

// ComparePaths orders slash-separated paths as people number their files:
// 2-x before 10-x, in any letter case.
func ComparePaths(a, b string) int {
	for x, y := strings.ToLower(a), strings.ToLower(b); ; {
		if x == "" || y == "" {
			return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
		}
		restX, restY := strings.TrimLeft(x, "0123456789"), strings.TrimLeft(y, "0123456789")
		order := cmp.Compare(rank(x[0]), rank(y[0]))
		if len(restX) < len(x) && len(restY) < len(y) {
			m, n := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
			order = cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n))
		} else {
			restX, restY = x[1:], y[1:]
		}
		if order != 0 {
			return order
		}
		x, y = restX, restY
	}
}

// rank puts a.md before a/b.md, and both before a-b.md.
func rank(c byte) int {
	if c == '.' || c == '/' {
		return int(c) - '0'
	}
	return int(c)
}
