package shading

// This file defines the data that describes a language. Each NAME_table.go has one language's.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// languages has the targets that this package prints.
var languages = map[ir.Target]*language{
	ir.WGSL: &wgslLanguage, ir.GLSL: &glslLanguage, ir.HLSL: &hlslLanguage, ir.Metal: &metalLanguage, ir.CUDA: &cudaLanguage,
}

// A language is the syntax of one target. ir.Capabilities says what the target supports.
type language struct {
	newDialect func(*printer) dialect
	operations *operationTable
	intrinsics *intrinsicTable
	// getBuiltInName returns the language's name for a system value, or "" if it has none.
	getBuiltInName func(ir.BuiltIn) string

	keywords     string // separated by spaces, in addition to commonKeywords
	libraryNames string // separated by spaces; unlike keywords, fields may have them
	typeStems    string // prefixes of built-in type names, separated by spaces

	structEnd               string
	fieldEnd                string
	caseSeparator           string // between the labels of one switch arm
	blockContents           string // selects the contents of one buffer in a descriptor array
	singleElement           string // follows blockContents if a storage buffer contains one value
	matrixQualifier         string // precedes a matrix field
	functionQualifier       string
	noInlineAttribute       string
	floatFromBits           string // the function that reinterprets a u32 as an f32
	floatFromBitsDefinition string // empty if that function is built in

	hasDeclarationKeywords bool // declarations start with fn, let or var, not with a type
	hasPointerParameters   bool // *p and &x, not inout
	hasImplicitBreak       bool // a switch arm does not fall through
	hasConditionalOperator bool // c ? a : b, not select(b, a, c)
	hasZeroConstructors    bool // T() is the zero value of T
	hasInitializerLists    bool // {a, b} constructs an array or a struct
	hasPrefixCasts         bool // (T)x converts to a composite type
	hasAbstractIntegers    bool // a literal is negated before its range is checked
	hasByteAddressBuffers  bool // their words are accessed with Load and Store
	hasTemplateLists       bool // "a < b, c > d" in an argument list would parse as one
	hasWGSLLimits          bool // WGSL's bounds on nesting, parameter counts and array lengths
	evaluatesConstants     bool // an overflow in a constant expression is an error
	lacksSwizzles          bool
	hasSignedBuiltIns      bool // most integer system values are ints
	reservesTypeNames      bool // a field cannot have the name of a struct
}

type (
	// An operationTable has every typed operation that is not an operator or a conversion.
	operationTable [ir.OpCount]codeTemplate
	// An intrinsicTable has every intrinsic that remains after the GPU passes.
	intrinsicTable [intrinsic.KindCount]codeTemplate
)

// A codeTemplate is the code for one operation in one language. Except for asCall, text is a template
// with these placeholders:
//
//	$1  the first operand; #1 is the same, parenthesized unless it is a primary expression
//	$T  the result type; $U is the unsigned type of that shape, and $V the last operand's type
//	$R  in statements, a new variable for the result; $S is a temporary variable
type codeTemplate struct {
	form form
	text string
}

// A form says how the text of a codeTemplate is printed.
type form uint8

const (
	missing              form = iota // the table has no entry, which is an error in the compiler
	unsupported                      // the language has no such operation, which is an error in the program
	computed                         // dialect.adaptIntrinsicTemplate derives the template from the operands
	printed                          // the dialect has already printed the statement
	asCall                           // the name of a function that takes the operands in order
	asExpression                     // a primary expression
	asCompoundExpression             // an expression that needs parentheses as an operand
	asStatements
	asLoop // statements that may evaluate an operand repeatedly
)
