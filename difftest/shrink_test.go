package difftest

// This file shows that the harness can fail, without a fault in the compiler.

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/difftest/generate"
	"github.com/lanewise/lanewise/protocol"
)

func TestAWrongResultIsCaughtAndShrunk(t *testing.T) {
	honest := interpreted(4, protocol.O0, 0)
	broken := honest
	broken.run = func(b batch) ([][]byte, error) {
		changed := *b[0]
		changed.Text = strings.ReplaceAll(changed.Text, "1000003", "1000005")
		return honest.run(batch{&changed})
	}
	p := generate.ISPC(1)
	if fault := broken.fault(p); !strings.HasPrefix(fault, "hashes[") {
		t.Fatalf("a changed constant gives the fault %q", fault)
	}
	small := p.Shrink(func(p *generate.Program) bool { return broken.fault(p) != "" })
	if len(small.Text) > len(p.Text)/2 || broken.fault(small) == "" || honest.fault(small) != "" {
		t.Errorf("it shrank to a program that is long, does not fail or is wrong:\n%s", small.Text)
	}
}

func TestASeedGivesOneProgram(t *testing.T) {
	if p, again := generate.Slang(5), generate.Slang(5); p.Text != again.Text || p.Difference(again.Expected) != "" {
		t.Error("the program does not follow from the seed alone")
	}
}
