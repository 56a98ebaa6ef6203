package javascript

// This file generates a function for each export, kernel and import, specialized to its signature.

import (
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/protocol"
)

// wordSize is the size of the frame slot of a parameter or result that is passed in a word.
const wordSize = 8

// isPassedAsNumber reports whether v's word is its JavaScript value, so that it needs no frame.
func isPassedAsNumber(v abi.Value) bool {
	return v.Type.Kind == abi.Number && v.Type.Scalar != protocol.Float16
}

// formatWordValue returns an expression for the number of type t in word, whose upper bits are unspecified.
func formatWordValue(t *abi.Type, word string) string {
	switch shift := 32 - 8*t.Size; t.Scalar {
	case protocol.Bool:
		return "(" + word + " & 0xff) !== 0"
	case protocol.Int8, protocol.Int16:
		return fmt.Sprintf("(%s << %d) >> %[2]d", word, shift)
	case protocol.Uint8, protocol.Uint16:
		return fmt.Sprintf("%s & %#x", word, 1<<(8*t.Size)-1)
	case protocol.Uint32:
		return word + " >>> 0"
	case protocol.Uint64:
		return "BigInt.asUintN(64, " + word + ")"
	}
	return word
}

func formatLoadWord(v abi.Value, slot int) string {
	return fmt.Sprintf("frame.view.get%s(%d, true)", getAccessorName(v.WordType(), 0), slot)
}

func formatStoreWord(v abi.Value, slot int, word string) string {
	return fmt.Sprintf("frame.view.set%s(%d, %s, true);\n", getAccessorName(v.WordType(), 0), slot, word)
}

// formatRawCall returns the statements that call export number index, and leave its result in word.
func formatRawCall(index int, words []string) string {
	return fmt.Sprintf(`instance.beforeCall();
let word;
try {
  word = raw$%d(%s);
} catch (cause) {
  throw instance.fail(cause);
}
instance.afterCall();
`, index, strings.Join(words, ", "))
}

// formatWithFrame runs body with a frame that starts with size zeros.
func formatWithFrame(frame string, size int, body string) string {
	return fmt.Sprintf("const frame = %s.begin(%d);\ntry {\n%s} finally {\n  frame.end();\n}\n", frame, size, indent(body))
}

// generateExport returns the parameter list and the body of the method for export number index.
func (c *codecs) generateExport(index int, f abi.Function) (text string, hasFrame bool) {
	var conversions, writes strings.Builder
	var words []string
	parameters := abi.DeclareEach(abi.NewScope(abi.OneOf("")), f.Parameters, func(p abi.Value) string { return "$" + p.Name })
	fmt.Fprintf(&conversions, "if (arguments.length !== %d) throwArgumentCount(%q, %[1]d, arguments.length);\n", len(parameters), f.Name)

	// The frame has the result, then a slot for each parameter.
	resultSize := 0
	if f.Result.Type != nil && !isPassedAsNumber(f.Result) {
		resultSize, hasFrame = (max(f.Result.Type.Size, 1)+wordSize-1)/wordSize*wordSize, true
	}
	if f.Result.Indirect {
		words = append(words, "frame.base")
	}
	for n, p := range f.Parameters {
		value, name, slot := parameters[n], fmt.Sprintf("%q", p.Name), resultSize+n*wordSize
		if isPassedAsNumber(p) {
			fmt.Fprintf(&conversions, "%s = %s;\n", value, formatConversion(p.Type, value, name))
			words = append(words, value)
			continue
		}
		at := fmt.Sprint(slot)
		if hasFrame = true; p.Indirect {
			at = fmt.Sprintf("frame.relocate(%d, frame.allocate(%d))", slot, p.Type.Size)
		}
		fmt.Fprintf(&conversions, "checkDefined(%s, %s);\n", value, name)
		writes.WriteString(c.formatWrite(p.Type, at, value, name))
		if p.Word != "" {
			words = append(words, formatLoadWord(p, slot))
		}
	}
	body := formatRawCall(index, words)
	if hasFrame {
		body = fmt.Sprintf("%sframe.copyIn(%t);\n%sframe.copyOut();\n", &writes, f.Result.Indirect, body) + c.formatReturn(f.Result)
		body = formatWithFrame(fmt.Sprint("frame$", index), resultSize+len(parameters)*wordSize, body)
	} else {
		body += c.formatReturn(f.Result)
	}
	return "(" + strings.Join(parameters, ", ") + ") {\n" + indent(conversions.String()+body) + "}", hasFrame
}

