package gpu

// The lower-entry-points pass leaves each entry point with no parameters and no result. A uniform
// parameter becomes a global like any other, and each scalar or vector that the pipeline passes in
// or out gets a global of its own, at a location or as a system value.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type entryLowerer struct {
	*rewrite.Context
	entry  *ir.Inst
	stage  ir.Stage
	system map[builtIn]*ir.Inst // the globals made for system values
	// targets are a fragment shader's color outputs.
	targets []*ir.Inst
	// patches has the parameter for each arrayed role, and streams those of a geometry shader.
	patches [ir.OutputPatchRole + 1]*elementArray
	streams []outputStream
	// primitiveTypes are the structs that are per primitive as inputs of a fragment shader.
	primitiveTypes []*ir.Inst
}

// A builtIn identifies a system value by its number in SPIR-V, which several semantics may share.
type builtIn struct {
	number   int
	isOutput bool
	// HLSL has separate variables for each patch and each stream.
	array  *elementArray
	stream int
}

var positionOutput = builtIn{isOutput: true}

// A varying is a parameter or a result, or a field or an element of one, that passes through the pipeline.
type varying struct {
	// declarations lead from the parameter or the function down to the field.
	declarations []*ir.Inst
	name, path   string
	isOutput     bool
	// location and semantic increment across the members of an array, a matrix or a struct.
	location, semanticIndex *int
	semantic                string
	// array is set if it has an element for each vertex or primitive, and stream if it is in a stream.
	array  *elementArray
	stream *int
	// role is PatchConstantRole, or PrimitivesRole for an input of a fragment shader.
	role ir.Role
}

func (v varying) systemValue() ir.SystemValue { return ir.ParseSystemValue(v.semantic) }

// A varyingAccessor reads an input, or writes an output.
type varyingAccessor struct {
	read  func(b *ir.Builder) *ir.Inst
	write func(b *ir.Builder, value *ir.Inst)
	// An aggregate has members, and a scalar or a vector may have an address.
	members []varyingAccessor
	address func(b *ir.Builder) *ir.Inst
}

func newEntryLowerer(c *rewrite.Context, entry *ir.Inst) *entryLowerer {
	return &entryLowerer{Context: c, entry: entry, stage: ir.StageOf(entry), system: map[builtIn]*ir.Inst{}}
}

// LowerEntryPoints is the lower-entry-points pass.
func LowerEntryPoints(c *rewrite.Context) {
	entries, waves := entryPointsOf(c.Module), map[intrinsic.Kind]*ir.Inst{}
	for _, entry := range entries {
		if entry.IsUsed() {
			callable := rewrite.CloneFunc(entry, ir.Mapping{})
			entry.ReplaceUses(callable)
		}
	}
	inlineCallers(c, "access a patch, a stream or a mesh payload", needsEntryInterface)
	primitiveTypes := findPrimitiveTypes(entries)
	for _, entry := range entries {
		l := newEntryLowerer(c, entry)
		l.primitiveTypes = primitiveTypes
		if l.lower(); !c.Module.Target.Capabilities().WaveIndex {
			l.computeWaveIndices(waves)
		}
	}
	for _, inst := range rewrite.AllInsts(c.Module) {
		if waves[inst.IntrinsicKind()] != nil {
			inst.Replace(ir.Before(inst).LoadVar(waves[inst.IntrinsicKind()]))
		}
	}
}

func (l *entryLowerer) lower() {
	m, entry := l.Module, l.entry
	if ir.RayStages.Contains(l.stage) {
		l.lowerRayParameters()
	} else if l.stage == ir.MeshStage {
		l.inlineMeshOutputUsers()
	}
	patchFunction := analysis.FindPatchFunction(entry)
	switch l.lowerFunction(entry); {
	case l.stage == ir.VertexStage && !m.Target.Capabilities().OptionalPosition && l.system[positionOutput] == nil:
		l.addPositionOutput()
	case l.stage == ir.GeometryStage:
		l.finishGeometryShader()
	case l.stage == ir.MeshStage:
		l.finishMeshShader()
	case patchFunction != nil:
		l.lowerPatchFunction(patchFunction)
	}
	l.resolveBlendSources()
}

