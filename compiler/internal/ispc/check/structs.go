// This file declares structs and enums.

package check

import (
	"cmp"
	"math"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

func (c *checker) structType(s *syntax.Struct, alias string) *types.Type {
	t := c.scope.tags[s.Name]
	if !s.HasBody {
		c.attributes(s.Attributes, onStructReference, nil)
		t = c.lookupTag(s.Name)
		// "struct" may also come before a typedef's name, or a template parameter's.
		if named := c.lookup(s.Name); t == nil && named != nil && named.typ != nil && named.typ.Kind == types.Struct {
			return named.typ
		}
	}
	switch {
	case t == nil:
		name := cmp.Or(s.Name, alias)
		t = types.StructOf(&types.StructDecl{Name: name, Serial: c.serial(name), Pos: s.Pos}, types.Unbound)
		if s.Name != "" {
			c.declareTag(s.Name, s.Pos, t)
		}
	case t.Kind != types.Struct || s.HasBody && c.depths[t.Struct] > 0:
		c.redeclared(s.Name, s.Pos, tagPos(t))
		return invalid()
	}
	if s.HasBody {
		c.defineStruct(t.Struct, s)
	}
	return t
}

func tagPos(t *types.Type) source.Pos {
	if t.Kind == types.Enum {
		return t.Enum.Pos
	}
	return t.Struct.Pos
}

func (c *checker) defineStruct(decl *types.StructDecl, s *syntax.Struct) {
	c.depths[decl] = 1
	var members []types.Member
	positions, depth := map[string]source.Pos{}, 0
	for _, d := range s.Members {
		c.forbid(d.Specifiers, functionQualifiers|storageQualifiers, "a struct member")
		c.attributes(d.Specifiers.Attributes, onMember, nil)
		base := c.baseType(d.Specifiers, "")
		if len(d.Declarators) == 0 {
			c.warnf(d.Pos(), "a declaration in the struct %q has a type but no member name", decl.Name)
		}
		for _, declarator := range d.Declarators {
			if n := len(members); n > 0 && members[n-1].Type.Len == types.Unsized {
				c.errorf(members[n-1].Pos, "the member %q is an unsized array, so it must be the last of its struct", members[n-1].Name)
			}
			if earlier, ok := positions[declarator.Name]; ok {
				c.redeclared(declarator.Name, declarator.Pos, earlier)
			}
			positions[declarator.Name] = declarator.Pos
			t := c.memberType(base, declarator)
			members = append(members, types.Member{Name: declarator.Name, Type: t, Pos: declarator.Pos})
			// A struct is not made any deeper by what it points to.
			if t.Base().Kind != types.Pointer {
				memberDepth, _ := c.measure(t)
				depth = max(depth, memberDepth)
				c.members[decl] += c.members[t.Base().Struct]
			}
		}
	}
	if c.members[decl] += len(members); c.members[decl] > maxMembers {
		c.errorf(s.Pos, "the struct %q is too large: the limit is %d members, with those of the structs in it", decl.Name, maxMembers)
		c.members[decl] = 0
	}
	if len(members) == 1 && members[0].Type.Len == types.Unsized {
		c.errorf(members[0].Pos, "the unsized array %q cannot be the only member of a struct", members[0].Name)
	}
	c.depths[decl] = depth + 1
	decl.Pos, decl.Members, decl.Defined = s.Pos, members, true
	decl.Align = c.attributes(s.Attributes, onStruct, nil).align
	if !s.Pos.InLibrary() {
		c.program.Structs = append(c.program.Structs, decl)
	}
}

func (c *checker) memberType(base *types.Type, d *syntax.Declarator) *types.Type {
	t := c.derive(base, d)
	sized := t
	if t.Len == types.Unsized {
		sized = t.Elem
	}
	if _, ok := c.sizeOf(sized.Resolve(types.Uniform), d.Pos, "the member "+quote(d.Name)); !ok {
		return invalid()
	}
	return t
}

func (c *checker) enumType(e *syntax.Enum, alias string) *types.Type {
	if !e.HasBody {
		if t := c.lookupTag(e.Name); t != nil && t.Kind == types.Enum {
			return t
		}
		enums := c.visibleNames(func(s *symbol) bool { return s.typ != nil && s.typ.Kind == types.Enum })
		c.errorf(e.Pos, "there is no enum named %q%s", e.Name, c.diags.DidYouMean(e.Name, enums))
		return invalid()
	}
	name := cmp.Or(e.Name, alias)
	decl := &types.EnumDecl{Name: name, Serial: c.serial(name), Pos: e.Pos}
	t := types.EnumOf(decl, types.Unbound)
	if old := c.scope.tags[e.Name]; old != nil {
		c.redeclared(e.Name, e.Pos, tagPos(old))
	} else if e.Name != "" {
		c.declareTag(e.Name, e.Pos, t)
	}
	var next uint32
	for _, enumerator := range e.Enumerators {
		if enumerator.Value != nil {
			n, _ := c.integerIn(enumerator.Value, "an enumerator", math.MinInt32, math.MaxUint32)
			next = uint32(n)
		}
		decl.Enumerators = append(decl.Enumerators, types.Enumerator{Name: enumerator.Name, Value: next, Pos: enumerator.Pos})
		c.declare(enumerator.Name, &symbol{pos: enumerator.Pos, constant: newConst(enumerator.Pos, t.AsUniform(), uint64(next))})
		next++
	}
	return t
}

func (c *checker) exportType(name *syntax.TypeName) {
	switch t := c.typeName(name); t.Kind {
	case types.Invalid:
	case types.Struct, types.Enum, types.Vector:
		c.program.ExportedTypes = append(c.program.ExportedTypes, t.Resolve(types.Uniform))
	default:
		c.errorf(name.Specifiers.Pos, "only a struct, an enum or a short vector can be exported, not %q", t)
	}
}
