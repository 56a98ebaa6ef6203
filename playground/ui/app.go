// Package ui is the playground's state and its vugu components. It is not promised API.
//
// An [App] contains the state, and the .vugu templates draw it. The editor, the canvas and the workers
// are TypeScript (playground/web), reached through a [Page].
package ui

//go:generate go tool vugugen -skip-go-mod -skip-main
//go:generate gofmt -w .

import (
	"encoding/json"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/playground/examples"
	"github.com/lanewise/lanewise/protocol"
)

// An App is everything the playground knows.
type App struct {
	page     browser
	examples []examples.Example
	library  *drafts.Library

	// draft is the open program. An example has no ID until it is changed.
	draft drafts.Draft
	// example names the example that draft is, until it is changed.
	example string
	// edited is set while there is typing that has been neither saved nor compiled.
	edited bool
	// listed and listedTrash are the library as it was when the menu last opened.
	listed      []listedDraft
	listedTrash []drafts.Draft
	// sizeChoices are the standard image sizes, and the one that the program was opened with.
	sizeChoices []imageSize

	renamer renamer
	// isToolbarExpanded shows the commands that a narrow screen otherwise hides.
	isToolbarExpanded bool
	// panel is the open one, and codePanel the one that the Code tab showed last.
	panel, codePanel panel
	// diffSettings are the DiffSettings of web/diff/tab.ts. Only TypeScript reads them.
	diffSettings json.RawMessage
	notice       notice
	explored     exploration
	// editedProgramKey is the program whose IR explored.Edit was made from.
	editedProgramKey string
	// toggledPanels names the panels for which the visitor has folded the image away, or brought it back.
	toggledPanels []string

	// loaded is false at first, and while a build of the compiler is being downloaded.
	loaded  bool
	flags   parsedFlags
	build   build
	run     run
	playing bool
	consent consent

	device      device
	translation translation
}

// A notice is a passing message, with a button if action is set.
type notice struct {
	text        string
	actionLabel string
	action      func()
}

func newUndoNotice(text string, undo func()) notice { return notice{text, "Undo", undo} }

// A Visit says how the page was opened.
type Visit struct {
	// Example is the NAME in "?example=NAME".
	Example string `json:"example"`
	// Draft is the ID of the draft that this browser tab had open before a reload.
	Draft string `json:"draft"`
	// Link is set if the address brings a program.
	Link *Link `json:"link"`
	// WebGPU is set if the browser has an adapter for it.
	WebGPU bool `json:"webGPU"`
	// ReducedMotion is set for a visitor who has requested no animation.
	ReducedMotion bool `json:"reducedMotion"`
}

// NewApp opens the program that the visit requests, and starts compiling it.
func NewApp(page Page, visit Visit) *App {
	a := &App{page: browser{page}, examples: examples.All(), panel: panels[0]}
	a.library = drafts.NewLibrary(a.page)
	a.device = device{present: visit.WebGPU, prefersCPU: a.page.Get(deviceKey) == string(protocol.OnCPU)}
	a.run.hasImage = true
	a.setPlaying(!visit.ReducedMotion)
	a.openVisit(visit)
	return a
}

// An Event is a message from the TypeScript side. Its Kind says which other field is set.
type Event struct {
	Kind        string               `json:"kind"`
	Files       []drafts.File        `json:"files"`
	Compiled    compiled             `json:"compiled"`
	State       runState             `json:"state"`
	Message     string               `json:"message"`
	IsPermanent bool                 `json:"isPermanent"`
	Link        *Link                `json:"link"`
	Explored    exploration          `json:"explored"`
	Controls    map[string][]float64 `json:"controls"`
	Flags       parsedFlags          `json:"flags"`
	Archive     *archive             `json:"archive"`
	Diff        json.RawMessage      `json:"diff"`
}

// Handle applies an event, and reports whether the page must be drawn again.
func (a *App) Handle(event Event) bool {
	switch event.Kind {
	case "edited":
		a.edit(event.Files[0])
		return false // a render for each keystroke would slow typing
	case "rewritten":
		a.rewriteFile(event.Files[0], event.Files[1])
	case "flagsEdited":
		a.editFlags(event.Message)
		return false
	case "flagsParsed":
		a.finishParsingFlags(event.Flags)
	case "typingPaused":
		a.commitEdits()
	case "hidden":
		a.commitEdits()
		a.storeThumbnail()
	case "loading", "loaded":
		a.loaded = event.Kind == "loaded"
	case "compiled":
		a.finishBuild(event.Compiled)
	case "ran":
		if event.State == a.run.state && event.Message == a.run.failure {
			return false // a needless render would hold up the program's first output
		}
		a.run.state, a.run.failure = event.State, event.Message
	case "declined":
		a.fallBack(event.Message, event.IsPermanent)
	case "translated":
		a.translation.result, a.translation.pending = event.Compiled.Result, false
	case "opened":
		if event.Archive != nil {
			a.openArchive(*event.Archive, event.Files)
		} else {
			a.openFiles(event.Files)
		}
	case "panelRequested":
		a.goToPanel(event.Message)
	case "diffChanged":
		a.diffSettings = event.Diff
		return false
	case "linked":
		a.openLink(event.Link)
	case "explored":
		a.explore(event.Explored)
	case "controlsChanged":
		a.setControls(event.Controls)
	case "pointed":
		if a.draft.File(event.Message) != nil {
			a.showFile(event.Message)
		}
	case "notice":
		a.notice = notice{text: event.Message}
	case "run":
		a.runAgain()
	case "stop":
		a.stopAll()
	case "pause":
		a.pauseAnimation()
	}
	return true
}

// State is the value of the data-state attribute on <html>.
func (a *App) State() string {
	switch {
	case !a.loaded:
		return "loading"
	case a.edited || a.build.pending || a.translation.pending:
		return "compiling"
	case a.build.failed() || a.run.state == failed:
		return "error"
	case a.run.state == running:
		return "running"
	}
	return "done"
}

func (a *App) runNoticeAction() {
	action := a.notice.action
	a.closeNotice()
	action()
}

// closeNotice is for the notice's own buttons, which have the focus and are about to be hidden.
func (a *App) closeNotice() {
	a.dismissNotice()
	a.page.focusWithoutScrolling(activeFileTabSelector)
}

func (a *App) dismissNotice() {
	a.notice = notice{}
}