// lowerFunction removes the parameters and the result of f: the entry point, or its patch constant function.
func (l *entryLowerer) lowerFunction(f *ir.Inst) {
	m := l.Module
	returns := slices.DeleteFunc(slices.Collect(f.Insts()), func(inst *ir.Inst) bool { return inst.Op != ir.Return })
	start := atStart(f).Local(m.Type(ir.U32), "") // marks the insertion point, since other instructions may be replaced
	b := ir.Before(start)
	for _, param := range f.First().Params() {
		t, input := param.Type(), varying{name: param.Name()}
		if b.Pos = param.Pos; l.stage == ir.DomainStage {
			input.role = ir.PatchConstantRole
		}
		switch {
		case f == l.entry && !f.Has(ir.PatchFunction) && analysis.IsUniformParameter(f, param):
			global := rewrite.CopyMetadata(rewrite.NewTypedGlobal(m, "", t), param)
			global.DecorateWith(ir.Space, ir.UniformSpace)
			global.DecorateWith(ir.OfEntry, ir.EntryKeyOf(f))
			param.ReplaceUses(b.LoadVar(global))
		case l.lowerStageParameter(b, param):
		case t.Op == ir.PointerTo && !param.Has(ir.ByReference):
			local := b.Local(t.Arg(0), param.Name())
			if !param.Has(ir.Output) {
				b.Store(local, l.lowerDeclaration(input, param, t.Arg(0)).read(b))
			}
			output := l.lowerOutput(f, param.Name(), param, t.Arg(0))
			for _, exit := range returns {
				output.write(ir.Before(exit), ir.Before(exit).LoadVar(local))
			}
			param.ReplaceUses(local)
		default:
			replaceByValue(b, param, l.lowerDeclaration(input, param, analysis.GetValueType(param)).read(b))
		}
		param.Delete()
	}
	start.Delete()
	if t := f.Type().ResultType(); !rewrite.IsVoid(t) {
		output := l.lowerOutput(f, "result", f, t)
		for _, exit := range returns {
			output.write(ir.Before(exit), exit.Arg(0))
			exit.SetArgs()
		}
	}
	f.SetType(m.FuncType(m.Type(ir.Void)))
	l.lowerInterfaceOperations(f)
}

// computeWaveIndices computes, for HLSL, the index of a wave and how many its group has, if those are used.
func (l *entryLowerer) computeWaveIndices(variables map[intrinsic.Kind]*ir.Inst) {
	b, reached := atStart(l.entry), analysis.ReachedFrom(l.entry)
	u32, size := b.Type(ir.U32), analysis.GroupSize(l.entry)
	for _, kind := range [...]intrinsic.Kind{intrinsic.WaveIndex, intrinsic.WaveCount} {
		if !slices.ContainsFunc(reached, func(inst *ir.Inst) bool { return isIntrinsic(inst, kind) }) {
			continue
		}
		if variables[kind] == nil {
			variables[kind] = newSpaceGlobal(l.Module, kind.String(), u32, ir.PrivateSpace)
		}
		lanes := b.EmitIntrinsic(intrinsic.LaneCount, u32)
		threads := compute(b, ir.Add, lanes, unsigned(b, size[0]*size[1]*size[2]-1))
		if kind == intrinsic.WaveIndex {
			threads = b.LoadVar(l.systemGlobal(varying{name: "group_index", semantic: ir.SVGroupIndex.Semantic(), semanticIndex: new(0)}, u32))
		}
		b.Store(variables[kind], compute(b, ir.Div, threads, lanes))
	}
}

// lowerDeclaration makes the globals for a parameter, a result or a field.
func (l *entryLowerer) lowerDeclaration(v varying, declaration, t *ir.Inst) varyingAccessor {
	v.declarations = append(slices.Clip(v.declarations), declaration)
	// An outer semantic overrides an inner one, unless that would add or drop a system value.
	semantic, hasSemantic := declaration.Decoration[string](ir.Semantic)
	if hasSemantic && (v.semantic == "" || strings.HasPrefix(semantic, "SV_") || strings.HasPrefix(v.semantic, "SV_")) {
		v.semanticIndex = new(0)
		v.semantic, *v.semanticIndex = ir.SplitSemantic(semantic)
	}
	if location, ok := v.declarations[0].LocationAt(v.path, v.isOutput); ok && v.location == nil {
		v.location = &location
	}
	if l.stage == ir.FragmentStage && !v.isOutput && slices.Contains(l.primitiveTypes, t) {
		v.role = ir.PrimitivesRole
	}
	if v.location == nil && t.Op != ir.Struct {
		return l.lowerSystemValue(v, t)
	}
	return l.lowerVarying(v, t)
}

