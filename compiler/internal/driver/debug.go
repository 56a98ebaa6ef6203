package driver

// This file adds to a module what debuggers need, and what lets a host say where a trap happened.

import (
	"cmp"
	"encoding/base64"

	"github.com/lanewise/lanewise/compiler/internal/emit/wasm"
	"github.com/lanewise/lanewise/internal/buildconfig"
)

// binary returns the module with the custom sections that the request selects.
func (c *compilation) binary(built *wasm.Module) []byte {
	r, binary := c.request, built.Binary()
	if r.Run && c.result.Plan != nil {
		c.result.Plan.Lines = built.TrapLines()
	}
	if !buildconfig.HasDebugging {
		return binary
	}
	if r.Debug {
		binary = wasm.AppendCustomSection(binary, "name", built.Names())
	}
	if r.Debug || r.TrapLines {
		for _, section := range built.DWARF(c.startOfMain().File) {
			binary = wasm.AppendCustomSection(binary, section.Name, section.Contents)
		}
	}
	if r.Debug {
		c.result.Outputs.SourceMap = built.SourceMap()
		inline := "data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(c.result.Outputs.SourceMap))
		binary = wasm.AppendSourceMapURL(binary, cmp.Or(r.SourceMapURL, inline))
	}
	return binary
}
