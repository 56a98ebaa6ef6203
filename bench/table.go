package main

// This file prints the results as a Markdown table, a row at a time.

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"
)

type table struct {
	out       io.Writer
	err       error
	rows      int
	logSpeeds []float64 // the sum for each engine
}

func newTable(out io.Writer, engines []engine) *table {
	t := &table{out: out, logSpeeds: make([]float64, len(engines))}
	_, t.err = fmt.Fprintf(out, "Least CPU time in milliseconds (and speed, where %s is 1).\n\n", engines[0].name)
	var names []string
	for _, e := range engines {
		names = append(names, e.name)
	}
	t.row("kernel", names)
	t.row("---", slices.Repeat([]string{"---:"}, len(engines)))
	return t
}

func (t *table) row(name string, cells []string) {
	var line strings.Builder
	for _, cell := range cells {
		fmt.Fprintf(&line, " %13s |", cell)
	}
	_, err := fmt.Fprintf(t.out, "| %-14s |%s\n", name, line.String())
	t.err = errors.Join(t.err, err)
}

func (t *table) add(kernel string, times []time.Duration) {
	var cells []string
	for n, elapsed := range times {
		speed := times[0].Seconds() / elapsed.Seconds()
		t.logSpeeds[n] += math.Log(speed)
		cells = append(cells, fmt.Sprintf("%.2f (%.2f)", 1000*elapsed.Seconds(), speed))
	}
	t.rows++
	t.row(kernel, cells)
}

// finish prints the geometric means, and returns any error in writing the table.
func (t *table) finish() error {
	if t.rows > 0 {
		var cells []string
		for _, sum := range t.logSpeeds {
			cells = append(cells, fmt.Sprintf("(%.2f)", math.Exp(sum/float64(t.rows))))
		}
		t.row("geometric mean", cells)
	}
	return t.err
}
