package compileflags

// This file rewrites a command line in ispc's or slangc's syntax into one that pflag can parse.

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/pflag"
)

// flagAliases maps flags of ispc and slangc to the flags of the same meaning here.
var flagAliases = map[string]string{
	"-matrix-layout-row-major":    "--matrix-layout=row",
	"-matrix-layout-column-major": "--matrix-layout=column",
	"-depfile":                    "--MF",
	"-output-preprocessor":        "-E",
	"-g0":                         "--debug=false",
	"-g1":                         "--debug",
	"-g2":                         "--debug",
	"-g3":                         "--debug",
}

// NormalizeArguments writes each flag in args as one argument, --name or --name=value. The operands
// of a flag that has several are joined by spaces. hint ends the error for a flag that is not in flags.
func NormalizeArguments(flags *pflag.FlagSet, args []string, hint string) ([]string, error) {
	normalized := make([]string, 0, len(args))
	for ; len(args) > 0 && args[0] != "--"; args = args[1:] {
		if !strings.HasPrefix(args[0], "-") || args[0] == "-" {
			normalized = append(normalized, args[0])
			continue
		}
		arg, flag, hasValue := normalizeFlag(flags, args[0])
		if flag == nil {
			return nil, fmt.Errorf("unknown flag %s (%s)", args[0], hint)
		}
		// The next arguments are the operands, even if they start with a dash.
		if count := max(getOperandCount(flag.Name), 1); !hasValue && flag.NoOptDefVal == "" && count < len(args) {
			arg, args = "--"+flag.Name+"="+strings.Join(args[1:1+count], " "), args[count:]
		}
		normalized = append(normalized, arg)
	}
	return append(normalized, args...), nil
}

// normalizeFlag finds the flag that arg names, or nil. Only -D, -I and -O take an attached value and
// shorthands do not combine, so that -obfuscate is never read as -o bfuscate.
func normalizeFlag(flags *pflag.FlagSet, arg string) (normalized string, flag *pflag.Flag, hasValue bool) {
	if alias, ok := flagAliases[arg]; ok {
		arg = alias
	} else if id, ok := strings.CutPrefix(arg, "-Wno-"); ok {
		arg = "--warnings-disable=" + id
	} else if id, ok := strings.CutPrefix(arg, "-W"); ok {
		arg = "--warnings-enable=" + id
	}
	name, _, hasValue := strings.Cut(arg[1:], "=")
	switch {
	case strings.HasPrefix(name, "-"):
		return arg, flags.Lookup(name[1:]), hasValue
	case len(name) <= 1:
		return arg, flags.ShorthandLookup(name), hasValue
	case strings.Contains("DIO", name[:1]):
		return arg, flags.ShorthandLookup(name[:1]), true
	}
	return "-" + arg, flags.Lookup(name), hasValue
}

// SplitArguments splits text at white space outside single or double quotes, and removes the
// quotes. Unlike in a shell, a backslash is literal, because Windows paths contain them.
func SplitArguments(text string) (args []string, closed bool) {
	var arg strings.Builder
	var openQuote rune
	inArgument := false
	for _, r := range text + " " {
		switch {
		case openQuote == 0 && unicode.IsSpace(r):
			if inArgument {
				args = append(args, arg.String())
			}
			arg.Reset()
			inArgument = false
		case openQuote == 0 && (r == '"' || r == '\''):
			openQuote, inArgument = r, true
		case openQuote != 0 && r == openQuote:
			openQuote = 0
		default:
			arg.WriteRune(r)
			inArgument = true
		}
	}
	return args, openQuote == 0
}
