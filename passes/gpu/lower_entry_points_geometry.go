package gpu

// This file lowers the primitive and the streams of a geometry shader. A stream's value is its
// index, and Append writes the outputs of the stream with that index before it emits them.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const maxStreams = 4

type outputStream struct {
	t        *ir.Inst
	accessor varyingAccessor
}

// setInputTopology takes the entry point's primitive from the modifier of param, or else from its length.
func (l *entryLowerer) setInputTopology(param *ir.Inst, length int) {
	topology := cmp.Or(ir.TopologyOf(l.entry, ir.InputTopology), ir.TopologyOf(param, ir.InputTopology))
	for candidate := range ir.Quads {
		if topology == ir.NoTopology && candidate.VertexCount() == length {
			topology = candidate
		}
	}
	switch {
	case topology == ir.NoTopology:
		l.Diagnostics.Errorf(param.Pos, "%q has %d vertices, but a primitive has 1, 2, 3, 4 or 6", param.Name(), length)
	case topology.VertexCount() != length:
		l.Diagnostics.Errorf(param.Pos, "%q has %d vertices, but the input primitive %s has %d", param.Name(), length, topology, topology.VertexCount())
	default:
		l.entry.DecorateWith(ir.InputTopology, topology.String())
	}
}

// lowerStream makes the outputs of a stream, and returns its value.
func (l *entryLowerer) lowerStream(b *ir.Builder, param, vertex *ir.Inst) *ir.Inst {
	t, index := analysis.GetValueType(param), len(l.streams)
	topology := ir.TopologyOf(t, ir.OutputTopology)
	if index >= maxStreams || index > 0 && (topology != ir.Points || ir.TopologyOf(l.entry, ir.OutputTopology) != ir.Points) {
		l.Diagnostics.Errorf(param.Pos, "the stream %q is not the first, so all streams must be of type PointStream, and there may be at most %d", param.Name(), maxStreams)
	}
	l.entry.DecorateWith(ir.OutputTopology, topology.String())
	stream := outputStream{t, newNullAccessor(vertex)}
	if analysis.PartCount(t) > 1 { // legalize-records removes an empty vertex
		stream.accessor = l.lowerDeclaration(varying{name: param.Name(), isOutput: true, stream: &index}, param, vertex)
	}
	l.streams = append(l.streams, stream)
	return b.Emit(ir.Make, t, []*ir.Inst{unsigned(b, index), b.ZeroValue(vertex)}[:analysis.PartCount(t)]...)
}

// lowerStreamOperation replaces an emit_vertex or an end_primitive by one for each stream of its type.
func (l *entryLowerer) lowerStreamOperation(inst *ir.Inst) {
	stream := inst.Arg(1)
	hasType := func(s outputStream) bool { return s.t == stream.Type() }
	isOnlyStream := len(slices.DeleteFunc(slices.Clone(l.streams), func(s outputStream) bool { return !hasType(s) })) == 1
	if !slices.ContainsFunc(l.streams, hasType) {
		l.Diagnostics.Errorf(analysis.UserPos(inst), "the geometry shader %q has no parameter of type %s", l.entry.Name(), stream.Type().Name())
	}
	ir.Expand(inst, func(b *ir.Builder) *ir.Inst {
		for index, s := range l.streams {
			emit := func() {
				if inst.NumArgs() > 2 {
					s.accessor.write(b, inst.Arg(2))
				}
				b.EmitIntrinsic(inst.IntrinsicKind(), inst.Type(), unsigned(b, index))
			}
			if hasType(s) && isOnlyStream {
				emit()
			} else if hasType(s) {
				b.If(compareBy(b, ir.Eq, rewrite.PartOf(b, stream, 0), unsigned(b, index)), emit, nil)
			}
		}
		return nil
	})
}

// finishGeometryShader follows the lowering of the parameters.
func (l *entryLowerer) finishGeometryShader() {
	if !l.entry.Has(ir.InputTopology) { // as in slangc
		l.entry.DecorateWith(ir.InputTopology, ir.Triangles.String())
	}
	if len(l.streams) > 1 {
		l.entry.DecorateWith(ir.Stream, len(l.streams))
	}
	if !l.entry.Has(ir.OutputTopology) {
		l.entry.DecorateWith(ir.OutputTopology, ir.Points.String())
	}
}
