package javascript

// This file generates, for each type, the code that writes a value to a frame and reads it back.
// Scalars are inline. Each other type gets a function on first use.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/protocol"
)

// isInheritedKey covers the properties of Object.prototype.
var isInheritedKey = abi.OneOf(`constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString
	valueOf __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__`)

// codecs are the top-level functions and constants that the program's types need.
type codecs struct {
	functions, constants strings.Builder
	// byText merges the definitions of equal types, and byRecord ends the recursion through a record.
	byText   map[string]string
	byRecord map[recordCodec]string
	// queue has the records whose functions are named but not yet generated.
	queue       []recordCodec
	hasTextures bool
}

type recordCodec struct {
	record   *abi.Type
	isReader bool
}

const (
	writerParameters = "(frame, at, value, name)"
	readerParameters = "(frame, view, at, old)"
)

func (c *codecs) define(prefix, text string, out *strings.Builder, format string) string {
	if c.byText[text] == "" {
		c.byText[text] = fmt.Sprint(prefix, "$", len(c.byText))
		fmt.Fprintf(out, format, c.byText[text], text)
	}
	return c.byText[text]
}

func (c *codecs) defineFunction(prefix, parameters, body string) string {
	return c.define(prefix, parameters+" {\n"+indent(body)+"}", &c.functions, "function %s%s\n\n")
}

func (c *codecs) defineConstant(prefix, value string) string {
	return c.define(prefix, value, &c.constants, "const %s = %s;\n")
}

func (c *codecs) getRecordFunction(prefix string, key recordCodec) string {
	if c.byRecord[key] == "" {
		c.byRecord[key] = fmt.Sprint(prefix, abi.Capitalized(key.record.Name), "$", len(c.byRecord))
		c.queue = append(c.queue, key)
	}
	return c.byRecord[key]
}

// finish returns the text of every definition.
func (c *codecs) finish() string {
	for n := 0; n < len(c.queue); n++ {
		key, parameters, generateBody := c.queue[n], writerParameters, c.generateRecordWriter
		if key.isReader {
			parameters, generateBody = readerParameters, c.generateRecordReader
		}
		body := generateBody(key.record)
		fmt.Fprintf(&c.functions, "function %s%s {\n%s}\n\n", c.byRecord[key], parameters, indent(body))
	}
	return c.functions.String() + c.constants.String()
}

func indent(lines string) string {
	var indented strings.Builder
	for line := range strings.Lines(lines) {
		indented.WriteString("  " + line)
	}
	return indented.String()
}

// getAccessorName returns what follows "get" and "set" in the DataView methods for a number type.
func getAccessorName(scalar protocol.Scalar, size int) string {
	switch scalar {
	case protocol.Bool:
		return fmt.Sprint("Uint", 8*size)
	case protocol.Int64, protocol.Uint64:
		return "Big" + abi.Capitalized(string(scalar))
	}
	return abi.Capitalized(string(scalar))
}

// formatConversion returns an expression that checks value and yields its WebAssembly value.
func formatConversion(t *abi.Type, value, name string) string {
	converter := abi.Capitalized(string(t.Scalar))
	if strings.HasPrefix(converter, "Float") {
		converter = "Float"
	}
	return fmt.Sprintf("to%s(%s, %s)", converter, value, name)
}

func formatProperty(object, key string) string {
	if isInheritedKey(key) {
		return fmt.Sprintf("getOwn(%s, %q)", object, key)
	}
	return object + "." + key
}

func formatOffset(base string, offset int) string {
	if offset == 0 {
		return base
	}
	return fmt.Sprint(base, " + ", offset)
}

// formatWrite returns the statements that write value at an offset in frame. Undefined leaves zeros.
func (c *codecs) formatWrite(t *abi.Type, at, value, name string) string {
	switch t.Kind {
	case abi.Number:
		return fmt.Sprintf("if (%s !== undefined) frame.view.set%s(%s, %s, true);\n",
			value, getAccessorName(t.Scalar, t.Size), at, formatConversion(t, value, name))
	case abi.Array, abi.Record:
		return fmt.Sprintf("%s(frame, %s, %s, %s);\n", c.getWriter(t), at, value, name)
	case abi.Texture:
		classes := "floatTexelClasses"
		if t.Scalar != protocol.Float32 && t.Scalar != protocol.Float16 {
			classes = c.defineConstant("classes", formatStrings(typedArrays[t.Scalar][:1]))
		}
		c.hasTextures = true
		return fmt.Sprintf("writeTexture(frame, %s, %s, %s, %s, %d, %t);\n", at, value, name, classes, t.Len, !t.ReadOnly)
	}
	write := fmt.Sprintf("frame.writeAddress(%s, %s, %s, %s)", c.getAddressType(t), at, value, name)
	if t.Kind == abi.Buffer {
		return fmt.Sprintf("frame.writeCount(%s, %s / %d);\n", formatOffset(at, t.CountOffset), write, t.Stride)
	}
	return write + ";\n"
}

// formatRead returns an expression for the value at an offset in view. It updates old, if that is an object.
func (c *codecs) formatRead(t *abi.Type, view, at, old string) string {
	switch t.Kind {
	case abi.Number:
		read := fmt.Sprintf("%s.get%s(%s, true)", view, getAccessorName(t.Scalar, t.Size), at)
		if t.Scalar == protocol.Bool {
			return read + " !== 0"
		}
		return read
	case abi.Array, abi.Record:
		return fmt.Sprintf("%s(frame, %s, %s, %s)", c.getReader(t), view, at, old)
	case abi.Texture:
		return old
	}
	return fmt.Sprintf("frame.readAddress(%s.getUint32(%s, true), %s)", view, at, old)
}

