// This file lists the modifier keywords.

package syntax

import (
	"maps"
	"slices"
)

// Modifiers is a set of the keywords that may precede a declaration or a type.
type Modifiers uint64

// The modifiers. "inout" is In and Out together.
const (
	Static Modifiers = 1 << iota
	Const
	Uniform
	GroupShared
	In
	Out
	Ref
	ConstRef
	Public
	Internal
	Private
	Extern
	Export
	Exported
	Inline
	Override
	RowMajor
	ColumnMajor
	NoDiff
	Constexpr
	Dyn
	Prefix
	Postfix
	Volatile
	ExternCpp
	ActualGlobal

	// From Flat on, the keywords are contextual: many of them are also common identifiers.

	Flat
	NoPerspective
	Centroid
	PerSample
	Linear
	PerVertex
	Coherent
	Precise
	EffectShared
	SNorm
	UNorm
	ReadOnly
	WriteOnly
	Restrict
	DynamicUniform
	Point
	Line
	Triangle
	LineAdjacency
	TriangleAdjacency
	Vertices
	Indices
	Primitives
	Payload
)

var modifierKeywords = map[string]Modifiers{
	"static": Static, "const": Const, "uniform": Uniform, "groupshared": GroupShared,
	"in": In, "out": Out, "inout": In | Out, "__ref": Ref, "__constref": ConstRef,
	"public": Public, "internal": Internal, "private": Private,
	"extern": Extern, "export": Export, "__exported": Exported, "inline": Inline, "override": Override,
	"row_major": RowMajor, "column_major": ColumnMajor, "no_diff": NoDiff, "constexpr": Constexpr,
	"dyn": Dyn, "__prefix": Prefix, "__postfix": Postfix, "volatile": Volatile, "__extern_cpp": ExternCpp, "__global": ActualGlobal,

	"nointerpolation": Flat, "noperspective": NoPerspective, "centroid": Centroid, "sample": PerSample, "linear": Linear,
	"pervertex": PerVertex, "globallycoherent": Coherent, "coherent": Coherent, "precise": Precise, "shared": EffectShared,
	"snorm": SNorm, "unorm": UNorm, "readonly": ReadOnly, "writeonly": WriteOnly, "restrict": Restrict,
	"dynamic_uniform": DynamicUniform, "point": Point, "line": Line, "triangle": Triangle, "lineadj": LineAdjacency,
	"triangleadj": TriangleAdjacency, "vertices": Vertices, "indices": Indices, "primitives": Primitives, "payload": Payload,
}

func isContextualModifier(word string) bool { return modifierKeywords[word] >= Flat }

// ModifierKeywords returns all modifier keywords, sorted.
func ModifierKeywords() []string { return slices.Sorted(maps.Keys(modifierKeywords)) }

// Has reports whether m contains any of others.
func (m Modifiers) Has(others Modifiers) bool { return m&others != 0 }

// Keywords returns a keyword for each modifier in m, sorted.
func (m Modifiers) Keywords() (keywords []string) {
	if m == 0 {
		return nil
	}
	for _, keyword := range ModifierKeywords() {
		if modifier := modifierKeywords[keyword]; m&modifier == modifier && (modifier != In || !m.Has(Out)) {
			keywords, m = append(keywords, keyword), m&^modifier
		}
	}
	return keywords
}
