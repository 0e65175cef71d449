package studio

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

// stored makes a zip, unpacked so that it is quick, in which each file holds its own name.
func stored(t testing.TB, names ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range names {
		if file, err := archive.CreateHeader(&zip.FileHeader{Name: name}); err == nil {
			_, _ = file.Write([]byte(name)) // a folder takes none
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestAZipPastALimitIsRefused(t *testing.T) {
	var lying bytes.Buffer
	archive := zip.NewWriter(&lying)
	file, err := archive.CreateRaw(&zip.FileHeader{Name: "a.md", UncompressedSize64: 1, CompressedSize64: 5})
	if err == nil {
		_, err = file.Write([]byte("Reeds"))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	for want, data := range map[string][]byte{
		"a.md in it is damaged": lying.Bytes(),
		"limit of 50000 files":  stored(t, slices.Repeat([]string{"a"}, mostFiles+1)...),
		"the limit of 32":       stored(t, strings.Repeat("a/", mostNesting+1)+"b.md"),
	} {
		if _, _, err := unpack(data); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzUnpack reads its input as a zip, and as the names of a zip's files.
func FuzzUnpack(f *testing.F) {
	f.Add(stored(f, "a/book.toml", "a/b.md"))
	f.Add([]byte("a/b/c.md\na\\b\\d.md\n./a/b/e/\na/.git/f\n__MACOSX/g"))
	f.Add([]byte("a/../../b.md"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, archive := range [][]byte{data, stored(t, strings.Split(string(data), "\n")...)} {
			files, _, err := unpack(archive)
			if err != nil {
				continue
			}
			_, within := unwrap(files)
			if len(within) != len(files) {
				t.Errorf("%q are unwrapped as %q", files, within)
			}
			for name := range within {
				if !fs.ValidPath(name) || name == "." || leftOut.MatchString(name) {
					t.Errorf("%q is no file of a book", name)
				}
			}
			again, _, err := unpack(stored(t, slices.Collect(maps.Keys(within))...))
			if err != nil || len(again) != len(within) {
				t.Errorf("%q are packed and unpacked as %q, %v", within, again, err)
			}
		}
	})
}

// BenchmarkGrowth opens each shape of zip as a book, at one size and at ten times that.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct {
		name string
		file func(i int) string
	}{
		{"notes", func(i int) string { return fmt.Sprintf("top/note %d.md", i) }},
		{"folders", func(i int) string { return fmt.Sprintf("top/%d/note %d.md", i, i) }},
		{"other files", func(i int) string { return fmt.Sprintf("%d/%d.%s", i, i, []string{"md", "png"}[min(i, 1)]) }},
		{"hidden", func(i int) string { return fmt.Sprintf("%s%d.md", strings.Repeat(".git/", min(i, 1)), i) }},
		{"deep wrapping", func(i int) string { return fmt.Sprintf("%s%d.md", strings.Repeat("a/", mostNesting), i) }},
		{"deep folders", func(i int) string { return fmt.Sprintf("%d/%s%[1]d.md", i, strings.Repeat("a/", mostNesting-1)) }},
	} {
		for _, n := range []int{500, 5_000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				names := make([]string, n)
				for i := range names {
					names[i] = shape.file(i)
				}
				given := Files{"a.zip": stored(b, names...)}
				var refusal error
				for b.Loop() {
					_, refusal = new(Session).open(Request{Game: noGame, File: "a.zip", Given: given})
				}
				if refusal != nil {
					b.Log(refusal)
				}
			})
		}
	}
}
