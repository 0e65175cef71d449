package compiler

import (
	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/internal/lists"
)

// An Omission is a file, or a folder, that is not in the book.
type Omission struct {
	// File is named as in a diagnostic.
	File string `json:"file"`
	// Why is about this file: `its front matter has draft: true`.
	Why string `json:"why"`
	// Sort is what to call all notes that are left out so, as in "unpublished note", and Remedy says how to publish them.
	// Both are empty for anything but a note that its writer may expect in the book.
	Sort, Remedy string `json:"-"`
	// Settings is the other tool's file that decided, or "".
	Settings string `json:"settings,omitempty"`
	// Secret says that [Options.Secrets] would keep it.
	Secret bool `json:"secret"`
}

// WhyLeftOut returns the [Omission.Why] of a file, or "".
func (r *Result) WhyLeftOut(file string) string {
	return lists.Find(r.LeftOut, func(omission Omission) bool { return omission.File == file }).Why
}

// addOmissions says what a book leaves out.
func (r *Result) addOmissions(own *layer.Layer) {
	for _, file := range own.Book.Files.Files {
		reason := file.LeftOut
		if reason == nil {
			continue
		}
		omission := Omission{File: own.Book.Label(file.Path), Why: reason.Why, Secret: reason.Secret}
		if file.Note {
			omission.Sort, omission.Remedy = reason.Sort, reason.Remedy
		}
		if reason.Settings != "" {
			omission.Settings = own.Book.Label(reason.Settings)
		}
		r.LeftOut = append(r.LeftOut, omission)
	}
	for _, chapter := range own.Chapters {
		r.SecretsLeftOut += chapter.SecretsLeftOut
	}
}
