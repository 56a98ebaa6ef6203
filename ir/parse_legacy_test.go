package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

func TestLegacyOperationsAreMigrated(t *testing.T) {
	parseInstruction := func(text string) *ir.Module {
		const template = "module lanes 8 per_thread\nfunc @f: (i32) -> void {\n^entry(%%x: i32):\n%%r: i32 = %s\nreturn\n}\n"
		return ir.Parse(source.NewFile("legacy.lir", fmt.Sprintf(template, text)), &source.Diagnostics{})
	}
	migrations := map[string]string{
		`math "min", %x, 1`:                           `min_num %x, 1`,
		`math "max", %x, 1`:                           `max_num %x, 1`,
		`math "shl", %x, 1`:                           `shift_left %x, 1`,
		`math "shr", %x, const_expr<"shl", 1, 2>:i32`: `shift_right %x, const_expr<shift_left 1, 2>:i32`,
		`math "neg", const_expr<"countof", const_expr<"concat">>:i32`: `neg const_expr<countof const_expr<concat>>:i32`,
	}
	for name := range strings.FieldsSeq(`add sub mul div rem neg abs and or xor not eq ne lt le gt ge select convert popcount clz ctz
		sqrt floor ceil trunc round fma sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 log log2 log10 pow`) {
		migrations[`math "`+name+`", %x`] = name + " %x"
	}
	for name := range strings.FieldsSeq("sizeof alignof countof same_type has_witness concat slice") {
		migrations[`neg const_expr<"`+name+`", i32>`] = "neg const_expr<" + name + " i32>"
	}
	for legacy, expected := range migrations {
		if m := parseInstruction(legacy); m == nil || !strings.Contains(m.String(), "= "+expected+"\n") {
			t.Errorf("%s was read as\n%v\nexpected %s", legacy, m, expected)
		}
	}
	for _, invalid := range []string{`math "sdiv", %x, %x`, `math "sizeof", i32`, `math "mix", %x`, `math`, `neg const_expr<"load", 1>:i32`} {
		if parseInstruction(invalid) != nil {
			t.Errorf("%s was accepted", invalid)
		}
	}
}
