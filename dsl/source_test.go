package dsl_test

import (
	"errors"
	"testing"

	"github.com/rulewright/rulewright/dsl"
)

func TestDecode(t *testing.T) {
	for _, data := range []string{
		"é\nb\n", "\ufeffé\r\nb\r", "\xff\xfe\xe9\x00\n\x00b\x00\n\x00", "\xfe\xff\x00\xe9\x00\r\x00\n\x00b\x00\n",
	} {
		if got, err := dsl.Decode([]byte(data)); got != "é\nb\n" || err != nil {
			t.Errorf("%q gives %q, %v", data, got, err)
		}
	}
	for _, data := range []string{"a\r\nb\xe9", "\ufeffa\n\xff", "a\rb\x00"} {
		_, err := dsl.Decode([]byte(data))
		if bad, ok := errors.AsType[*dsl.DecodeError](err); !ok || bad.Line != 2 {
			t.Errorf("%q gives %v, want an error on line 2", data, err)
		}
	}
}
