// This file lists the panels under the image. Each has a tab, except that those which show compiler
// output share the Code tab. To add one, add a row here and a view of the same name in web/page/views.ts.

package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"github.com/lanewise/lanewise/protocol"
)

type panel struct {
	view  string
	title string
	// listing is the compiler output that the panel shows. It is requested only while it is open.
	listing protocol.Kind
	// target is an output for a GPU, which is compiled apart from the program that runs.
	target protocol.Kind
	// wide panels start with the image folded away.
	wide bool
	// slangOnly panels are hidden for other languages.
	slangOnly bool
}

var panels = []panel{
	{view: "output", title: "Output"},
	{view: "passes", title: "Passes", wide: true},
	{view: "types", title: "Types", wide: true},
	{view: "debug", title: "Debug"},
	{view: "call", title: "Call", wide: true},
	{view: "benchmark", title: "Benchmark", wide: true},
	{view: "compare", title: "Compare", wide: true, slangOnly: true},
	{view: "diff", title: "Diff", wide: true},
	{view: "ir", title: "IR", listing: protocol.IR},
	{view: "wat", title: "WAT", listing: protocol.WAT},
	{view: "wgsl", title: "WGSL", target: protocol.WGSL, slangOnly: true},
	{view: "spirv", title: "SPIR-V", target: protocol.SPIRV, slangOnly: true},
	{view: "glsl", title: "GLSL", target: protocol.GLSL, slangOnly: true},
	{view: "hlsl", title: "HLSL", target: protocol.HLSL, slangOnly: true},
	{view: "metal", title: "Metal", target: protocol.Metal, slangOnly: true},
	{view: "cuda", title: "CUDA", target: protocol.CUDA, slangOnly: true},
	{view: "reflect", title: "Reflection", target: protocol.Reflect, slangOnly: true},
}

func (p panel) isCode() bool { return p.listing != "" || p.target != "" }

func (p panel) getTabID() string { return "tab-" + choose(p.isCode(), "code", p.view) }

// listCodePanels returns the choices of the Code tab's picker.
func (a *App) listCodePanels() []panel {
	return slices.DeleteFunc(slices.Clone(panels), func(p panel) bool { return !p.isCode() || !a.isPanelAvailable(p) })
}

// listTabs returns the panel that each tab opens, available or not. The Code tab is the last.
func (a *App) listTabs() []panel {
	code := a.codePanel
	if !code.isCode() || !a.isPanelAvailable(code) {
		code = findPanel(choose(a.isSlang(), "wgsl", "wat"))
	}
	return append(slices.DeleteFunc(slices.Clone(panels), panel.isCode), code)
}

func findPanel(view string) panel {
	return panels[slices.IndexFunc(panels, func(p panel) bool { return p.view == view })]
}

func (a *App) isPanelAvailable(p panel) bool { return !p.slangOnly || a.isSlang() }

// isPanelWaiting reports that the open panel cannot follow the program, because that has errors.
// A target needs only the front end to succeed, which then reports the entry points.
func (a *App) isPanelWaiting() bool {
	if a.panel.view == "diff" && a.flags.Text == a.getFlagsText() {
		return false // it shows the errors of each side
	}
	return a.build.failed() && (a.panel.target == "" || a.build.EntryPoints == nil)
}

func (a *App) isPanelStale() bool { return a.isPanelWaiting() && a.build.hasSucceeded }

// isWide reports whether the open panel has the whole right side.
func (a *App) isWide() bool { return a.panel.wide != slices.Contains(a.toggledPanels, a.panel.view) }

func (a *App) getPanesClass() string {
	if !a.run.hasImage {
		return "panes no-picture"
	}
	return choose(a.isWide(), "panes no-picture picture-folded", "panes")
}

func (a *App) toggleWide() {
	if at := slices.Index(a.toggledPanels, a.panel.view); at >= 0 {
		a.toggledPanels = slices.Delete(a.toggledPanels, at, at+1)
	} else {
		a.toggledPanels = append(a.toggledPanels, a.panel.view)
	}
}

func (a *App) selectPanel(p panel) {
	a.panel, a.translation.result = p, protocol.Result{}
	if p.isCode() {
		a.codePanel = p
	}
}

func (a *App) showPanel(p panel) {
	if p == a.panel {
		return
	}
	a.selectPanel(p)
	if p.listing != "" {
		a.compile()
	}
	a.showExplorer()
	a.showTarget()
	a.showDiff()
}

// handleTabKey moves between the tabs with the keys that the ARIA tabs pattern gives them.
func (a *App) handleTabKey(event vugu.DOMEvent) {
	offered := slices.DeleteFunc(a.listTabs(), func(p panel) bool { return !a.isPanelAvailable(p) })
	at, last := slices.Index(offered, a.panel), len(offered)-1
	moves := map[string]int{"ArrowLeft": at + last, "ArrowRight": at + 1, "Home": 0, "End": last}
	if next, isMove := moves[event.PropString("key")]; isMove {
		event.PreventDefault()
		a.showPanel(offered[next%len(offered)])
		a.page.focus("#" + a.panel.getTabID())
	}
}
