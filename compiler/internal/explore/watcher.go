// Package explore watches a compilation from between its passes: what each changed, the IR before
// and after, control-flow graphs, and types as bytes. No pass knows of it.
package explore

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A Observer follows one module. It prints nothing until a snapshot is requested.
type Observer struct {
	module *ir.Module
	look   protocol.Look
	// namesAll is set if an edit is to come, whose text has the names of every definition.
	namesAll bool
	names    *ir.Names
	// definitions are as the last step left them.
	definitions []definition
	// before has the text of those in the look, if the step under way is to have a snapshot.
	before map[string]definitionState
	// undecided has the branches in per-thread graphs, which only a later step tells the kind of.
	undecided []branch
}

type definition struct {
	inst        *ir.Inst
	symbol      string
	library     bool
	size        int
	fingerprint uint64
}

// An image is a definition at one moment.
type definitionState struct {
	lines   []string
	origins []source.Pos
	blocks  []protocol.Block
}

// NewObserver starts watching a module, as if it were empty.
func NewObserver(m *ir.Module, look protocol.Look, willBeEdited bool) *Observer {
	return &Observer{module: m, look: look, namesAll: willBeEdited, names: ir.NewNames(m)}
}

// StepName names a pass's nth run.
func StepName(pass string, n int) string { return pass + "#" + strconv.Itoa(n) }

// Matches reports whether one of some names stands for a step.
func Matches(step string, names ...string) bool {
	pass, _, _ := strings.Cut(step, "#")
	return slices.ContainsFunc(names, func(name string) bool { return name == step || name == pass || name == protocol.AllSteps })
}

func (w *Observer) shows(d definition) bool {
	if len(w.look.Symbols) > 0 {
		return slices.Contains(w.look.Symbols, d.symbol)
	}
	return len(w.look.Steps) > 0 && (w.look.Library || !d.library)
}

// Begin is called before each step.
func (w *Observer) Begin(step string) {
	if w.before = nil; Matches(step, w.look.Steps...) {
		w.before = w.states()
	}
}

// End is called after each step. It returns what changed, and a snapshot if one was requested.
func (w *Observer) End(step string) ([]protocol.Change, *protocol.Snapshot) {
	earlier := w.definitions
	changes := w.update()
	if w.before == nil {
		return changes, nil
	}
	snapshot := &protocol.Snapshot{Step: step, Header: w.module.Header()}
	after := w.states()
	for _, d := range slices.Concat(w.definitions, earlier) {
		was, existed := w.before[d.symbol]
		if is, exists := after[d.symbol]; existed || exists {
			snapshot.Definitions = append(snapshot.Definitions, compare(d.symbol, was, is))
			delete(w.before, d.symbol)
			delete(after, d.symbol)
		}
	}
	return changes, snapshot
}

// update looks at the module afresh.
func (w *Observer) update() (changes []protocol.Change) {
	earlier, gone := w.definitions, map[string]definition{}
	for _, d := range earlier {
		gone[d.symbol] = d
	}
	insts := w.names.UpdateSymbols()
	hasher := w.names.NewHasher()
	w.definitions = nil
	for _, inst := range insts {
		d := definition{inst, w.names.Symbol(inst), inLibrary(inst), body(inst).Size(), hasher.Fingerprint(inst)}
		w.definitions = append(w.definitions, d)
		if w.namesAll || w.shows(d) {
			w.names.UpdateLocals(inst)
		}
		was, existed := gone[d.symbol]
		if delete(gone, d.symbol); !existed {
			was.size = -1
		}
		if was.fingerprint != d.fingerprint {
			changes = append(changes, protocol.Change{Symbol: d.symbol, Library: d.library, Before: was.size, After: d.size})
		}
	}
	for _, d := range earlier {
		if _, isGone := gone[d.symbol]; isGone {
			changes = append(changes, protocol.Change{Symbol: d.symbol, Library: d.library, Before: d.size, After: -1})
		}
	}
	return changes
}

// body returns what a generic declares, and any other definition as it is.
func body(definition *ir.Inst) *ir.Inst {
	if definition.Op == ir.Generic {
		return definition.Last()
	}
	return definition
}

func inLibrary(definition *ir.Inst) bool {
	return definition.Pos.InLibrary() || body(definition).Pos.InLibrary() || body(definition).Has(ir.Library)
}

func (w *Observer) states() map[string]definitionState {
	var shown []*ir.Inst
	for _, d := range w.definitions {
		if w.shows(d) {
			shown = append(shown, d.inst)
		}
	}
	states := map[string]definitionState{}
	for n, text := range w.names.Print(shown) {
		p := definitionState{lines: slices.Collect(strings.Lines(text.String())), origins: text.Positions()}
		if f := body(shown[n]); w.look.Graphs && f.Op == ir.Func {
			p.blocks = w.graph(f)
		}
		states[w.names.Symbol(shown[n])] = p
	}
	return states
}

func compare(symbol string, before, after definitionState) protocol.SymbolDiff {
	var text source.Listing
	changed := false
	for _, pair := range align(before.lines, after.lines) {
		side, line, sign := after, pair.after, " "
		switch {
		case pair.after < 0:
			side, line, sign, changed = before, pair.before, "-", true
		case pair.before < 0:
			sign, changed = "+", true
		}
		text.From(side.origins[line])
		text.WriteString(sign + side.lines[line])
	}
	return protocol.SymbolDiff{Symbol: symbol, Changed: changed, Diff: text.String(), Origins: text.Origins(), Before: before.blocks, After: after.blocks}
}
