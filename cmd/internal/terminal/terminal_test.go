package terminal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFileGetsNoColour(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if w := New(file); w.Paint(Red, "x") != "x" || w.Columns != 0 {
		t.Errorf("got %+v", w)
	}
}

func TestProgress(t *testing.T) {
	for _, c := range []struct {
		name    string
		columns int
		work    time.Duration
		want    string
	}{
		{"quick work", 80, patience / 2, ""},
		{"a pipe", 0, time.Minute, ""},
		{"slow work", 80, patience + redraw/2, "\r\x1b[KBusy (0.5 s)\r\x1b[K"},
		{"a narrow screen", 5, patience + redraw/2, "\r\x1b[KBusy\r\x1b[K"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			stop := (&Writer{Writer: &out, Columns: c.columns}).Progress(func() string { return "Busy" })
			time.Sleep(c.work)
			stop()
			if out.String() != c.want {
				t.Errorf("%s: got %q, want %q", c.name, &out, c.want)
			}
		})
	}
}
