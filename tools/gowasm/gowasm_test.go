package main

import (
	"math"
	"strings"
	"testing"
	"unsafe"

	"github.com/tetratelabs/wazero"

	"loaderlab/tools/gowasm/sample"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// memoryModule defines one page and exports it as "memory".
const memoryModule = "\x00asm\x01\x00\x00\x00\x05\x03\x01\x00\x01\x07\x0a\x01\x06memory\x02\x00"

func TestTranslation(t *testing.T) {
	source, err := load("./sample")
	check(t, err)
	binary, err := source.translate("Mix")
	check(t, err)
	runtime := wazero.NewRuntime(t.Context())
	_, err = runtime.InstantiateWithConfig(t.Context(), []byte(memoryModule), wazero.NewModuleConfig().WithName("go"))
	check(t, err)
	module, err := runtime.Instantiate(t.Context(), binary)
	check(t, err)
	values := []int64{0, 1, -1, 5, -77, 200, 40_000, math.MinInt32, math.MaxInt32, 1 << 40, math.MinInt64, math.MaxInt64}
	for which := range uint32(sample.Cases) {
		for _, x := range values {
			for _, y := range values {
				got, err := module.ExportedFunction("Mix").Call(t.Context(), 64, uint64(which), uint64(x), uint64(y))
				check(t, err)
				if want := sample.Mix(unsafe.Pointer(new([2]int64)), which, x, y); int64(got[0]) != want {
					t.Errorf("Mix(%d, %d, %d) is %d, want %d", which, x, y, int64(got[0]), want)
				}
			}
		}
	}
	for name, want := range map[string]string{"WideShift": "a shift", "Backwards": "a jump backwards", "Calls": "a call of math.Floor"} {
		if _, err := source.translate(name); err == nil || !strings.Contains(err.Error(), "sample.go") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a refusal of %s", name, err, want)
		}
	}
}
