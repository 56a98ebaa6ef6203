package main

// This file has the opt command, which shows the passes at work.

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/compileflags"
	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
)

// optFlags say what to run and what to show.
type optFlags struct {
	passes, skip          []string
	dump, diff, graph     []string
	functions             []string
	edit, target          string
	trace, types, library bool
}

func optCommand() *cobra.Command {
	command := &cobra.Command{Use: "opt FILE", Short: "Show what the passes do: the IR, diffs, graphs and types"}
	compileFlags, o, flags := addCompileFlags(command), &optFlags{}, command.Flags()
	list := flags.Bool("list", false, "list the passes")
	flags.StringSliceVar(&o.passes, "passes", nil, "the passes to run, in order: `a,b,c`")
	flags.StringSliceVar(&o.skip, "skip", nil, "leave out optional `STEPS`")
	flags.StringVar(&o.edit, "edit", "", "after a step, go on with the IR in a file: `STEP=FILE`")
	flags.StringVar(&o.target, "emit", "", "follow the pipeline to a `TARGET`: "+compileflags.FormatTargets())
	flags.BoolVar(&o.trace, "trace", false, "list the steps with their times, sizes and remarks")
	flags.StringSliceVar(&o.dump, "dump", nil, "print the IR after `STEPS`, such as mask, simplify#2 or all")
	flags.StringSliceVar(&o.diff, "diff", nil, "print what `STEPS` change")
	flags.StringSliceVar(&o.graph, "graph", nil, "print the control flow after `STEPS`, for Graphviz")
	flags.StringArrayVar(&o.functions, "function", nil, "show only the function `NAME`")
	flags.BoolVar(&o.library, "library", false, "show the library's functions too")
	flags.BoolVar(&o.types, "types", false, "print where each struct's and interface's bytes lie")
	command.RunE = func(_ *cobra.Command, files []string) error {
		if *list {
			return listPasses()
		}
		if err := requireFiles(command, files); err != nil {
			return err
		}
		request, err := compileFlags.newRequest(files, protocol.IR)
		if err != nil {
			return err
		}
		if err := o.apply(&request); err != nil {
			return err
		}
		return o.show(compiler.CompileWith(request, diskFiles))
	}
	return command
}

func listPasses() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, pass := range passes.All() {
		if _, err := fmt.Fprintf(table, "%s\t%s\n", pass.Name, pass.Summary); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (o *optFlags) steps() []string { return slices.Concat(o.dump, o.diff, o.graph) }

// hasViews reports whether any output other than the final IR is requested.
func (o *optFlags) hasViews() bool { return o.trace || o.types || len(o.steps()) > 0 }

func (o *optFlags) apply(request *protocol.Request) error {
	for _, name := range o.passes {
		if _, ok := passes.Lookup(name); !ok {
			return fmt.Errorf("unknown pass %q (see lanewise opt --list)", name)
		}
	}
	if o.functions != nil && o.steps() == nil {
		return errors.New("--function needs --dump, --diff or --graph")
	}
	if o.passes != nil || !o.hasViews() && o.skip == nil && o.edit == "" && o.target == "" {
		request.Passes = append([]string{}, o.passes...) // nil would ask for the usual pipeline
	}
	if o.target != "" {
		if !slices.Contains(ir.Targets, ir.Target(o.target)) {
			return fmt.Errorf("--emit must be one of %v here, not %q", ir.Targets, o.target)
		}
		request.Emit = append(request.Emit, protocol.Kind(o.target))
	}
	if o.edit != "" {
		step, file, ok := strings.Cut(o.edit, "=")
		if !ok {
			return fmt.Errorf("--edit must be STEP=FILE, not %q", o.edit)
		}
		_, text, err := readSource(file)
		if err != nil {
			return err
		}
		request.Edit = &protocol.Edit{After: step, Text: text}
	}
	request.Skip, request.Trace, request.KeepUnused = o.skip, true, true
	request.Look = &protocol.Look{Steps: o.steps(), Symbols: o.functions, Library: true, Graphs: o.graph != nil, Types: o.types}
	return nil
}

// show prints what it can even if a pass failed, since the steps before may say why.
func (o *optFlags) show(result protocol.Result) error {
	for n, d := range result.Diagnostics {
		if d.File == protocol.EditFile {
			_, result.Diagnostics[n].File, _ = strings.Cut(o.edit, "=")
		}
	}
	var runs []protocol.PassRun
	if result.FrontEnd != nil {
		runs = append([]protocol.PassRun{*result.FrontEnd}, result.Trace...)
	}
	if result.OK {
		if err := o.checkNames(runs); err != nil {
			return err
		}
	}
	p := newOptPrinter(o, runs)
	if o.trace {
		p.trace(runs)
	}
	p.snapshots(result.Snapshots)
	if o.types {
		p.types(result.Types)
	}
	if !o.hasViews() {
		p.WriteString(result.Outputs.IR)
	}
	if err := writeOutput(standardStream, []byte(p.String())); err != nil {
		return err
	}
	return report(result)
}

func isStep(step string, names ...string) bool {
	pass, _, _ := strings.Cut(step, "#")
	return slices.Contains(names, step) || slices.Contains(names, pass) || slices.Contains(names, protocol.AllSteps)
}

func (o *optFlags) checkNames(runs []protocol.PassRun) error {
	for _, name := range slices.Concat(o.steps(), o.skip) {
		if !slices.ContainsFunc(runs, func(run protocol.PassRun) bool { return isStep(run.Step, name) }) {
			return fmt.Errorf("no step %q ran (see --trace)", name)
		}
	}
	for _, name := range o.skip {
		if !slices.ContainsFunc(runs, func(run protocol.PassRun) bool { return run.Skipped && isStep(run.Step, name) }) {
			return fmt.Errorf("the step %q is not optional", name)
		}
	}
	for _, name := range o.functions {
		changesIt := func(run protocol.PassRun) bool {
			return slices.ContainsFunc(run.Changes, func(c protocol.Change) bool { return c.Symbol == name })
		}
		if !slices.ContainsFunc(runs, changesIt) {
			return fmt.Errorf("the IR has no function @%s at any step", name)
		}
	}
	return nil
}
