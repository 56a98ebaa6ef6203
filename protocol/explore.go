package protocol

// This file has what inspects and edits the IR between passes.
//
// A step is one run of one pass, named as in "simplify#2". Where steps are asked for, a pass's name
// alone stands for each of its runs.

// The steps that are not passes, and the name that stands for every step.
const (
	LowerStep = "lower" // the front end, which makes the first IR
	EditStep  = "edit"  // Request.Edit
	AllSteps  = "all"
)

// An Edit replaces the whole IR after a step. The passes that remain run on the new text. If its
// first line names a shading language, it only applies on the way to that.
type Edit struct {
	After string `json:"after"`
	Text  string `json:"text"`
}

// EditFile is the file that diagnostics name for the text of an Edit.
const EditFile = "edited.lir"

// A Change is what a step did to one function, global or type.
type Change struct {
	Symbol  string `json:"symbol"`
	Library bool   `json:"library,omitempty"`
	// Before and After count instructions. Either is -1 if the symbol is not there.
	Before int `json:"before"`
	After  int `json:"after"`
}

// A Look selects the IR dumps of a compilation.
type Look struct {
	// Steps each get a Snapshot.
	Steps []string `json:"steps,omitempty"`
	// Symbols are the definitions to put in those. With none, that is all the program's own, and
	// the library's too if Library is set.
	Symbols []string `json:"symbols,omitempty"`
	Library bool     `json:"library,omitempty"`
	// Graphs adds the control-flow graph of each function.
	Graphs bool `json:"graphs,omitempty"`
	// Types requests Result.Types.
	Types bool `json:"types,omitempty"`
	// Stop ends the compilation, with no outputs, once each of Steps has been met and Types is known,
	// or with Request.Trace, after the last pass.
	Stop bool `json:"stop,omitempty"`
}

// A Snapshot is the IR before and after one step. A value keeps its name from step to step.
type Snapshot struct {
	Step string `json:"step"`
	// Header is the first line of the module after the step.
	Header      string       `json:"header"`
	Definitions []SymbolDiff `json:"definitions,omitempty"`
}

// A SymbolDiff is one function, global or type in a Snapshot.
type SymbolDiff struct {
	Symbol  string `json:"symbol"`
	Changed bool   `json:"changed,omitempty"`
	// Diff has every line from before and after. Each starts with "-" if the step removed it, "+" if
	// the step added it, and otherwise a space.
	Diff    string  `json:"diff"`
	Origins Origins `json:"origins"`
	// Before and After are the blocks of a function, if Look.Graphs is set.
	Before []Block `json:"before,omitempty"`
	After  []Block `json:"after,omitempty"`
}

// A Block is a node of a control-flow graph. Its Place is that of the jump that ends it.
type Block struct {
	Place
	Name   string `json:"name"`
	Edges  []Edge `json:"edges,omitempty"`
	Branch Branch `json:"branch,omitempty"`
}

// An Edge leads to a block, by its index.
type Edge struct {
	To    int    `json:"to"`
	Label string `json:"label,omitempty"`
}

// A Branch says whether a branch is uniform. It is empty for a jump with no choice, and
// for code that is never given lanes.
type Branch string

// The kinds of branch.
const (
	UniformBranch   Branch = "uniform"
	DivergentBranch Branch = "divergent"
	// MaskBranch is uniform, but tests a mask: it is what masking leaves of a divergent branch.
	MaskBranch Branch = "mask"
)

// A TypeLayout shows a struct or an interface as bytes.
type TypeLayout struct {
	Place
	Name string `json:"name"`
	// Forms are the ways in which a struct can be stored, or an interface's value and then that
	// value with each conforming type in it.
	Forms []Form `json:"forms"`
	// Interface is set for an interface. Those come first, in the order in which they were sized.
	Interface bool `json:"interface,omitempty"`
	// Needs names the interfaces that had to be sized before this one.
	Needs []string `json:"needs,omitempty"`
	// Note says what set an interface's size, or why a struct lacks a form.
	Note string `json:"note,omitempty"`
}

// A Form is one arrangement of bytes.
type Form struct {
	Title string `json:"title"`
	Size  int    `json:"size"`
	Align int    `json:"align"`
	// Spans are in order. What they leave out is padding, unless Partial says that they stop short.
	Spans   []Span `json:"spans,omitempty"`
	Partial bool   `json:"partial,omitempty"`
}

// A Span is a field: Count equal components side by side, such as its lanes or its elements.
type Span struct {
	Name   string `json:"name"`
	Type   string `json:"type"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
	Count  int    `json:"count"`
	// Tag is set for an interface value's tags, and Value is what one holds, if that is known.
	Tag   bool   `json:"tag,omitempty"`
	Value string `json:"value,omitempty"`
}
