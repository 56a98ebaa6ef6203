package wazero_test

// This file has what the tests that make up programs of one kind share. Package difftest makes up
// programs of every kind.

import (
	"flag"
	"math/rand/v2"
)

var randomPrograms = flag.Int("programs", 24, "how many random programs to try")

type chooser struct{ *rand.Rand }

func (c chooser) pick(choices ...string) string { return choices[c.IntN(len(choices))] }
