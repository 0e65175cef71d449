// Package textfile changes the text of a writer's file, and keeps its encoding, its byte order mark and its line ends.
package textfile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rulewright/rulewright/internal/lazy"
)

var lineAndEnding = lazy.Regexp(`([^\r\n]*)(\r\n|\r|\n|$)`)

// editLines changes a file's lines, which leave out their endings, and keeps its encoding.
func editLines(data []byte, edit func(lines, endings []string) ([]string, []string)) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var lines, endings []string
	for _, match := range lineAndEnding.FindAllStringSubmatch(string(text), -1) {
		lines, endings = append(lines, match[1]), append(endings, match[2])
	}
	var edited []byte
	lines, endings = edit(lines, endings)
	for i, line := range lines {
		edited = append(append(edited, line...), endings[i]...)
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(edited)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(edited)
	}
	return append(bytes.Clone(data[:len(data)-len(text)]), edited...), nil
}

// ReplaceLines changes lines of a file, by number, and keeps every other byte.
func ReplaceLines(data []byte, changed map[int]string) ([]byte, error) {
	return editLines(data, func(lines, endings []string) ([]string, []string) {
		for i := range lines {
			if line, ok := changed[i+1]; ok {
				lines[i] = line
			}
		}
		return lines, endings
	})
}

// Rewrite gives a file a new text, as dsl.Decode would give it. The lines
// that stay keep their endings, and a new one ends as its neighbour does.
func Rewrite(data []byte, text string) ([]byte, error) {
	return editLines(data, func(old, oldEndings []string) ([]string, []string) {
		if oldEndings[len(old)-1] != "" {
			old, oldEndings = append(old, ""), append(oldEndings, "")
		}
		lines := strings.Split(text, "\n")
		tail := 0
		for tail < min(len(old), len(lines)) && old[len(old)-1-tail] == lines[len(lines)-1-tail] {
			tail++
		}
		endings, next := make([]string, len(lines)), 0
		for i, line := range lines[:len(lines)-1] {
			at := min(next, len(old)-1)
			if i >= len(lines)-tail {
				at = i + len(old) - len(lines)
			} else if found := slices.Index(old[next:len(old)-tail], line); found == 0 || found > 0 && line != "" {
				at, next = next+found, next+found+1
			}
			endings[i] = cmp.Or(oldEndings[at], oldEndings[0], "\n")
		}
		return lines, endings
	})
}