func (l *entryLowerer) lowerVarying(v varying, t *ir.Inst) varyingAccessor {
	if t.Op != ir.Struct && t.Op != ir.Array && t.Op != ir.Matrix {
		return l.lowerLocationVarying(v, t)
	}
	var members []varyingAccessor
	for member := range t.Children() {
		field := v
		field.name, field.path = member.Key(), v.path+"."+member.Key()
		members = append(members, l.lowerDeclaration(field, member, member.Arg(1)))
	}
	for n := len(members); n < analysis.PartCount(t); n++ {
		element := v
		element.name += "_" + strconv.Itoa(n)
		members = append(members, l.lowerVarying(element, t.ElementType()))
	}
	return joinAccessors(t, members)
}

func joinAccessors(t *ir.Inst, members []varyingAccessor) varyingAccessor {
	return varyingAccessor{
		members: members,
		read: func(b *ir.Builder) *ir.Inst {
			return makeFrom(b, t, func(n int) *ir.Inst { return members[n].read(b) })
		},
		write: func(b *ir.Builder, value *ir.Inst) {
			for n, member := range members {
				member.write(b, rewrite.PartOf(b, value, n))
			}
		},
	}
}

func (l *entryLowerer) newGlobal(v varying, t *ir.Inst) *ir.Inst {
	global := newSpaceGlobal(l.Module, v.name, getVaryingType(v, t), ir.InputSpace)
	if global.DecorateWith(ir.OfEntry, ir.EntryKeyOf(l.entry)); v.isOutput {
		global.DecorateWith(ir.Space, ir.OutputSpace)
	}
	for _, declaration := range v.declarations {
		global.Pos = declaration.Pos
		inherit(global, declaration, ir.Interpolation, ir.PerVertex, ir.BlendIndex)
	}
	if v.array != nil {
		global.SetRole(v.array.Role)
	} else if v.role != ir.NoRole && v.location != nil {
		global.SetRole(v.role)
	}
	if v.stream != nil {
		global.DecorateWith(ir.Stream, *v.stream)
	}
	if v.semantic != "" {
		global.DecorateWith(ir.Semantic, v.semantic+strconv.Itoa(*v.semanticIndex))
		*v.semanticIndex++
	}
	return global
}

func (l *entryLowerer) lowerLocationVarying(v varying, t *ir.Inst) varyingAccessor {
	stored := t
	if rewrite.ScalarIn(t).Op == ir.Bool {
		stored = withScalar(t, l.Module.Type(ir.U32))
	}
	global := l.newGlobal(v, stored)
	if v.array == nil && v.stream == nil && (l.stage == ir.GeometryStage || l.stage == ir.MeshStage || l.stage == ir.HullStage && !v.isOutput) {
		l.Diagnostics.Errorf(global.Pos, "%q must be a system value or belong to a vertex, since %q is a %s shader", v.name, l.entry.Name(), l.stage)
	}
	if rewrite.ScalarIn(t).Width() == 0 {
		l.Diagnostics.Errorf(global.Pos, "%s cannot be passed between stages; mark the parameter uniform", rewrite.FormatType(t))
		return newNullAccessor(t)
	}
	global.DecorateWith(ir.AtLocation, *v.location)
	l.Remark(global.Pos, "%s is at location %d", v.name, *v.location)
	*v.location += (max(analysis.PartCount(stored), 1)*rewrite.ScalarIn(stored).Width() + 127) / 128
	if v.isOutput && l.stage == ir.FragmentStage {
		l.targets = append(l.targets, global)
		if scalar := rewrite.ScalarIn(t); scalar.Width() == 64 && !isPaired(scalar) {
			l.Diagnostics.Errorf(global.Pos, "the color output %q cannot be of the 64-bit type %s", v.name, rewrite.FormatType(t))
		}
	} else {
		global.Undecorate(ir.BlendIndex) // it is on a struct that a fragment shader also returns
	}
	switch scalar := rewrite.ScalarIn(stored); {
	case v.role == ir.PatchConstantRole, l.stage == ir.VertexStage && !v.isOutput, l.stage == ir.FragmentStage && v.isOutput: // it is never interpolated
		global.Undecorate(ir.Interpolation)
	case !scalar.IsFloat() || scalar.Op == ir.F64:
		global.DecorateWith(ir.Interpolation, ir.Flat)
	}
	return newAccessor(t, newVaryingAddress(v, global))
}

