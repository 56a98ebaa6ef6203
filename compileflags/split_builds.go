package compileflags

// This file splits a slangc command line that has several -o flags into one for each output.

import (
	"errors"
	"slices"
	"strings"
)

// getFlagName returns the name of a normalized flag that has a value, or "".
func getFlagName(arg string) string {
	name, _, hasValue := strings.Cut(arg, "=")
	if !hasValue || !strings.HasPrefix(name, "--") {
		return ""
	}
	return name[len("--"):]
}

func findFlags(args []string, name string) (indices []int) {
	for index, arg := range args {
		if getFlagName(arg) == name {
			indices = append(indices, index)
		}
	}
	return indices
}

// findOwner returns the last of indices before index, or else the first, or else -1.
func findOwner(indices []int, index int) int {
	if len(indices) == 0 {
		return -1
	}
	position, _ := slices.BinarySearch(indices, index)
	return indices[max(position-1, 0)]
}

// SplitBuilds returns a command line for each -o in the normalized args. As in slangc, an output is
// for the preceding -target, and for the preceding -entry unless all the entry points precede every -o.
func SplitBuilds(args []string) (builds [][]string, err error) {
	outputs, targets, entries := findFlags(args, "output"), findFlags(args, "target"), findFlags(args, "entry")
	if len(targets) > max(len(outputs), 1) {
		return nil, errors.New("each -target needs an -o after it")
	}
	if len(outputs) < 2 {
		return [][]string{args}, nil
	}
	isPerEntry := len(entries) > 1 && entries[len(entries)-1] > outputs[0]
	for _, output := range outputs {
		var build []string
		for index, arg := range args {
			isIncluded := true
			switch getFlagName(arg) {
			case "output":
				isIncluded = index == output
			case "target":
				isIncluded = index == findOwner(targets, output)
			case "entry", "stage", "profile", "specialize":
				isIncluded = !isPerEntry || index < entries[0] || findOwner(entries, index+1) == findOwner(entries, output)
			case "MF":
				isIncluded = output == outputs[0]
			case "reflection-json":
				isIncluded = false
			}
			if isIncluded {
				build = append(build, arg)
			}
		}
		builds = append(builds, build)
	}
	if findFlags(args, "reflection-json") != nil { // it describes all the entry points, for the first target
		var build []string
		for index, arg := range args {
			if name := getFlagName(arg); name != "output" && name != "MF" && (name != "target" || index == targets[0]) {
				build = append(build, arg)
			}
		}
		builds = append(builds, slices.Insert(build, 1, "--no-codegen"))
	}
	return builds, nil
}
