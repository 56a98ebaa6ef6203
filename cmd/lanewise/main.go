// Command lanewise compiles and runs ISPC and Slang programs, and serves the playground.
// docs/cli.md is its manual.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lanewise/lanewise/compileflags"
)

func main() {
	tuneHeap()
	err := execute()
	if err == nil {
		return
	}
	if err.Error() != "" {
		fmt.Fprintln(os.Stderr, "lanewise:", err)
	}
	if f, ok := errors.AsType[*failure](err); ok {
		os.Exit(f.status)
	}
	os.Exit(statusUsage)
}

func execute() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = newInternalError(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
	}()
	args, err := normalizeArguments(newRootCommand(), os.Args[1:])
	if err != nil {
		return err
	}
	builds, err := compileflags.SplitBuilds(args)
	for _, args := range builds {
		root := newRootCommand()
		if root.SetArgs(args); err == nil {
			err = root.Execute()
		}
	}
	return err
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "lanewise",
		Short:         "Lanewise compiles ISPC and Slang to WebAssembly SIMD",
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(root *cobra.Command, _ []string) error {
			return fmt.Errorf("no command given\n\n%s", root.UsageString())
		},
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok && bare.GetSpecifiedName() == "h" {
			return pflag.ErrHelp // "build -h FILE" is a header, but "build -h" requests help
		}
		return fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
	})
	root.AddCommand(buildCommand(), checkCommand(), runCommand(), optCommand(), doctestCommand(), serveCommand(), lspCommand())
	return root
}

// normalizeArguments expands response files and gives every long flag two dashes.
func normalizeArguments(root *cobra.Command, args []string) ([]string, error) {
	args, err := expandResponseFiles(args, nil)
	if err != nil {
		return nil, err
	}
	command, _, err := root.Find(args)
	if err != nil || command == root {
		return args, nil // cobra reports an unknown command
	}
	command.InitDefaultHelpFlag()
	return compileflags.NormalizeArguments(command.Flags(), args, "see "+command.CommandPath()+" --help")
}

// requireFiles rejects a command line with no file.
func requireFiles(command *cobra.Command, files []string) error {
	if len(files) == 0 {
		return fmt.Errorf("no file given (usage: %s)", command.UseLine())
	}
	return nil
}
