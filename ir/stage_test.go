package ir

import "testing"

func TestParseStage(t *testing.T) {
	for name, expected := range map[string]Stage{
		"compute": ComputeStage, "Pixel": FragmentStage, "tesscontrol": HullStage, "tesseval": DomainStage,
		"raygen": RayGenerationStage, "task": AmplificationStage, "": NoStage, "vortex": NoStage,
	} {
		if actual := ParseStage(name); actual != expected {
			t.Errorf("ParseStage(%q) is %q, expected %q", name, actual, expected)
		}
	}
}
