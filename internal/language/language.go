// Package language holds the words that steer the reading of a book. A language is data: one file each.
package language

import (
	_ "embed"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

// Reading has the words that the reader of entries looks for. en.toml says what each list is for.
type Reading struct {
	Captions, Indexes, Articles, Of, None, Yes, No []string
	Triggers, Links, Conjunctions, Numbers, Times  []string
	Spans, Distances                               Units
}

// Units gives, for each spelling of a unit, its name in the data.
type Units map[string]string

//go:embed en.toml
var english []byte

// English returns the words of English.
var English = sync.OnceValue(func() *Reading {
	var file struct {
		Reading          Reading
		Spans, Distances map[string][]string
	}
	if err := toml.Unmarshal(english, &file); err != nil {
		panic(err) // the file is the program's own, and every test reads it
	}
	file.Reading.Spans, file.Reading.Distances = units(file.Spans), units(file.Distances)
	return &file.Reading
})

func units(spellings map[string][]string) Units {
	all := Units{}
	for unit, others := range spellings {
		for _, word := range append(others, unit) {
			all[word] = unit
		}
	}
	return all
}
