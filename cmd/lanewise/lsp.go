package main

// This file is the lsp command.

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/cmd/lanewise/lsp"
)

func lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp [flags]",
		Short: "Serve an editor over the Language Server Protocol, on standard input and output",
		Args:  cobra.NoArgs,
	}
	flags := addCompileFlags(command)
	command.Flags().Bool("stdio", true, "changes nothing; some editors always pass it")
	command.RunE = func(*cobra.Command, []string) error {
		settings, err := flags.newRequest(nil)
		if err != nil {
			return err
		}
		if err := lsp.Serve(os.Stdin, os.Stdout, settings, diskFiles); err != nil {
			return programError("%v", err)
		}
		return nil
	}
	return command
}
