// This file checks the members that pick elements: v.xyz, m._m00_m11 and t._0_2.

package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// swizzle returns the elements of x that a name picks, or nil if it is not that kind of name.
func (c *checker) swizzle(pos source.Pos, x *operand, name string) *operand {
	switch t := x.typ; {
	case t.Kind == slang.Vector:
		return c.selectComponents(pos, x, vectorPaths(name), t.Args[1:])
	case t.Kind == slang.Matrix:
		return c.selectComponents(pos, x, matrixPaths(name), t.Args[1:])
	case packOf(t) != nil:
		return c.selectTupleElements(pos, x, tuplePaths(name))
	}
	paths := vectorPaths(name)
	switch {
	case paths == nil || !c.isScalar(x.typ) || slices.ContainsFunc(paths, func(path []int) bool { return path[0] != 0 }):
		return nil
	case len(paths) == 1:
		return x
	}
	return c.valueOf(&Fill{valueAt(pos, c.u.VectorOf(x.typ, len(paths))), c.load(x)})
}

func vectorPaths(name string) [][]int {
	if len(name) > 4 || strings.Trim(name, "xyzw") != "" && strings.Trim(name, "rgba") != "" {
		return nil
	}
	var paths [][]int
	for _, letter := range name {
		paths = append(paths, []int{strings.IndexRune("xyzwrgba", letter) % 4})
	}
	return paths
}

// matrixPaths reads _m00, which counts from 0, and _11, which counts from 1.
func matrixPaths(name string) [][]int {
	var paths [][]int
	for _, word := range strings.Split(name, "_")[1:] {
		digits, fromZero := strings.CutPrefix(word, "m")
		first := int('1')
		if fromZero {
			first = '0'
		}
		if name[0] != '_' || len(digits) != 2 || len(paths) == 4 || strings.Trim(digits, "0123456789") != "" {
			return nil
		}
		paths = append(paths, []int{int(digits[0]) - first, int(digits[1]) - first})
	}
	return paths
}

func tuplePaths(name string) [][]int {
	var paths [][]int
	for _, word := range strings.Split(name, "_")[1:] {
		i, err := strconv.Atoi(word)
		if err != nil || name[0] != '_' {
			return nil
		}
		paths = append(paths, []int{i})
	}
	return paths
}

func (c *checker) selectComponents(pos source.Pos, x *operand, paths [][]int, lengths []*slang.Term) *operand {
	if paths == nil {
		return nil
	}
	for _, path := range paths {
		for axis, i := range path {
			if length, known := lengths[axis].Int(); i < 0 || known && i >= length {
				return c.fail(pos, "the component index %d is out of range for %s", i, x.typ)
			}
		}
	}
	if len(paths) > 1 {
		return c.createSwizzle(x, &SwizzleLValue{lvalueAt(pos, c.u.VectorOf(x.typ.Args[0], len(paths))), c.asLValue(x), paths})
	}
	for _, i := range paths[0] {
		x = c.element(pos, x, c.constant(pos, c.u.IntConstant(i)))
	}
	return x
}

func (c *checker) createSwizzle(x *operand, p *SwizzleLValue) *operand {
	for i, path := range p.Paths {
		if slices.ContainsFunc(p.Paths[:i], func(earlier []int) bool { return slices.Equal(earlier, path) }) {
			return c.lvalueOf(p, "it names an element twice")
		}
	}
	return c.projectLValue(x, p)
}

func (c *checker) selectTupleElements(pos source.Pos, x *operand, paths [][]int) *operand {
	var elements []*slang.Type
	for _, path := range paths {
		element := c.tupleElement(pos, x, packOf(x.typ), c.u.IntConstant(path[0]))
		if len(paths) == 1 || !element.isValid() {
			return element
		}
		elements = append(elements, element.typ)
	}
	if paths == nil {
		return nil
	}
	return c.createSwizzle(x, &SwizzleLValue{lvalueAt(pos, c.u.Make(slang.Tuple, c.u.Make(slang.Pack, elements...))), c.asLValue(x), paths})
}
