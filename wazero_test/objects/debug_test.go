package objects_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func TestDWARFIsRelocated(t *testing.T) {
	p := newProject(t)
	request := protocol.Request{Debug: true, Optimize: protocol.O0}
	p.addSource("a.ispc", "export void unused() {}\nuniform int divide(uniform int x);\nexport uniform int run(uniform int x) {\n  return divide(x);\n}", request)
	p.addSource("b.ispc", "static uniform int base = 1;\nuniform int total = 7;\nuniform int divide(uniform int x) {\n  x -= base;\n  return total / x;\n}", request)
	driver := p.writeFile("main.c", "#include <stdio.h>\n#include \"a.h\"\nextern int total;\nint main(void) {\n  printf(\"%p\\n\", &total);\n  return run(1);\n}")
	program := p.link(driver, "c", 8, "-g")

	output, err := p.run(program)
	if err == nil || !regexp.MustCompile(`(?s)divide by zero.*b\.ispc:5:16.*a\.ispc:4:10.*main\.c:6`).MatchString(err.Error()) {
		t.Errorf("the trap is %v", err)
	}
	if total := p.runTool("llvm-dwarfdump", "--name=total", program); !strings.Contains(total, "DW_OP_addr "+strings.TrimSpace(output)+")") {
		t.Errorf("total is at %s, but its entry is\n%s", output, total)
	}
	for _, object := range p.objects {
		p.runTool("llvm-dwarfdump", "--verify", object)
	}
}
