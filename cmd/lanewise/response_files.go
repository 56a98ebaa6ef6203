package main

// This file expands @FILE arguments by ispc's rules.

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compileflags"
)

// expandResponseFiles replaces each @FILE by the arguments in it. enclosing lists the response
// files that are being expanded.
func expandResponseFiles(args, enclosing []string) ([]string, error) {
	expanded := []string{} // to cobra, nil means os.Args
	for i, arg := range args {
		if arg == "--" {
			return append(expanded, args[i:]...), nil
		}
		path, isResponseFile := strings.CutPrefix(arg, "@")
		if !isResponseFile {
			expanded = append(expanded, arg)
			continue
		}
		text, err := readTextFile(path)
		if err != nil {
			if _, missing := os.Stat(arg); missing != nil && !strings.HasPrefix(args[max(i-1, 0)], "-") {
				return nil, err // it is neither a file called @FILE nor a flag's value
			}
			expanded = append(expanded, arg)
			continue
		}
		if slices.Contains(enclosing, path) {
			return nil, fmt.Errorf("the response file %s includes itself", path)
		}
		nested, closed := compileflags.SplitArguments(text)
		if !closed {
			return nil, fmt.Errorf("the response file %s has a quote that is not closed", path)
		}
		if nested, err = expandResponseFiles(nested, append(enclosing, path)); err != nil {
			return nil, err
		}
		expanded = append(expanded, nested...)
	}
	return expanded, nil
}
