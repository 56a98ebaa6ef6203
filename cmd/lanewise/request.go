package main

// This file turns the flags that the commands share, and the files, into a request.

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/compileflags"
	"github.com/lanewise/lanewise/protocol"
)

// compileFlags are the flags that say how to compile.
type compileFlags struct {
	*compileflags.Flags
	commandName, language string
}

func addCompileFlags(command *cobra.Command) *compileFlags {
	c := &compileFlags{Flags: compileflags.Add(command.Flags()), commandName: command.Name()}
	command.Flags().StringVar(&c.language, "lang", "", "the `LANGUAGE`, ispc, slang or lir, if the extension does not say")
	return c
}

// newRequest checks the flags and reads the files.
func (c *compileFlags) newRequest(files []string, emit ...protocol.Kind) (protocol.Request, error) {
	request, err := c.NewRequest()
	if err != nil {
		return request, err
	}
	request.Emit, request.Files = emit, map[string]string{}
	if err := c.addFiles(&request, files); err != nil || c.ShaderTarget() == "" {
		return request, err
	}
	if request.Language != protocol.Slang || c.commandName != "build" && c.commandName != "check" {
		return request, fmt.Errorf("--target %s is only for building or checking Slang", c.ShaderTarget())
	}
	request.Emit = []protocol.Kind{compileflags.RequestedKind(c.ShaderTarget())}
	return request, nil
}
