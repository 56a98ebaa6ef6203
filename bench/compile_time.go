package main

// This file measures how long compiling takes: beside the real ispc, and as programs grow.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// A cost is what one run of a compiler took.
type cost struct {
	cpu    time.Duration
	memory int64 // the peak, in the system's unit
}

// A build is one compiler on one program.
type build struct {
	command []string
	program program
}

// compileTimes runs the command-line compilers, so that starting up is counted as a user meets it.
func compileTimes(s settings, scratch string) error {
	ours := []string{filepath.Join(scratch, "lanewise"), "build"}
	if err := runTool("go", "build", "-trimpath", "-o", ours[0], "github.com/lanewise/lanewise/cmd/lanewise"); err != nil {
		return err
	}
	ispc := []string{s.ispc, "-O2", "--woff", "--target=sse4-i32x4"}
	oneLine := program{"one line", "main.ispc", "export uniform int one() { return 1; }\n"}
	measure := func(builds ...build) ([]cost, error) { return leastCosts(builds, scratch, min(s.rounds, 7)) }

	fmt.Print("Least CPU time in milliseconds.\n\n| program | ispc | Lanewise | speed, less the one-line file |\n| --- | ---: | ---: | ---: |\n")
	for _, p := range []program{ispcDialect.manyFunctions(1000), ispcDialect.oneFunction(1000)} {
		c, err := measure(build{ispc, p}, build{ispc, oneLine}, build{ours, p}, build{ours, oneLine})
		if err != nil {
			return err
		}
		fmt.Printf("| 1,000 lines, %s | %v - %v | %v - %v | %.1f |\n", p.name, c[0], c[1], c[2], c[3], ratio(c[0].cpu-c[1].cpu, c[2].cpu-c[3].cpu))
	}

	c, err := measure(build{ours, ispcDialect.short()}, build{ours, slangDialect.short()})
	if err != nil {
		return err
	}
	fmt.Printf("\nA short file: ISPC %v, Slang %v, which is %.2f times as much.\n", c[0], c[1], ratio(c[1].cpu, c[0].cpu))

	fmt.Print("\n| program | 2,000 lines | 20,000 lines | growth in time | in memory |\n| --- | ---: | ---: | ---: | ---: |\n")
	for _, d := range []dialect{ispcDialect, slangDialect} {
		for _, write := range []func(int) program{d.manyFunctions, d.oneFunction} {
			small := write(2000)
			if c, err = measure(build{ours, small}, build{ours, write(20000)}); err != nil {
				return err
			}
			fmt.Printf("| %s, %s | %v | %v | %.1f | %.1f |\n", small.file, small.name, c[0], c[1], ratio(c[1].cpu, c[0].cpu), ratio(c[1].memory, c[0].memory))
		}
	}
	return nil
}

func (c cost) String() string { return fmt.Sprintf("%.1f", 1000*c.cpu.Seconds()) }

func ratio[T ~int64](x, y T) float64 { return float64(x) / float64(y) }

// leastCosts has the builds take turns, and returns the least that each cost.
func leastCosts(builds []build, scratch string, rounds int) ([]cost, error) {
	least := make([]cost, len(builds))
	for round := range max(rounds, 1) {
		for n, b := range builds {
			c, err := b.run(scratch)
			if err != nil {
				return nil, err
			}
			if round > 0 {
				c = cost{min(c.cpu, least[n].cpu), min(c.memory, least[n].memory)}
			}
			least[n] = c
		}
	}
	return least, nil
}

func (b build) run(scratch string) (cost, error) {
	source := filepath.Join(scratch, b.program.file)
	if err := os.WriteFile(source, []byte(b.program.text), 0o644); err != nil {
		return cost{}, err
	}
	command := exec.Command(b.command[0], b.command[1:]...)
	command.Args = append(command.Args, source, "-o", source+".out") // ".o" would ask Lanewise for a relocatable object
	if output, err := command.CombinedOutput(); err != nil {
		return cost{}, fmt.Errorf("%v: %w\n%s", command, err, output)
	}
	state := command.ProcessState
	return cost{state.UserTime() + state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss}, nil
}
