package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lanewise/lanewise/protocol"
)

// TestKernelsAgreeWithOneLane keeps the kernels and both Wasm drivers working without the real ispc.
func TestKernelsAgreeWithOneLane(t *testing.T) {
	kernels, err := settings{}.kernels()
	if err != nil {
		t.Fatal(err)
	}
	plain, relaxed := protocol.Request{}, protocol.Request{RelaxedSIMD: true}
	for _, k := range kernels {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			engines := []engine{
				v8Engine("scalar", t.TempDir(), lanewise(inISPC, protocol.Request{Lanes: 1})),
				wazeroEngine("gang", lanewise(asTimed, plain)),
				v8Engine("relaxed", t.TempDir(), lanewise(inISPC, relaxed)),
			}
			if k.slangText != "" {
				engines = append(engines, v8Engine("Slang", t.TempDir(), lanewise(inSlang, plain)))
			}
			if _, err := measure(k, engines, 0, 1); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestShadersAgreeWithOneLane(t *testing.T) {
	kernels, err := settings{vulkan: true}.kernels()
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range slices.DeleteFunc(kernels, func(k kernel) bool { return k.text != "" }) {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			engines := []engine{
				v8Engine("scalar", t.TempDir(), lanewise(inSlang, protocol.Request{Lanes: 1})),
				v8Engine("gang", t.TempDir(), lanewise(inSlang, protocol.Request{})),
			}
			if _, err := measure(k, engines, 0, 1); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestCompare(t *testing.T) {
	k := kernel{text: "// bench: output=u8 tolerance=0.1 outliers=0.25\n"}
	if err := k.readSettings(k.text); err != nil {
		t.Fatal(err)
	}
	expected := []byte{100, 100, 100, 100, 0, 0, 0, 0}
	if err := k.compare([]byte{109, 91, 100, 7, 0, 0, 0, 0}, expected); err != nil {
		t.Errorf("one outlier in four: %v", err)
	}
	if k.compare([]byte{111, 100, 100, 7, 0, 0, 0, 0}, expected) == nil {
		t.Error("two outliers in four passed")
	}
	if k.compare(expected[4:], expected[4:]) == nil {
		t.Error("an empty output passed")
	}
}

func TestGeometricMean(t *testing.T) {
	var out strings.Builder
	results := newTable(&out, []engine{{name: "baseline"}, {name: "other"}})
	results.add("fast", []time.Duration{8, 1})
	results.add("slow", []time.Duration{1, 2})
	if err := results.finish(); err != nil || !strings.HasSuffix(out.String(), "(2.00) |\n") {
		t.Errorf("%v\n%s", err, out.String())
	}
}

func TestMissingISPCSaysHowToInstallIt(t *testing.T) {
	if _, err := findISPC(t.TempDir()+"/ispc", ""); err == nil || !strings.Contains(err.Error(), "micromamba create") {
		t.Errorf("the error is %v, expected one that names micromamba", err)
	}
}
