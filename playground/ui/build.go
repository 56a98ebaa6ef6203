// This file requests compiles, and runs what comes back.

package ui

import "github.com/lanewise/lanewise/protocol"

// compiled is a compiler's result without its large outputs, which stay on the TypeScript side.
type compiled struct {
	protocol.Result
	ModuleBytes  int     `json:"moduleBytes"`
	Milliseconds float64 `json:"milliseconds"`
}

// A build is the latest result, and what is expected of the next.
type build struct {
	compiled
	hasResult bool
	// hasSucceeded is set once any version of the open program has compiled.
	hasSucceeded bool
	// fileNames are the tabs that the program had when the result arrived.
	fileNames []string
	pending   bool
	// runNext is false when the pending compile only fills a listing.
	runNext bool
}

func (b build) failed() bool       { return b.hasResult && (!b.OK || b.Fault != "") }
func (b build) nothingToRun() bool { return b.hasResult && !b.failed() && b.Plan == nil }

// A runState is a state that web/runner/runner.ts reports, or one in which it has no program.
type runState string

const (
	notStarted runState = ""
	running    runState = "running"
	paused     runState = "paused"
	finished   runState = "finished"
	stopped    runState = "stopped"
	failed     runState = "failed"
)

// A run is the latest program that compiled and had something to run.
type run struct {
	state    runState
	failure  string
	hasImage bool
	onGPU    bool
	// noWebGPU is what the compiler had against running it there.
	noWebGPU protocol.Diagnostic
}

func (r run) isAlive() bool { return r.state == running || r.state == paused }

func (a *App) compileAndRun() {
	if !a.device.isPermanent {
		a.device.declined = ""
	}
	a.build.runNext = true
	a.compile()
}

// newRequest returns the request for the module of the program as it stands.
func (a *App) newRequest() protocol.Request {
	sources := a.draft.Sources()
	request := a.flags.Request
	request.Files, request.Main, request.Link = map[string]string{}, sources[0], sources[1:]
	request.Emit, request.Lanes, request.Run = []protocol.Kind{protocol.Wasm}, a.getLanes(), true
	for _, file := range a.draft.Files {
		request.Files[file.Name] = file.Text
	}
	return request
}

func (a *App) downloadBindings() {
	request := a.newRequest()
	request.Emit = append(request.Emit, protocol.WAT, protocol.JS, protocol.DTS, protocol.Go,
		choose(a.isSlang(), protocol.Reflect, protocol.Header))
	a.page.downloadBindings(a.getFileStem(), request)
}

func (a *App) compile() {
	a.build.pending = true
	if !a.isPanelAvailable(a.panel) {
		a.panel = panels[0]
	}
	if !a.prepareFlags() {
		return
	}
	request := a.newRequest()
	if len(a.draft.Files) > 1 {
		request.Emit = append(request.Emit, protocol.Dependencies)
	}
	if a.panel.listing != "" {
		request.Emit, request.Origins = append(request.Emit, a.panel.listing), true
	}
	request.RunOn = a.getRequestedDevice()
	a.addPipelineChanges(&request)
	a.page.compile(request)
}

func (a *App) finishBuild(result compiled) {
	shouldRun := a.build.runNext
	a.build = build{compiled: result, hasResult: true, hasSucceeded: a.build.hasSucceeded || result.EntryPoints != nil || result.OK}
	a.build.fileNames = a.draft.ListNames()
	a.page.mark(result.Diagnostics)
	a.updateEntryPoints(result)
	a.showExplorer()
	switch {
	case shouldRun && !a.build.failed() && result.Plan != nil && a.mayRun(result.Plan):
		a.run = run{state: running, hasImage: hasImage(result.Plan), onGPU: result.Plan.WebGPU != nil}
		if reason := result.Plan.NoWebGPU; reason != nil {
			a.run.noWebGPU = *reason
		}
		a.page.run(*result.Plan)
	case a.build.nothingToRun():
		a.stop()
		a.page.clearOutput()
	}
	a.showTarget()
	a.showDiff()
	if a.run.state == notStarted {
		a.run.hasImage = false
	}
}

func hasImage(plan *protocol.RunPlan) bool {
	return plan.Image != "" || plan.Compute != nil && plan.Compute.Picture != nil
}

func (a *App) runAgain() {
	if a.edited {
		a.save()
	}
	a.compileAndRun()
}

func (a *App) stop() {
	a.commitEdits()
	a.build.runNext = false
	if a.run.state != notStarted {
		a.run.state = stopped
		a.page.stop()
	}
}

// stopAll also ends what the other tabs are running.
func (a *App) stopAll() {
	a.stop()
	a.page.send("stopTabs")
}

// pressStop moves the focus to Run, since Stop becomes disabled.
func (a *App) pressStop() {
	a.stopAll()
	a.page.focus("#run")
}

func (a *App) isAnimating() bool {
	return a.playing && a.run.isAlive()
}

func (a *App) togglePlaying() {
	a.setPlaying(!a.isAnimating())
	if !a.run.isAlive() {
		a.runAgain()
	}
}

// redrawIfEnded runs a program that has been stopped or has failed again, for one frame.
func (a *App) redrawIfEnded() {
	if a.run.hasImage && !a.run.isAlive() && !a.build.pending {
		a.setPlaying(false)
		a.runAgain()
	}
}

func (a *App) rewind() {
	a.page.rewind()
	a.redrawIfEnded()
}

func (a *App) setPlaying(playing bool) {
	a.playing = playing
	a.page.setPlaying(playing)
}