func newNullAccessor(t *ir.Inst) varyingAccessor {
	return varyingAccessor{read: func(b *ir.Builder) *ir.Inst { return b.ZeroValue(t) }, write: func(*ir.Builder, *ir.Inst) {}}
}

// newAccessor loads or stores values of type t at an address of some other scalar or vector type.
func newAccessor(t *ir.Inst, address func(b *ir.Builder) *ir.Inst) varyingAccessor {
	return varyingAccessor{
		address: address,
		read:    func(b *ir.Builder) *ir.Inst { return reshape(b, loadFrom(b, address(b)), t) },
		write: func(b *ir.Builder, value *ir.Inst) {
			at := address(b)
			b.Store(at, reshape(b, value, at.Type().Arg(0)))
		},
	}
}

func (l *entryLowerer) lowerSystemValue(v varying, t *ir.Inst) varyingAccessor {
	m, pos := l.Module, v.declarations[len(v.declarations)-1].Pos
	value, ok := v.systemValue().FindBuiltIn(l.stage, v.isOutput)
	// Where there are several clip distances, they share one array; in HLSL they are numbered.
	isShared := m.Target.Capabilities().VulkanInterface || m.Target.Capabilities().ClipDistanceArray && value.Value == ir.SVClipDistance
	if !value.IsPerVertex && l.stage != ir.MeshStage {
		v.array = nil // such as SV_PrimitiveID, in the vertex of a geometry shader
	}
	switch {
	case v.semantic == "":
		l.Diagnostics.Errorf(pos, "%q needs a semantic", v.name)
	case !ok: // such as SV_PointSize, in a struct that both stages use
		if declaration := v.declarations[len(v.declarations)-1]; !v.isOutput && isAccessed(l.entry, declaration) {
			l.Diagnostics.Warnf(pos, "a %s shader has no input %s, so %q is 0", l.stage, v.semantic, v.name)
		}
	case !l.isAtSupportedRate(v, value):
		owner := "primitive"
		if value.IsPerVertex {
			owner = "vertex"
		}
		l.Diagnostics.Errorf(pos, "in the %s shader %q, %s must belong to a %s", l.stage, l.entry.Name(), value.Value, owner)
	case value.Value == ir.SVTessFactor || value.Value == ir.SVInsideTessFactor:
		return l.lowerTessellationFactors(v, value, t)
	case !m.Target.Capabilities().PointSize && value.Value == ir.SVPointSize:
		l.Diagnostics.Warnf(pos, "%s has no SV_PointSize, so a point is one pixel", m.Target.Title())
	case value.Value == ir.SVCoverage && isShared && rewrite.IsScalar(t):
		global := l.systemGlobal(v, arrayOf(value.Type(m), 1))
		return newAccessor(t, func(b *ir.Builder) *ir.Inst { return addressIn(b, global, b.Int32(0)) })
	case !value.IsArray && t.Op == ir.Array && t.Length() == 1: // the field of a Conditional
		return joinAccessors(t, []varyingAccessor{l.lowerSystemValue(v, t.Arg(0))})
	case value.IsArray && (isShared || !rewrite.IsScalar(t) && t.Op != ir.Vector):
		return l.lowerArraySystemValue(v, value, t, isShared)
	case t.Op == ir.Array && t.Length() == 1: // the storage of a Conditional
		return joinAccessors(t, []varyingAccessor{l.lowerSystemValue(v, t.Arg(0))})
	case !rewrite.IsScalar(t) && t.Op != ir.Vector:
		l.Diagnostics.Errorf(pos, "%s cannot have the type %s", v.semantic, rewrite.FormatType(t))
	case value.IsArray && value.Type(m).IsFloat():
		return newAccessor(t, newVaryingAddress(v, l.newGlobal(v, t)))
	case value.Intrinsic != intrinsic.None:
		return varyingAccessor{read: func(b *ir.Builder) *ir.Inst { return reshape(b, b.EmitIntrinsic(value.Intrinsic, value.Type(m)), t) }}
	case value.Base != ir.NoSystemValue && m.Target.Capabilities().VulkanInterface:
		counted, base := l.systemGlobal(v, value.Type(m)), l.systemGlobal(varying{name: "base", semantic: value.Base.Semantic(), semanticIndex: new(0)}, value.Type(m))
		return varyingAccessor{read: func(b *ir.Builder) *ir.Inst {
			return reshape(b, compute(b, ir.Sub, b.LoadVar(counted), b.LoadVar(base)), t)
		}}
	default:
		return newAccessor(t, newVaryingAddress(v, l.systemGlobal(v, l.getSystemValueType(value))))
	}
	return newNullAccessor(t)
}

