package runplan_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestRegionsHaveKindAndScalar(t *testing.T) {
	result := compile(kernel(`
struct Ball { float3 at; float radii[2]; } struct Mixed { float a; int b; }
[playground::ZEROS(2)] RWStructuredBuffer<Ball> balls;
[playground::ZEROS(2)] RWStructuredBuffer<Mixed> mixed;
[playground::URL("a.png")] Texture2D<float4> photo;
[playground::BLACK_3D(2, 2, 2)] RWTexture3D<float> volume;`, "1"))
	if result.Plan == nil {
		t.Fatalf("no plan: %v %s", result.Diagnostics, result.Fault)
	}
	var actual []string
	for _, region := range result.Plan.Compute.Regions {
		if region.Kind != "" {
			actual = append(actual, fmt.Sprintf("%s %s %s", region.Name, region.Kind, region.Scalar))
		}
	}
	if expected := "balls buffer float32, mixed buffer , photo texture uint8, result buffer int32"; strings.Join(actual, ", ") != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestMixedElementsListTheirComponents(t *testing.T) {
	result := compile(kernel(`
struct Mixed { half a; uint64_t b; float2 c[1]; Atomic<int> d; }
[playground::ZEROS(2)] RWStructuredBuffer<Mixed> mixed;`, "1"))
	if result.Plan == nil {
		t.Fatalf("no plan: %v %s", result.Diagnostics, result.Fault)
	}
	actual := ""
	for _, region := range result.Plan.Compute.Regions {
		for _, component := range region.Components {
			actual += fmt.Sprint(component)
		}
	}
	if expected := "{.a 0 float16}{.b 8 uint64}{.c[0][0] 16 float32}{.c[0][1] 20 float32}{.d 24 int32}"; actual != expected {
		t.Errorf("components = %s, expected %s", actual, expected)
	}
}
