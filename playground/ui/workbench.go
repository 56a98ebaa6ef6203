// This file leads to the Call and Benchmark tabs. They are TypeScript (web/call), so that only
// those who open them download them.

package ui

import "slices"

// goToPanel opens a tab from elsewhere on the page, and takes the focus along.
func (a *App) goToPanel(view string) {
	a.showPanel(findPanel(view))
	a.page.focus("#" + a.panel.getTabID())
}

func (a *App) benchmark() {
	a.commitEdits()
	a.goToPanel("benchmark")
	a.page.send("benchmark")
}

func (a *App) pauseAnimation() {
	if a.run.hasImage {
		a.setPlaying(false)
	}
}

// isNothingToRunShown is false in the tabs that can run an ISPC program with no main.
func (a *App) isNothingToRunShown() bool {
	return a.build.nothingToRun() && !a.isExploring() && a.panel.view != "diff" && a.panel.target == "" && (a.isSlang() || !slices.Contains([]string{"call", "benchmark", "debug"}, a.panel.view))
}
