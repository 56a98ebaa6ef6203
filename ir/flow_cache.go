package ir

// This file lets a function keep an analysis of its control flow until that changes. Package
// analysis computes it; every change to blocks and terminators in this package drops it.

// BlockID returns a number that no other block of the same function has had. It is less than the
// function's BlockIDLimit, so it can index a slice.
func (i *Inst) BlockID() int { return int(i.Bits) }

// BlockIDLimit returns how many block IDs the function i has issued.
func (i *Inst) BlockIDLimit() int { return int(i.Bits) }

// FlowAnalysis returns what SetFlowAnalysis stored on the function i, or nil if its control flow
// or the order of its blocks has changed since.
func (i *Inst) FlowAnalysis() any {
	if i.details == nil {
		return nil
	}
	return i.details.flowAnalysis
}

// SetFlowAnalysis caches an analysis of the function i.
func (i *Inst) SetFlowAnalysis(analysis any) { i.ensureDetails().flowAnalysis = analysis }

// invalidateFlow is for a function, which may be nil.
func (i *Inst) invalidateFlow() {
	if i != nil && i.details != nil && i.details.flowAnalysis != nil {
		i.details.flowAnalysis = nil
	}
}

// invalidateEnclosingFlow is for an instruction that is entering or leaving its parent.
func (i *Inst) invalidateEnclosingFlow() {
	if i.Op == Block {
		i.parent.invalidateFlow()
	} else if i.Op.IsTerminator() {
		i.parent.parent.invalidateFlow()
	}
}
