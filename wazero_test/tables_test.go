package wazero_test

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

// testdata/slang/tables.slang has the cases that apply to a GPU too.
func TestTablesKeepTheCPUsTypesAndBounds(t *testing.T) {
	t.Parallel()
	files := readFiles(t, "testdata/slang/expect.slangh")
	files["main.slang"] = `//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"
struct Mixed { half small; double wide; int* nothing; }
static const Mixed mixed[2] = { { 1.5h, 0.1l, nullptr }, { -2.0h, 3.0l, nullptr } };
void test(int n) {
    Mixed m = mixed[n % 2];
    EXPECT(m.small == float2(1.5, -2)[n % 2] && m.wide == double2(0.1l, 3)[n % 2] && m.nothing == nullptr);
    EXPECT(mixed[n + 2].wide == 0);
    const int local[40] = { ` + strings.Repeat("1, ", 39) + `7 };
    EXPECT(local[n] == 1 && local[n + 40] == 7 && local[-1 - n] == 7);
}`
	runSlang(t, protocol.Request{Files: files, Main: "main.slang", Run: true})
}
