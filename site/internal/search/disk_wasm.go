package search

import (
	"errors"
	"fmt"

	"github.com/rulewright/rulewright/internal/query"
)

// bleve keeps a folder with bbolt, which does not build for WebAssembly.
var errNoDisk = fmt.Errorf("under WebAssembly an index is kept in memory only: %w", errors.ErrUnsupported)

func createOnDisk(string, []query.Field) (store, error) { return nil, errNoDisk }
func openOnDisk(string) (store, error)                  { return nil, errNoDisk }

// isCommon has no need of bleve's list, since no other program sees an index in memory.
func isCommon(string) bool { return false }
