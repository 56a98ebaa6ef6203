// Package selftest makes a program test the runtime's tables and exit, if it is started with
// Argument. Every program that wasm/shrink builds imports it. It is not promised API.
package selftest

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
)

// Argument is the command-line argument that starts the test, and Passed what the test then prints.
const (
	Argument = "--self-test"
	Passed   = "self-test passed"
)

func init() {
	if !slices.Contains(os.Args, Argument) {
		return
	}
	debug.SetGCPercent(5)
	lengths := make(chan int)
	for range 3 {
		go func() { lengths <- buildTree(13).sumLabelLengths() }()
	}
	// Each tree has 8,191 labels, of which 15 have two digits, and each label is repeated nine times.
	if <-lengths+<-lengths+<-lengths != 3*9*(8191+15) || growStack(2000, new(0)) != 2000 || !recoverWithTrace(&tree{}) {
		panic("the self-test computed a wrong result")
	}
	println(Passed)
	os.Exit(0)
}

type tree struct {
	left, right *tree
	label       string
}

// buildTree allocates at every depth, so that the collector finds live pointers in many frames.
func buildTree(depth int) *tree {
	if depth == 0 {
		return nil
	}
	t := &tree{left: buildTree(depth - 1), label: strconv.Itoa(depth)}
	if depth == 12 {
		runtime.GC()
	}
	t.right = buildTree(depth - 1)
	return t
}

func (t *tree) sumLabelLengths() int {
	if t == nil {
		return 0
	}
	t.left, t.right = t.right, t.left
	return len(strings.Repeat(t.label, 9)) + t.left.sumLabelLengths() + t.right.sumLabelLengths()
}

// growStack keeps a pointer into each frame, which the runtime must adjust as it moves the stack.
func growStack(depth int, counter *int) int {
	if depth == 0 {
		return *counter
	}
	next := *counter + 1
	return growStack(depth-1, &next)
}

func recoverWithTrace(t *tree) (isNamed bool) {
	defer func() { isNamed = recover() != nil && strings.Contains(string(debug.Stack()), "recoverWithTrace") }()
	return t.left.label == ""
}
