package brand

import "testing"

func TestAnyAccentIsReadable(t *testing.T) {
	for _, accent := range []string{"#ffffff", "#000000", "#ffff00", "#0000ff", "#808080", "", "teal"} {
		b := New(accent)
		if light, dark := contrast(b.light, lightGround), contrast(b.dark, darkGround); light < 4.5 || dark < 4.5 {
			t.Errorf("%q has contrasts of %.1f and %.1f", accent, light, dark)
		}
	}
}

func TestReadableAccentIsKept(t *testing.T) {
	if got := New("#2F4B6F").Color(); got != "#2f4b6f" {
		t.Errorf("got %s", got)
	}
}
