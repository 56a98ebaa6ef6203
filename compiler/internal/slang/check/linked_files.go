// This file adds the input files after the first to a program, as slangc does.

package check

import (
	"strings"

	"github.com/lanewise/lanewise/source"
)

// declareLinkedFiles makes each .slang file a part of the main module. A file with any other
// extension, such as HLSL, is a module of its own.
func (c *checker) declareLinkedFiles(main *module) {
	for _, file := range c.Linked {
		if strings.HasSuffix(file.Name, ".slang") && strings.HasSuffix(main.file.Name, ".slang") {
			c.includeFile(main, main.files[main.file.Name], file)
		} else {
			c.inputModules = append(c.inputModules, c.loadModule(file, source.Pos{}))
		}
	}
}

// listInputEntities returns the declarations of the input files, which may be entry points.
func (c *checker) listInputEntities() (entities []*entity) {
	for _, m := range c.inputModules {
		entities = append(entities, m.entities...)
	}
	return entities
}