func (c *codecs) getWriter(t *abi.Type) string {
	switch t.Kind {
	case abi.Record:
		return c.getRecordFunction("write", recordCodec{t, false})
	case abi.Array:
		return c.defineFunction("writeArray", writerParameters, c.generateArrayWriter(t))
	}
	return c.defineFunction("writeElement", writerParameters, c.formatWrite(t, "at", "value", "name"))
}

func (c *codecs) getReader(t *abi.Type) string {
	switch t.Kind {
	case abi.Record:
		return c.getRecordFunction("read", recordCodec{t, true})
	case abi.Array:
		return c.defineFunction("readArray", readerParameters, c.generateArrayReader(t))
	}
	return c.defineFunction("readElement", readerParameters, "return "+c.formatRead(t, "view", "at", "old")+";\n")
}

// getAddressType returns the name of an AddressType of the runtime.
func (c *codecs) getAddressType(t *abi.Type) string {
	classes, element, write, read := "null", "null", "null", "null"
	if t.Elem != nil {
		element, write = `"scalar"`, c.getWriter(t.Elem)
		switch t.Elem.Kind {
		case abi.Array:
			element = `"array"`
		case abi.Record:
			element = `"record"`
		}
		if !t.ReadOnly {
			read = c.getReader(t.Elem)
		}
		if names := getTypedArrays(t.Elem); names != nil {
			if t.Elem.Innermost().Scalar == protocol.Float16 {
				names = []string{"Uint16Array", "Float16Array"}
			}
			classes = formatStrings(names)
		}
	}
	return c.defineConstant("address", fmt.Sprintf(
		"{\n  isReference: %t, isWritable: %t, stride: %d, arrayClasses: %s,\n  element: %s, write: %s, read: %s,\n}",
		t.Kind == abi.Reference, !t.ReadOnly, t.Stride, classes, element, write, read))
}

func formatStrings(texts []string) string {
	if len(texts) == 0 {
		return "[]"
	}
	return `["` + strings.Join(texts, `", "`) + `"]`
}

func (c *codecs) generateRecordWriter(t *abi.Type) string {
	var body strings.Builder
	names := fieldNames(t)
	// An omitted struct is zeros, but its references and textures still need something to address.
	fmt.Fprintf(&body, "if (value === undefined) value = noFields;\nelse checkFields(value, %s, name);\n", c.defineConstant("keys", formatStrings(names)))
	for n, field := range t.Fields {
		if !field.Unused {
			body.WriteString(c.formatWrite(field.Type, formatOffset("at", field.Offset), formatProperty("value", names[n]), `"`+names[n]+`"`))
		}
	}
	return body.String()
}

func (c *codecs) generateRecordReader(t *abi.Type) string {
	var body strings.Builder
	for n, name := range fieldNames(t) {
		field := t.Fields[n]
		fmt.Fprintf(&body, "value.%s = %s;\n", name, c.formatRead(field.Type, "view", formatOffset("at", field.Offset), formatProperty("value", name)))
	}
	return "const value = old ?? {};\n" + body.String() + "return value;\n"
}

// formatFlatLoops returns a loop nest over the scalars of a multidimensional array, and their count.
// A flat typed array can stand for such an array.
func formatFlatLoops(t *abi.Type, formatBody func(at, index string) string) (loops string, count int) {
	at, index, count := "at", "0", 1
	var headers []string
	for ; t.Kind == abi.Array; t = t.Elem {
		counter := fmt.Sprint("n", len(headers))
		headers = append(headers, fmt.Sprintf("for (let %s = 0; %[1]s < %d; %[1]s++) {\n", counter, t.Len))
		at, index, count = fmt.Sprintf("%s + %s * %d", at, counter, t.Stride), fmt.Sprintf("(%s * %d + %s)", index, t.Len, counter), count*t.Len
	}
	loops = formatBody(at, index)
	for _, header := range slices.Backward(headers) {
		loops = header + indent(loops) + "}\n"
	}
	return loops, count
}

func isNumberMatrix(t *abi.Type) bool {
	return t.Elem.Kind == abi.Array && t.Innermost().Kind == abi.Number
}

func (c *codecs) generateArrayWriter(t *abi.Type) (body string) {
	if isNumberMatrix(t) {
		loops, count := formatFlatLoops(t, func(at, index string) string { return c.formatWrite(t.Innermost(), at, "value["+index+"]", "name") })
		body = "if (isView(value)) {\n" + indent(fmt.Sprintf("checkLength(value, %d, name);\n%sreturn;\n", count, loops)) + "}\n"
	}
	return body + fmt.Sprintf("if (value !== undefined) checkLength(value, %d, name);\nfor (let n = 0; n < %[1]d; n++) {\n%s}\n",
		t.Len, indent(c.formatWrite(t.Elem, fmt.Sprint("at + n * ", t.Stride), "value?.[n]", "name")))
}

func (c *codecs) generateArrayReader(t *abi.Type) string {
	body := "const value = old ?? [];\n"
	if isNumberMatrix(t) {
		loops, _ := formatFlatLoops(t, func(at, index string) string {
			return "value[" + index + "] = " + c.formatRead(t.Innermost(), "view", at, "") + ";\n"
		})
		body += "if (isView(value)) {\n" + indent(loops+"return value;\n") + "}\n"
	}
	return body + fmt.Sprintf("for (let n = 0; n < %d; n++) value[n] = %s;\nreturn value;\n",
		t.Len, c.formatRead(t.Elem, "view", fmt.Sprint("at + n * ", t.Stride), "value[n]"))
}
