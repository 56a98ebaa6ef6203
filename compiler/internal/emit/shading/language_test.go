package shading

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// needsTableEntry reports whether kind is still in a module after the GPU passes, other than as a constant.
func needsTableEntry(kind intrinsic.Kind) bool {
	return !kind.Is(intrinsic.Inline|intrinsic.Declarative|intrinsic.Differentiation|intrinsic.RayTracing|intrinsic.Assembling) && !kind.IsOneOf(
		intrinsic.None, intrinsic.Barrier, intrinsic.Ballot, intrinsic.String, intrinsic.Write, intrinsic.StaticAssert,
		intrinsic.Require, intrinsic.MissingReturn, intrinsic.WarnUnless, intrinsic.PrintWarnings, intrinsic.Unsupported,
		intrinsic.LoadWords, intrinsic.StoreWords, intrinsic.Note, intrinsic.DescriptorAt, intrinsic.Contents, intrinsic.CastResource, intrinsic.Counter, intrinsic.InterpolateVertex)
}

func checkEntry(t *testing.T, name string, entry codeTemplate, isRequired bool) {
	t.Helper()
	isStatements := entry.form == asStatements || entry.form == asLoop
	switch {
	case (entry.form != missing) != isRequired:
		t.Errorf("%s: has an entry = %v, expected %v", name, entry.form != missing, isRequired)
	case (entry.text != "") != (entry.form >= asCall),
		strings.Contains(entry.text, ";") != isStatements,
		entry.form == asCall && strings.ContainsAny(entry.text, "($#"):
		t.Errorf("%s: text %q does not match form %d", name, entry.text, entry.form)
	}
}

func TestTablesCoverEveryOperationAndIntrinsic(t *testing.T) {
	for _, target := range ir.Targets {
		if target.Info().IsBinary {
			continue
		}
		t.Run(string(target), func(t *testing.T) {
			language := languages[target]
			if language == nil {
				t.Fatal("languages has no entry for this target")
			}
			for op := range ir.OpCount {
				isShared := op.IsOneOf(ir.Convert, ir.Not, ir.Neg) || binaryOperators[op].symbol != "" && op != ir.Rem
				checkEntry(t, op.String(), language.operations[op], op.IsTyped() && !isShared)
			}
			for kind := range intrinsic.KindCount {
				checkEntry(t, kind.String(), language.intrinsics[kind], needsTableEntry(kind))
			}
		})
	}
}
