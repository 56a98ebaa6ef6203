package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestConstantsAreCurrent(t *testing.T) {
	readFile := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	directive := regexp.MustCompile(`//go:generate .*opgen (.*)`)
	for _, path := range []string{"../../op_table.go", "../../intrinsic/table.go"} {
		table := readFile(path)
		args := strings.Fields(directive.FindStringSubmatch(table)[1])
		if readFile(filepath.Join(filepath.Dir(path), args[1])) != generateConstants(table, args) {
			t.Errorf(`%s does not match %s: run "go generate ./ir/..."`, args[1], args[0])
		}
	}
}
