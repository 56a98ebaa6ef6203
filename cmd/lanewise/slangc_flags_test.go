package main

// These tests are of the command lines that were written for slangc.

import (
	"strings"
	"testing"
)

const twoStages = `
	Sampler2D map;
	uniform float2x2 turn;
	float4 place(float2 at : AT) : SV_Position { return mul(turn, at).xyxy; }
	float4 paint(float2 uv : UV) : SV_Target { return map.Sample(uv); }`

func TestSlangcFlags(t *testing.T) {
	const spirvMagic = "\x03\x02\x23\x07"
	// Each case has a text that its files hold. "-" is standard output.
	for line, files := range map[string]map[string]string{
		"-entry place -stage vertex -target spirv -profile spirv_1_4 -warnings-disable 39001 -o out":         {"out": spirvMagic},
		"-entry paint -profile ps_6_0 -o out.spv -reflection-json out.json":                                  {"out.spv": spirvMagic, "out.json": `"stage": "fragment"`},
		"-entry paint -stage pixel -target spirv-asm":                                                        {"-": `OpEntryPoint Fragment %paint "main"`},
		"-entry paint -stage fragment -fvk-use-entrypoint-name -o out.spvasm":                                {"out.spvasm": `%paint "paint"`},
		"-entry paint -stage fragment -o out.wgsl":                                                           {"out.wgsl": "@fragment"},
		"-entry place -stage vertex -o out.vert":                                                             {"out.vert": "gl_Position"},
		"-entry paint -stage fragment -target hlsl --emit reflect":                                           {"-": `"kind": "shaderResource"`},
		"-entry place -stage vertex -matrix-layout-row-major --emit reflect":                                 {"-": `"matrixLayout": "row"`},
		"-entry place -stage vertex -entry paint -stage fragment -target spirv-asm":                          {"-": `OpEntryPoint Vertex %place "place"`},
		"-target glsl -entry place -stage vertex -o a -entry paint -profile ps_5_0 -o b -reflection-json c":  {"a": "gl_Position", "b": "texture(", "c": `"name": "place"`},
		"-entry paint -stage fragment -target wgsl -o a -target hlsl -o b":                                   {"a": "@fragment", "b": "Texture2D"},
		"-entry paint -stage fragment -target spirv -source-embed-style text -source-embed-name code -o out": {"out.h": "const uint32_t code[] = {\n    0x07230203, 0x00010300,"},
		"-entry paint -stage fragment -target wgsl -source-embed-style default -o out.h":                     {"out.h": `    "@fragment\n"`},
		"-no-codegen -target hlsl -reflection-json out":                                                      {"out": `"kind": "shaderResource"`},
		"-E -Dmap=image": {"-": "Sampler2D image;\nuniform float2x2 turn;\n"},
	} {
		f := newDirectory(t)
		f.write("two.slang", twoStages)
		status, stdout, stderr := f.lanewise(t, "build two.slang "+line)
		if status != 0 || stderr != "" {
			t.Errorf("%s: status %d, errors %q", line, status, stderr)
			continue
		}
		for name, expected := range files {
			text := stdout
			if name != "-" {
				text = f.read(name)
			}
			if !strings.Contains(text, expected) {
				t.Errorf("%s: %s lacks %q", line, name, expected)
			}
		}
	}
}

func TestRejectedSlangcFlags(t *testing.T) {
	f := newDirectory(t)
	f.write("two.slang", twoStages)
	for line, expected := range map[string]string{
		"build two.slang -target ptx":                               "the target ptx is not supported",
		"build two.slang -target spirv -profile spirv_1_0":          "SPIR-V 1.3",
		"build two.slang -fvk-use-scalar-layout -fvk-use-dx-layout": "selects the scalar layout",
		"build two.slang -target spirv -target glsl -o out":         "each -target needs an -o",
		"build two.slang -fvk-t-shift 1":                            "expected N SPACE",
		"build two.slang -fvk-t-shift one all":                      `"one" is not an integer`,
		"build two.slang -specialize float":                         "must follow an -entry",
		"build two.slang -fp-mode exact":                            "precise, fast and default",
		"build hello.ispc -target spirv":                            "only for building or checking Slang",
		"run two.slang -target spirv":                               "only for building or checking Slang",
	} {
		if status, _, stderr := f.lanewise(t, line); status != statusUsage || !strings.Contains(stderr, expected) {
			t.Errorf("%s: status %d, errors %q", line, status, stderr)
		}
	}
}
