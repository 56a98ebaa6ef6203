// This file finds the library's declarations by name, and its extensions by member and by interface.

package stdlib

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/internal/lazy"
)

const (
	floats   = "half float double"
	signed   = "int8_t int16_t int int64_t"
	unsigned = "uint8_t uint16_t uint uint64_t"
	integers = signed + " " + unsigned

	// The textures whose sizes have one, two and three components.
	lineTextures  = "Texture1D DepthTexture1D Sampler1D Sampler1DShadow RWTexture1D WTexture1D RasterizerOrderedTexture1D"
	planeTextures = "Texture2D DepthTexture2D Sampler2D Sampler2DShadow RWTexture2D WTexture2D RasterizerOrderedTexture2D " +
		"TextureCube DepthTextureCube SamplerCube SamplerCubeShadow " +
		"Texture1DArray DepthTexture1DArray Sampler1DArray Sampler1DArrayShadow RWTexture1DArray WTexture1DArray RasterizerOrderedTexture1DArray"
	volumeTextures = "Texture3D Sampler3D RWTexture3D WTexture3D RasterizerOrderedTexture3D " +
		"Texture2DArray DepthTexture2DArray Sampler2DArray Sampler2DArrayShadow RWTexture2DArray WTexture2DArray RasterizerOrderedTexture2DArray " +
		"TextureCubeArray DepthTextureCubeArray SamplerCubeArray SamplerCubeArrayShadow"
)

var typeSets = map[string]string{
	"floats": floats, "signed": signed, "unsigned": unsigned, "integers": integers, "numbers": integers + " " + floats,
	"lineTextures": lineTextures, "planeTextures": planeTextures, "volumeTextures": volumeTextures,
	"sampledTextures": listTexturesWithout("W", "Ordered", "Sampler"), "combinedSamplers": listTexturesWithout("Texture"), "flatTextures": listTexturesWithout("W", "Ordered", "Cube"),
}

// listTexturesWithout lists the textures whose names contain none of the substrings.
func listTexturesWithout(substrings ...string) string {
	names := strings.Fields(lineTextures + " " + planeTextures + " " + volumeTextures)
	for _, substring := range substrings {
		names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, substring) })
	}
	return strings.Join(names, " ")
}

type catalog struct {
	names       library.Index
	extensions  []*Extension
	byMember    map[string][]*Extension
	byInterface map[string][]*Extension
}

//go:generate go test -run TestIndexIsCurrent -update
//go:embed index.txt
var indexText string

var cachedIndex lazy.Value[*catalog]

// index never changes once it is built.
func index() *catalog { return cachedIndex.Get(buildIndex) }

func buildIndex() *catalog {
	c := &catalog{names: library.Index{}, byMember: map[string][]*Extension{}, byInterface: map[string][]*Extension{}}
	var extensions []*library.Declaration
	for _, d := range library.ReadIndex(files, indexText) {
		if d.Kind == library.ExtensionKind {
			extensions = append(extensions, d)
		} else {
			c.names.Add(d)
		}
	}
	for _, d := range extensions {
		c.addExtensions(d)
	}
	return c
}

// addExtensions adds one extension for each type that d extends.
func (c *catalog) addExtensions(d *library.Declaration) {
	var family []*Extension
	for _, target := range d.Names {
		family = append(family, &Extension{Target: target, declaration: d})
	}
	if family == nil {
		family = []*Extension{{declaration: d}}
	}
	c.extensions = append(c.extensions, family...)
	members, interfaces := map[string]bool{}, map[string]bool{}
	c.collectInherited(d, members, interfaces)
	for name := range members {
		c.byMember[name] = append(c.byMember[name], family...)
	}
	for name := range interfaces {
		c.byInterface[name] = append(c.byInterface[name], family...)
	}
}

// collectInherited adds the members and the bases of an extension or an interface, inherited ones too.
func (c *catalog) collectInherited(d *library.Declaration, members, interfaces map[string]bool) {
	for _, name := range d.Members {
		members[name] = true
	}
	for _, base := range d.Bases {
		if !interfaces[base] {
			interfaces[base] = true
			for _, inherited := range c.names[base] {
				c.collectInherited(inherited, members, interfaces)
			}
		}
	}
}