// isAccessed reports whether an entry point uses a parameter, or reaches an access to a Member.
func isAccessed(entry, declaration *ir.Inst) bool {
	if declaration.Op != ir.Member {
		return declaration.IsUsed()
	}
	owner := declaration.Parent()
	return slices.ContainsFunc(analysis.ReachedFrom(entry), func(inst *ir.Inst) bool {
		isOfOwner := inst.Op == ir.Field && inst.Arg(0).Type() == owner || inst.Op == ir.FieldAddress && inst.Arg(0).Type().Arg(0) == owner
		return isOfOwner && inst.Arg(1) == memberIndex(owner, declaration.Key())
	})
}

// addPositionOutput declares the SV_Position that the target requires of a vertex shader, unless the
// shader has no outputs and can run for its writes to memory alone.
func (l *entryLowerer) addPositionOutput() {
	m := l.Module
	isOutput := func(g *ir.Inst) bool { return ir.SpaceOf(g) == ir.OutputSpace && ir.BelongsToEntry(g, l.entry) }
	if m.Target.Capabilities().VertexWrites && !slices.ContainsFunc(globalsOf(m), isOutput) {
		return
	}
	l.Diagnostics.Warnf(l.entry.Pos, "%s requires an SV_Position among the outputs of %q, so it gets one that is 0", m.Target.Title(), l.entry.Name())
	position := varying{name: "position", isOutput: true, semantic: ir.SVPosition.Semantic(), semanticIndex: new(0)}
	l.systemGlobal(position, vectorOf(m.Type(ir.F32), 4))
}

// systemGlobal returns the one global that an entry point has for a system value.
func (l *entryLowerer) systemGlobal(v varying, t *ir.Inst) *ir.Inst {
	value, _ := v.systemValue().FindBuiltIn(l.stage, v.isOutput)
	key := builtIn{number: value.SPIRV, isOutput: v.isOutput}
	if !l.Module.Target.Capabilities().VulkanInterface {
		if key.array = v.array; v.stream != nil {
			key.stream = *v.stream
		}
	}
	if isLinearBarycentrics(v) {
		key = builtIn{number: baryCoordNoPersp}
	}
	if l.system[key] == nil {
		global := l.newGlobal(v, t)
		if value.Value != ir.SVBarycentrics { // HLSL tells the two kinds of those apart by their index
			global.DecorateWith(ir.Semantic, v.semantic)
		}
		l.restrictInterpolation(global, v)
		if global.Pos.IsValid() {
			l.Remark(global.Pos, "%s is the system's %s", v.name, v.semantic)
		}
		l.system[key] = global
	}
	return l.system[key]
}

// lowerArraySystemValue gives each scalar of t the next element of a system value that is an array.
func (l *entryLowerer) lowerArraySystemValue(v varying, value ir.BuiltIn, t *ir.Inst, isShared bool) varyingAccessor {
	m := l.Module
	if !rewrite.IsScalar(t) {
		members := make([]varyingAccessor, analysis.PartCount(t))
		for n := range members {
			members[n] = l.lowerArraySystemValue(v, value, rewrite.PartType(t, n), isShared)
		}
		return joinAccessors(t, members)
	}
	if !isShared {
		return l.lowerSystemValue(v, t)
	}
	global := l.systemGlobal(v, arrayOf(value.Type(m), 0))
	slots := global.Arg(0)
	if v.array != nil {
		slots = slots.Arg(0)
	}
	setGlobalType(global, getVaryingType(v, arrayOf(value.Type(m), slots.Length()+1)))
	return newAccessor(t, func(b *ir.Builder) *ir.Inst {
		return addressIn(b, newVaryingAddress(v, global)(b), b.Int32(slots.Length()))
	})
}
