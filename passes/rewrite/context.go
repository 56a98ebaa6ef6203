package rewrite

// This file has what a pass is given to work with.

import (
	"fmt"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

// A Context is a module and the surroundings that passes work on it in.
type Context struct {
	Module      *ir.Module
	Diagnostics *source.Diagnostics
	// Library adds to the module the overload of a library function that takes these types, and
	// returns it, or nil if there is none. It may only be called before the mask pass.
	Library func(name string, params ...*ir.Inst) *ir.Inst
	// FastMath allows rewrites that change the rounding of floating-point results.
	FastMath bool

	remarks []Remark
	// copied counts instructions towards maxCopied.
	copied int
}

// A Remark is something that a pass has to say about the user's code.
type Remark struct {
	Pos     source.Pos
	Message string
}

// Run applies a pass, and returns its remarks.
func (c *Context) Run(pass func(*Context)) []Remark {
	c.remarks, c.copied = nil, 0
	pass(c)
	return c.remarks
}

func (c *Context) Failed() bool { return c.Diagnostics.ErrorCount() > 0 }

// Remark tells the user, through the pass explorer, what the pass did with their code.
func (c *Context) Remark(pos source.Pos, format string, args ...any) {
	if !pos.InLibrary() {
		c.remarks = append(c.remarks, Remark{pos, fmt.Sprintf(format, args...)})
	}
}

// EachFunc makes a pass from a transformation of one function. Like every pass, it finds blocks
// in source order and must leave them so.
func EachFunc(transform func(c *Context, f *ir.Inst)) func(*Context) {
	return func(c *Context) {
		for f := range c.Module.Funcs() {
			transform(c, f)
		}
	}
}
