package runplan

// This file lists the scalars in a buffer's element, for a host that reads structs by member.

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
)

const maxComponents = 256

// listComponents returns nil if element has more than maxComponents scalars, or data that is no scalar.
func (p *planner) listComponents(element analysis.Stored) (components []protocol.Component) {
	var visit func(s slot) bool
	visit = func(s slot) bool {
		if scalar := shader.ScalarOf(s.Type); scalar != "" && s.Type.Op != ir.Vector && s.Type.Op != ir.Matrix {
			components = append(components, protocol.Component{Path: s.path, Offset: s.at.Offset, Scalar: scalar})
			return len(components) <= maxComponents
		}
		if p.Size(s.Stored) == 0 {
			return true
		}
		count := analysis.PartCount(s.Type)
		for index := range count {
			if !visit(p.getComponent(s, index)) {
				return false
			}
		}
		return count > 0
	}
	if !visit(slot{Stored: element}) {
		return nil
	}
	return components
}
