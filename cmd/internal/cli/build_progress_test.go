package cli

import (
	"strings"
	"testing"

	"github.com/rulewright/rulewright/schema"
)

func TestABuildCountsItsPicturesFirst(t *testing.T) {
	p := newBuildProgress(schema.Assets{"assets/images/a.jpg": nil, "assets/images/b.jpg": nil, "assets/theme.css": nil})
	p.wrote("site/assets/images/a-720w.jpg", 1)
	if p.wrote("site/assets/images/a.jpg", 1); p.String() != "Building: 1 of 2 pictures" {
		t.Error(p)
	}
	if p.wrote("site/assets/images/b.jpg", 1); p.String() != "Building: 3 files" {
		t.Error(p)
	}
}

func TestNobodyIsAdvisedToSendAFileThatIsTooLarge(t *testing.T) {
	if small := advice("dist", 2_340_000); !strings.HasSuffix(small, "rulebook.html to a phone (2.3 MB).") {
		t.Error(small)
	}
	if large := advice("dist", 40_000_000); strings.Contains(large, "send") || !strings.Contains(large, "40 MB") {
		t.Error(large)
	}
}
