package analysis

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// DependsOnWaveSize reports whether an entry point reaches a wave operation. The module must still
// have the library's own definitions of those.
func DependsOnWaveSize(entry *ir.Inst) bool {
	return slices.ContainsFunc(ReachedFrom(entry), func(inst *ir.Inst) bool {
		if callee := Callee(inst); callee != nil {
			operation, _ := callee.Decoration[string](ir.Operation)
			return intrinsic.Parse(operation) == intrinsic.LaneCount
		}
		return inst.IntrinsicKind().IsOneOf(intrinsic.Ballot, intrinsic.ReadLane, intrinsic.LaneIndex, intrinsic.WaveIndex, intrinsic.WaveCount)
	})
}
