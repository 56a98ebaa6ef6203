// Package inspect gives Lanewise's own tools and tests the IR that the compiler makes.
//
// This package is not promised API.
package inspect

import (
	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/internal/driver"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// IR is compiler.CompileWith, and also returns the module as the last pass left it, or nil if the
// program has errors. It verifies the module after every pass, and an internal error names the pass that caused it.
// files may be nil.
func IR(request protocol.Request, files *compiler.FileSystem) (*ir.Module, protocol.Result) {
	options := driver.Options{Verify: true}
	if files != nil {
		options.FileSystem = driver.FileSystem(*files)
	}
	return driver.Run(request, options)
}
