package abi

// This file finds the ISPC types that callers must be told about, and puts them in order.

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/types"
)

// A Declared is an ISPC function.
type Declared struct {
	Name string
	Type *types.Type
}

// A Catalog lists the named types that some functions use. Linked files each have their own copy
// of a type from a shared header; such copies are listed once.
type Catalog struct {
	// Enums are uniform.
	Enums []*types.Type
	// Records are structs and uniform short vectors. Each comes after those that it contains.
	Records []*types.Type

	module     string
	lanes      int
	first      map[form]*types.Type
	byContents map[string]*types.Type
	// pointedTo waits to be visited, since a chain of pointers can be of any length.
	pointedTo []*types.Type
}

// A form is a declaration and a variability. For a short vector, the declaration is its tag.
type form struct {
	declaration any
	variability types.Variability
}

// NewCatalog lists the types of functions. Anonymous ones are named after the module.
func NewCatalog(module string, lanes int, functions []Declared) *Catalog {
	c := &Catalog{module: module, lanes: lanes, first: map[form]*types.Type{}, byContents: map[string]*types.Type{}}
	for _, f := range functions {
		visitSignature(f.Type.Signature, c.visit)
	}
	for n := 0; n < len(c.pointedTo); n++ {
		c.visit(c.pointedTo[n])
	}
	return c
}

// Entry returns the one of Enums or Records that stands for t.
func (c *Catalog) Entry(t *types.Type) *types.Type { return c.first[formOf(t)] }

// Name returns the preferred C name for a struct, an enum or a short vector.
func (c *Catalog) Name(t *types.Type) string {
	name := ""
	switch t.Kind {
	case types.Struct:
		name = t.Struct.Name
	case types.Enum:
		name = t.Enum.Name
	}
	return t.CTag(cmp.Or(name, c.module+"_anonymous_"+t.Kind.String()), c.lanes)
}

func formOf(t *types.Type) form {
	switch t.Kind {
	case types.Struct:
		return form{t.Struct, t.Variability}
	case types.Enum:
		return form{t.Enum, types.Uniform}
	}
	return form{t.CTag("", 0), types.Uniform}
}

// visit lists what t needs, and returns a text that is the same for copies of t.
func (c *Catalog) visit(t *types.Type) string {
	switch array := t.AsCArray(c.lanes); {
	case array != nil:
		return fmt.Sprintf("[%d]%s", array.Len, c.visit(array.Elem))
	case t.IsPointerTo(types.Struct), t.Kind == types.Reference && t.Elem.Kind == types.Struct:
		c.pointedTo = append(c.pointedTo, t.Elem)
		return "*" + c.Name(t.Elem)
	case t.Kind == types.Pointer, t.Kind == types.Reference:
		return "*" + c.visit(t.Elem)
	case t.Kind == types.Struct, t.Kind == types.Enum, t.Kind == types.Vector:
		if c.Entry(t) == nil {
			c.add(t.AsNonConst())
		}
		return fmt.Sprintf("%p", c.Entry(t))
	case t.HasCSignature():
		visitSignature(t.Signature, c.visitLater)
	}
	return t.Kind.String()
}

// visitLater defers a struct, which may itself contain the function pointer that is being visited.
func (c *Catalog) visitLater(t *types.Type) string {
	if t.Kind == types.Struct {
		t = types.ReferenceTo(t)
	}
	return c.visit(t)
}

func visitSignature(s *types.Signature, visit func(*types.Type) string) {
	visit(s.Result)
	for _, p := range s.Parameters {
		visit(p.Type)
	}
}

func (c *Catalog) add(t *types.Type) {
	contents, list := []string{c.Name(t), t.Kind.String()}, &c.Records
	c.first[formOf(t)] = t
	switch t.Kind {
	case types.Enum:
		list = &c.Enums
		for _, e := range t.Enum.Enumerators {
			contents = append(contents, fmt.Sprint(e.Name, "=", e.Value))
		}
	case types.Struct:
		contents = append(contents, fmt.Sprint(t.Struct.Defined, t.Struct.Align))
		for n, member := range t.Struct.Members {
			contents = append(contents, member.Name, t.Member(n).Variability.String(), c.visit(t.Member(n)))
		}
	}
	key := strings.Join(contents, " ")
	if c.byContents[key] == nil {
		c.byContents[key] = t
		*list = append(*list, t)
	}
	c.first[formOf(t)] = c.byContents[key]
}
