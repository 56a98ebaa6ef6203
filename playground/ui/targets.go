// This file drives the views of a Slang program's target code and reflection, and the Compare tab.

package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"github.com/lanewise/lanewise/protocol"
)

// A translation is what the target tabs show.
type translation struct {
	// entries are those of the latest build that found any, and entry is the visitor's choice.
	entries []protocol.EntryPoint
	entry   string
	// hasPlan is set if the latest successful build had something to run.
	hasPlan bool
	// bindings is the target that reflection describes, or empty for Vulkan.
	bindings protocol.Kind
	pending  bool
	result   protocol.Result
}

var bindingChoices = []target{
	{"", "Vulkan bindings"}, {protocol.WGSL, "WGSL bindings"}, {protocol.HLSL, "HLSL registers"},
	{protocol.Metal, "Metal indices"}, {protocol.CUDA, "CUDA offsets"},
}

// updateEntryPoints opens the Code tab when a program comes to have only shaders that do not run.
func (a *App) updateEntryPoints(result compiled) {
	if result.EntryPoints == nil && !result.OK {
		return
	}
	wasGraphics := a.hasOnlyGraphics()
	a.translation.entries = result.EntryPoints
	if result.OK {
		a.translation.hasPlan = result.Plan != nil
	}
	if a.hasOnlyGraphics() && !wasGraphics && a.panel == panels[0] {
		needsSPIRV := slices.ContainsFunc(result.EntryPoints, func(e protocol.EntryPoint) bool { return e.Stage != "vertex" && e.Stage != "fragment" })
		a.selectPanel(findPanel(choose(needsSPIRV, "spirv", "wgsl")))
	}
}

func (a *App) hasOnlyGraphics() bool {
	t := a.translation
	return len(t.entries) > 0 && !t.hasPlan && !slices.ContainsFunc(t.entries, func(e protocol.EntryPoint) bool { return e.Stage == "compute" })
}

// getShownEntry is empty for all of them, which a GLSL file cannot hold.
func (a *App) getShownEntry() string {
	t := a.translation
	switch {
	case slices.ContainsFunc(t.entries, func(e protocol.EntryPoint) bool { return e.Name == t.entry }):
		return t.entry
	case len(t.entries) > 0 && !a.offersAllEntries():
		return t.entries[0].Name
	}
	return ""
}

func (a *App) offersAllEntries() bool {
	return a.panel.target != protocol.GLSL && len(a.translation.entries) != 1
}

func (a *App) chooseEntry(event vugu.DOMEvent) {
	a.translation.entry = event.PropString("target", "value")
	a.showTarget()
}

func (a *App) chooseBindings(event vugu.DOMEvent) {
	a.translation.bindings = protocol.Kind(event.PropString("target", "value"))
	a.showTarget()
}

// canTranslate is true also of a program that only the CPU rejects, which has entry points.
func (a *App) canTranslate() bool {
	return a.isRequestReady() && (!a.build.failed() || a.build.EntryPoints != nil)
}

// showComparison runs the Compare tab again, if it is open.
func (a *App) showComparison() {
	if a.panel.view == "compare" && a.canTranslate() {
		a.page.send("compare", a.newRequest(), choose(a.device.present, "", "This browser has no WebGPU, so there is nothing to compare the CPU with."))
	}
}

// showTarget brings the open tab up to date, if it is one of these.
func (a *App) showTarget() {
	a.showComparison()
	if a.panel.target == "" || !a.canTranslate() {
		return
	}
	request := a.newRequest()
	request.Emit, request.Origins, request.NoPlan = []protocol.Kind{a.panel.target}, true, true
	request.Skip, request.Edit = a.explored.Skip, a.explored.Edit
	if len(a.translation.entries) > 1 {
		request.Entry = a.getShownEntry()
	}
	if a.panel.target == protocol.Reflect && a.translation.bindings != "" {
		request.Emit = append(request.Emit, a.translation.bindings)
	}
	a.translation.pending = true
	a.page.send("translate", a.panel.target, request)
}

// isTranslationCurrent reports that the open tab is a target's, and has the result for the present text.
func (a *App) isTranslationCurrent() bool {
	return a.panel.target != "" && !a.translation.pending && a.canTranslate()
}

// getTargetDiagnostics returns the errors, warnings and notes of compiling for the open tab's target.
func (a *App) getTargetDiagnostics() []protocol.Diagnostic {
	if !a.isTranslationCurrent() {
		return nil
	}
	if fault := a.translation.result.Fault; fault != "" {
		return []protocol.Diagnostic{{Severity: protocol.Error, Message: "The compiler failed, which is a bug in Lanewise: " + fault}}
	}
	return a.translation.result.Diagnostics
}

func (a *App) hasTargetFailed() bool {
	return a.isTranslationCurrent() && !a.translation.result.OK
}

func (a *App) getTargetFileName() string {
	switch a.panel.target {
	case protocol.SPIRV:
		return a.getFileStem() + ".spv"
	case protocol.CUDA:
		return a.getFileStem() + ".cu"
	case protocol.Reflect:
		return a.getFileStem() + ".json"
	}
	return a.getFileStem() + "." + a.panel.view
}
