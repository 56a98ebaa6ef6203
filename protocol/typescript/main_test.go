// Tests of how Go's types are written in TypeScript.
package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"strings"
	"testing"
)

func TestDeclarations(t *testing.T) {
	source := strings.ReplaceAll(`package p
// A Level is a choice.
type Level string
const ( Low Level = "low"; High Level = "high"; Limit = 8 )
type Job struct {
	Place
	// Files has text.
	Files map[string]string 'json:"files"'
	Levels []Level 'json:"levels,omitzero"'
	Data []byte 'json:"data,omitempty"'
	ID *int 'json:"id,omitempty"'
	Hidden bool 'json:"-"'
}`, "'", "`")
	const expected = `/** A Level is a choice. */
export type Level = "low" | "high";

export type Job = Place & {
  /** Files has text. */
  files: Record<string, string>;
  levels?: Level[];
  data?: string;
  id?: number;
};

`
	file, err := parser.ParseFile(token.NewFileSet(), "p.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	if actual := formatDeclarations([]*ast.File{file}); actual != expected {
		t.Errorf("got\n%s", actual)
	}
}

func TestCommittedDeclarationsAreCurrent(t *testing.T) {
	expected, err := generateDeclarations("..")
	if err != nil {
		t.Fatal(err)
	}
	if actual, _ := os.ReadFile("../../playground/web/protocol.gen.d.ts"); string(actual) != expected {
		t.Error(`playground/web/protocol.gen.d.ts is stale: run "go generate ./protocol"`)
	}
}
