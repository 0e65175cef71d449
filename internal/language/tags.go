package language

import "strings"

// Tags lists the languages that have a file.
func Tags() (tags []string) {
	all, _ := files.ReadDir(".") // embedded, so it is there
	for _, file := range all {
		tags = append(tags, strings.TrimSuffix(file.Name(), ".toml"))
	}
	return tags
}
