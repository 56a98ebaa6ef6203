package compileflags

// This file parses the text of the playground's options box, which has no command and no files.

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/lanewise/lanewise/protocol"
)

// Parse returns the request for the flags in text, with no files. Its Lanes is zero unless a flag
// sets it, and its Emit has the shading language that --target names, if any.
func Parse(text string) (protocol.Request, error) {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	flags := Add(set)
	args, isClosed := SplitArguments(text)
	if !isClosed {
		return protocol.Request{}, errors.New("a quote is not closed")
	}
	args, err := NormalizeArguments(set, args, "only the flags that say how to compile apply here")
	if err != nil {
		return protocol.Request{}, err
	}
	if len(findFlags(args, "target")) > 1 {
		return protocol.Request{}, errors.New("-target can be given only once")
	}
	if err := set.Parse(args); err != nil {
		return protocol.Request{}, err
	}
	if set.NArg() > 0 {
		return protocol.Request{}, fmt.Errorf("%q is not a flag or a flag's value", set.Arg(0))
	}
	if flags.Request.Threads {
		return protocol.Request{}, cannotApply("threads", "the playground uses threads wherever the program and the browser allow")
	}
	request, err := flags.NewRequest()
	if kind := flags.ShaderTarget(); kind != "" {
		request.Emit = []protocol.Kind{RequestedKind(kind)}
	}
	if isISPCTarget := set.Changed("target") && request.Emit == nil; !isISPCTarget && !set.Changed("lanes") {
		request.Lanes = 0
	}
	return request, err
}
