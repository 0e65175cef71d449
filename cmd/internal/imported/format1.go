package imported

// A record of format 1 has only the checksum of each whole file. The first update rewrites it.

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// fromFormat1 returns nil for a record that is not of that format.
func fromFormat1(data []byte) []recorded {
	var sums map[string]string
	if json.Unmarshal(data, &sums) != nil || sums == nil {
		return nil
	}
	all := []recorded{}
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		all = append(all, recorded{Draft: name, Sum: sums[name]})
	}
	return all
}

// recoverBase returns the keys of the chapter that had a checksum, or nil. Wherever the book and
// the draft differ, one of them likely has the old text still. It tries the draft's in no place,
// then in any one, any two and so on, since a writer's edits are usually few.
func recoverBase(sum string, book, draft []paragraph) []string {
	budget := 128 << 20 // bytes to try
	edits := oneByOne(differences(keysOf(book), keysOf(draft)))
	var try func(from, count int, taken []int) []string
	try = func(from, count int, taken []int) []string {
		for i := from; i < len(edits) && count > 0 && budget > 0; i++ {
			if found := try(i+1, count-1, append(taken, i)); found != nil {
				return found
			}
		}
		if count > 0 {
			return nil
		}
		var old []paragraph
		done := 0
		for _, i := range taken {
			old, done = append(append(old, book[done:edits[i].Start]...), draft[edits[i].ReplStart:edits[i].ReplEnd]...), edits[i].End
		}
		old = append(old, book[done:]...)
		var text strings.Builder
		for _, p := range old {
			text.WriteString(p.gap + p.text)
		}
		if budget -= text.Len() + 1000; checksum([]byte(strings.TrimLeft(text.String(), "\n")+"\n")) != sum {
			return nil
		}
		return keysOf(old)
	}
	for count := 0; count <= len(edits) && budget > 0; count++ {
		if found := try(0, count, nil); found != nil {
			return found
		}
	}
	return nil
}
