package protocol

import "testing"

func TestLanguageOf(t *testing.T) {
	for expected, fileNames := range map[Language][]string{
		ISPC:  {"a.ispc", "lib/a.isph", "A.ISPC"},
		Slang: {"a.slang", "a.slangh", "a.hlsl", "Common.HLSLI", "a.fx", "a.fxh", "a.cs.compute"},
		LIR:   {"a.lir"},
		"":    {"a.h", "ispc", "a.ispc/b", ""},
	} {
		for _, fileName := range fileNames {
			if actual := LanguageOf(fileName); actual != expected {
				t.Errorf("LanguageOf(%q) = %q, expected %q", fileName, actual, expected)
			}
		}
	}
}
