package host

// This file turns numbers into a program's scalars, and prints the scalars in its buffers.

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// floats maps each float type to its IR type and its name in Slang.
var floats = map[protocol.Scalar]struct {
	op   ir.Op
	name string
}{protocol.Float16: {ir.F16, "half"}, protocol.Float32: {ir.F32, "float"}, protocol.Float64: {ir.F64, "double"}}

func encodeScalars(scalar protocol.Scalar, values []float64) []byte {
	var encoded []byte
	for _, value := range values {
		bits := uint64(int64(value))
		if float, ok := floats[scalar]; ok {
			bits = ir.FloatBits(float.op, value)
		}
		encoded = append(encoded, binary.LittleEndian.AppendUint64(nil, bits)[:scalar.Size()]...)
	}
	return encoded
}

// Dump prints the plan's Dumps as Slang's tests do, one number to a line. These are 32-bit words in
// hexadecimal or, if typed is set and a buffer contains scalars, "type: NAME" and then those.
func (c *Computation) Dump(w io.Writer, typed bool) error {
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	for _, dump := range c.plan.Dumps {
		scalar := protocol.Bool
		if typed && dump.Scalar != "" {
			scalar = dump.Scalar
			_, _ = fmt.Fprintln(out, "type:", slangName(scalar))
		}
		for bytes := range slices.Chunk(c.Bytes(dump.Region)[:dump.Size], scalar.Size()) {
			if len(bytes) == scalar.Size() {
				var word [8]byte
				copy(word[:], bytes)
				_, _ = fmt.Fprintln(out, formatScalar(scalar, binary.LittleEndian.Uint64(word[:])))
			}
		}
	}
	return out.Flush()
}

func slangName(scalar protocol.Scalar) string {
	if float, ok := floats[scalar]; ok {
		return float.name
	}
	if scalar == protocol.Bool {
		return "bool"
	}
	return string(scalar) + "_t"
}

func formatScalar(scalar protocol.Scalar, bits uint64) string {
	float, isFloat := floats[scalar]
	switch {
	case scalar == protocol.Bool:
		return fmt.Sprintf("%X", bits)
	case strings.HasPrefix(string(scalar), "uint"):
		return strconv.FormatUint(bits, 10)
	case !isFloat:
		return strconv.FormatInt(ir.SignExtend(bits, 8*scalar.Size()), 10)
	}
	switch value := ir.FloatValue(float.op, bits); {
	case math.IsNaN(value):
		return "nan"
	case math.IsInf(value, 1):
		return "inf"
	case math.IsInf(value, -1):
		return "-inf"
	default:
		return strconv.FormatFloat(value, 'f', 6, 64)
	}
}
