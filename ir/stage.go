package ir

import (
	"slices"
	"strings"
)

// A Stage is a shader stage: the step of a pipeline that an entry point implements.
type Stage uint8

// The stages.
const (
	NoStage Stage = iota
	ComputeStage
	VertexStage
	FragmentStage
	GeometryStage
	HullStage
	DomainStage
	MeshStage
	AmplificationStage
	RayGenerationStage
	IntersectionStage
	AnyHitStage
	ClosestHitStage
	MissStage
	CallableStage
	DispatchStage
	NodeStage
)

var stageNames = [...]string{
	ComputeStage: "compute", VertexStage: "vertex", FragmentStage: "fragment", GeometryStage: "geometry",
	HullStage: "hull", DomainStage: "domain", MeshStage: "mesh", AmplificationStage: "amplification",
	RayGenerationStage: "raygeneration", IntersectionStage: "intersection", AnyHitStage: "anyhit",
	ClosestHitStage: "closesthit", MissStage: "miss", CallableStage: "callable", DispatchStage: "dispatch", NodeStage: "node",
}

// String returns the stage's name in source programs, in reflection and in the text form.
func (s Stage) String() string { return stageNames[s] }

// ParseStage returns the stage with a case-insensitive name or alias, or NoStage.
func ParseStage(name string) Stage {
	switch name = strings.ToLower(name); name {
	case "pixel":
		return FragmentStage
	case "tesscontrol":
		return HullStage
	case "tesseval":
		return DomainStage
	case "raygen":
		return RayGenerationStage
	case "task":
		return AmplificationStage
	}
	return Stage(max(slices.Index(stageNames[:], name), 0))
}

// A StageSet has the bit 1<<s for each Stage s in it.
type StageSet uint32

// SupportedStages are the stages that some back end implements.
const SupportedStages = GroupStages | RayStages | 1<<VertexStage | 1<<HullStage | 1<<DomainStage | 1<<GeometryStage | 1<<FragmentStage

// RayStages are the stages of a ray-tracing pipeline.
const RayStages StageSet = 1<<RayGenerationStage | 1<<IntersectionStage | 1<<AnyHitStage | 1<<ClosestHitStage | 1<<MissStage | 1<<CallableStage

// GroupStages are the stages that run in thread groups.
const GroupStages StageSet = 1<<ComputeStage | 1<<MeshStage | 1<<AmplificationStage

// Contains reports whether stage is in the set.
func (set StageSet) Contains(stage Stage) bool { return set&(1<<stage) != 0 }

// StageOf returns the stage of an entry point, and NoStage for any other instruction.
func StageOf(i *Inst) Stage {
	stage, _ := i.Decoration[Stage](Entry)
	return stage
}

// An EntryKey identifies an entry point. Entry points of different stages may share a name.
type EntryKey struct {
	Name string
	// Stage is NoStage if the name alone identifies the entry point.
	Stage Stage
}

// EntryKeyOf returns the key of an entry point.
func EntryKeyOf(entry *Inst) EntryKey { return EntryKey{entry.Name(), StageOf(entry)} }

// BelongsToEntry reports whether global was a parameter or a result of entry.
func BelongsToEntry(global, entry *Inst) bool {
	key, ok := global.Decoration[EntryKey](OfEntry)
	return ok && key.Name == entry.Name() && (key.Stage == NoStage || key.Stage == StageOf(entry))
}