func (c *codecs) formatReturn(result abi.Value) string {
	switch {
	case result.Type == nil:
		return ""
	case isPassedAsNumber(result):
		return "return " + formatWordValue(result.Type, "word") + ";\n"
	case result.Indirect:
		return "return " + c.formatRead(result.Type, "instance.view", "frame.base", "undefined") + ";\n"
	}
	read := "return " + c.formatRead(result.Type, "frame.view", "0", "undefined") + ";\n"
	if result.Word == "" {
		return read
	}
	return formatStoreWord(result, 0, "word") + read
}

// generateKernel returns an expression for the function that dispatches export number index.
func (c *codecs) generateKernel(index int, k abi.Kernel) string {
	writes := c.formatWrite(k.Parameters, "0", "parameters", fmt.Sprintf("%q", "the parameters of "+k.Name))
	for n, name := range fieldNames(k.Parameters) {
		if field := k.Parameters.Fields[n]; !field.Unused && isAddress(field.Type) {
			writes += fmt.Sprintf("checkDefined(%s, %q);\n", formatProperty("(parameters ?? noFields)", name), name)
		}
	}
	body := writes + "if (x === 0 || y === 0 || z === 0) return;\nframe.copyIn(true);\n" +
		formatRawCall(index, []string{"frame.base", "x", "y", "z"}) + "frame.copyOut();\n"
	body = "checkGroupCount(x);\ncheckGroupCount(y);\ncheckGroupCount(z);\n" + formatWithFrame(fmt.Sprint("frame$", index), k.Parameters.Size, body)
	return fmt.Sprintf("Object.assign((parameters, x, y = 1, z = 1) => {\n%s}, { groupSize: Object.freeze([%d, %d, %d]) })",
		indent(body), k.GroupSize[0], k.GroupSize[1], k.GroupSize[2])
}

// generateAdapter returns an expression for a function that wraps the user's function for an import.
func (c *codecs) generateAdapter(f abi.Function) string {
	var words, arguments []string
	var body strings.Builder
	// The frame has a slot for each parameter, then the result.
	resultSlot := len(f.Parameters) * wordSize
	frameSize := resultSlot
	if f.Result.Indirect {
		words = append(words, "result")
	}
	for n, p := range f.Parameters {
		word := fmt.Sprint("word", n)
		if p.Word != "" {
			words = append(words, word)
		}
		switch {
		case isPassedAsNumber(p):
			arguments = append(arguments, formatWordValue(p.Type, word))
		case p.Indirect:
			arguments = append(arguments, c.formatRead(p.Type, "instance.view", word+" >>> 0", "undefined"))
		default:
			if p.Word != "" {
				body.WriteString(formatStoreWord(p, n*wordSize, word))
			}
			arguments = append(arguments, c.formatRead(p.Type, "frame.view", fmt.Sprint(n*wordSize), "undefined"))
		}
	}
	call := "f(" + strings.Join(arguments, ", ") + ")"
	const name = `"an import's result"`
	switch result := f.Result; {
	case result.Type == nil:
		body.WriteString(call + ";\n")
	case isPassedAsNumber(result):
		body.WriteString("return " + formatConversion(result.Type, call, name) + ";\n")
	default:
		frameSize += max(result.Type.Size, wordSize)
		fmt.Fprintf(&body, "const value = %s;\ncheckDefined(value, %s);\n", call, name)
		body.WriteString(c.formatWrite(result.Type, fmt.Sprint(resultSlot), "value", name) + "frame.checkImportResult(value);\n")
		if result.Indirect {
			fmt.Fprintf(&body, "frame.copyBytes(%d, %d, result >>> 0);\n", resultSlot, result.Type.Size)
		} else if result.Word != "" {
			body.WriteString("return " + formatLoadWord(result, resultSlot) + ";\n")
		}
	}
	return fmt.Sprintf("(f, importFrame = new Frame(instance)) => (%s) => {\n%s}",
		strings.Join(words, ", "), indent(formatWithFrame("importFrame", frameSize, body.String())))
}
