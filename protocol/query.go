package protocol

// This file has an editor's queries and their results.

// A Query is an editor's request about a position in a program, which may be half typed.
type Query struct {
	Kind QueryKind `json:"kind"`
	// File is the one that the cursor is in. Empty means Request.Main.
	File string `json:"file,omitempty"`
	// Line and Column are as in a Place, and give the character after the cursor.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// NewName is for Rename.
	NewName string `json:"newName,omitempty"`
}

// A QueryKind selects what a Query requests.
type QueryKind string

// The kinds of query.
const (
	// Hover requests the meaning of the word at the cursor.
	Hover QueryKind = "hover"
	// Definition requests its declaration.
	Definition QueryKind = "definition"
	// Completion requests all that could replace it. The editor narrows the list.
	Completion QueryKind = "completion"
	// Signature requests the overloads of the call that the cursor is in.
	Signature QueryKind = "signature"
	// References requests each occurrence, in any file, of what the word at the cursor names.
	References QueryKind = "references"
	// Rename is References, but fails with a diagnostic unless replacing each by NewName keeps the program's meaning.
	Rename QueryKind = "rename"
	// Outline requests the declarations of the file that are outside functions. It needs no cursor.
	Outline QueryKind = "outline"
	// Names requests each name in the file that refers to something, for highlighting. It needs no cursor.
	Names QueryKind = "names"
	// Problems requests Result.Diagnostics of a file that may be only a part of a program. It has no Answer.
	Problems QueryKind = "problems"
)

// An Answer is what a Query finds.
type Answer struct {
	// Place is the word that the answer is about: for Completion, the part of it before the cursor.
	Place
	// Symbols is never empty. Hover and Definition return one.
	Symbols []Symbol `json:"symbols"`
	// Overload is the index of the symbol that suits a call best, and Argument that of the argument at the cursor.
	Overload int `json:"overload,omitempty"`
	Argument int `json:"argument,omitempty"`
}

// A Symbol is something that a word can mean.
type Symbol struct {
	Name string     `json:"name"`
	Kind SymbolKind `json:"kind"`
	// Declaration is code, such as "uniform float radius".
	Declaration string `json:"declaration,omitempty"`
	// Parameters, joined by ", " and put in parentheses, are the last such text in Declaration.
	Parameters []string `json:"parameters,omitempty"`
	// Facts are short phrases about its variability, size and alignment.
	Facts []string `json:"facts,omitempty"`
	// Doc is plain text: the comment at the declaration.
	Doc string `json:"doc,omitempty"`
	// Place is that of the declaration, unless that is in the language or its library. For
	// References, Rename, Outline and Names it is that of the occurrence, and the fields below are set.
	Place         Place `json:"place,omitzero"`
	IsDeclaration bool  `json:"isDeclaration,omitempty"`
	IsLibrary     bool  `json:"isLibrary,omitempty"`
	// IsUniform marks an ISPC value that is the same in all lanes.
	IsUniform bool `json:"isUniform,omitempty"`
	// Container is the type or the namespace that a declaration is in.
	Container string `json:"container,omitempty"`
}

// A SymbolKind is a class of Symbol.
type SymbolKind string

// The kinds of symbol.
const (
	VariableSymbol  SymbolKind = "variable"
	ConstantSymbol  SymbolKind = "constant"
	MemberSymbol    SymbolKind = "member"
	SwizzleSymbol   SymbolKind = "swizzle" // more are offered as letters are typed
	FunctionSymbol  SymbolKind = "function"
	TypeSymbol      SymbolKind = "type"
	NamespaceSymbol SymbolKind = "namespace"
	MacroSymbol     SymbolKind = "macro"
	KeywordSymbol   SymbolKind = "keyword"
	FileSymbol      SymbolKind = "file"
)
