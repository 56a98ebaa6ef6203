// This file makes shares of programs, and opens the programs that links bring.

package ui

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/protocol"
)

// A sharedProgram is the SharedProgram of web/links/program.ts, which adds and checks the version.
// Options and View come from strangers, so they are decoded apart: a bad one costs only itself.
type sharedProgram struct {
	Files   map[string]string `json:"files"`
	Main    string            `json:"main"`
	Options json.RawMessage   `json:"options"`
	View    json.RawMessage   `json:"view"`
}

type sharedView struct {
	File     string          `json:"file"`
	Panel    string          `json:"panel"`
	Entry    string          `json:"entry,omitempty"`
	Tabs     []string        `json:"tabs"`
	Explored exploration     `json:"explored,omitzero"`
	Name     string          `json:"name,omitempty"`
	Diff     json.RawMessage `json:"diff,omitempty"`
}

// A Link is what web/page/links.ts found in the page's address.
type Link struct {
	Program sharedProgram `json:"program"`
	// Target is the output that a link of Slang's own playground requests.
	Target string `json:"target"`
	// Failure says why there is no Program.
	Failure string `json:"failure"`
	// CanRetry is set if the program comes from a server, which may respond differently next time.
	CanRetry bool `json:"canRetry"`
}

func (a *App) share() {
	a.commitEdits()
	program := sharedProgram{Files: a.newRequest().Files, Main: a.draft.Main()}
	view := sharedView{File: a.draft.Active, Panel: a.panel.view, Entry: a.translation.entry, Tabs: a.draft.ListNames(),
		Explored: a.explored, Name: a.draft.Name, Diff: a.diffSettings}
	// Plain data always encodes.
	program.Options, _ = json.Marshal(a.draft.Options)
	program.View, _ = json.Marshal(view)
	if err := drafts.CheckShared(program.Files, program.Main); err != nil {
		a.page.send("rejectShare", fmt.Sprintf("This program cannot be shared: %v.", err))
		return
	}
	a.page.send("share", program)
}

// describeFailure returns a sentence if the link cannot be opened.
func (l *Link) describeFailure() string {
	if l.Failure != "" {
		return "The link could not be opened. " + l.Failure
	}
	if err := drafts.CheckShared(l.Program.Files, l.Program.Main); err != nil {
		return fmt.Sprintf("The link could not be opened: %v.", err)
	}
	return ""
}

// openVisit opens the visit's link, or else what the page would open without one.
func (a *App) openVisit(visit Visit) {
	if visit.Link == nil || visit.Link.describeFailure() != "" {
		a.openFirst(visit)
	}
	if visit.Link != nil {
		a.openLink(visit.Link)
	}
}

// openLink opens a program that is stored, like an example, only once it is changed.
func (a *App) openLink(link *Link) {
	if failure := link.describeFailure(); failure != "" {
		a.page.send("keepLink") // so that a reload retries it
		a.notice = notice{text: failure}
		if link.CanRetry {
			a.notice = notice{failure, "Retry", func() { a.page.send("retryLink") }}
		}
		return
	}
	var view sharedView
	_ = json.Unmarshal(link.Program.View, &view) // what does not fit stays empty
	if link.Target != "" {
		view.Panel = strings.ToLower(link.Target)
	}
	at := slices.IndexFunc(panels, func(p panel) bool { return p.view == view.Panel })
	a.selectPanel(panels[max(at, 0)])
	options := parseOptions(string(link.Program.Options))
	a.openExplored(drafts.Draft{Name: truncate(view.Name, maxProgramNameLength), Project: link.Program.project(view), Options: options, FromLink: true}, "", view.Explored)
	a.translation.entry, a.diffSettings = view.Entry, view.Diff
	a.page.send("keepLink")
	if link.Target != "" && at < 0 {
		a.notice = notice{text: fmt.Sprintf("The link asks for %s, a target that this playground does not support.", truncate(link.Target, 40))}
	}
}

func (p sharedProgram) project(view sharedView) drafts.Project {
	var project drafts.Project
	for _, name := range slices.Concat(view.Tabs, []string{p.Main}, slices.Sorted(maps.Keys(p.Files))) {
		if text, found := p.Files[name]; found {
			project.Put(drafts.File{Name: name, Text: text})
		}
	}
	project.Active = choose(project.File(view.File) != nil, view.File, p.Main)
	return project
}

// A consent contains the other origins that the open program may load from, if a link brought it.
type consent struct {
	granted []string
	// pending keeps the latest build from running.
	pending []string
}

// mayRun reports whether a plan can start at once. If not, the visitor is prompted.
func (a *App) mayRun(plan *protocol.RunPlan) bool {
	a.consent.pending = nil
	if !a.draft.FromLink || plan.Compute == nil {
		return true
	}
	for _, origin := range query[[]string](a.page, "listOtherOrigins", plan.Compute.Regions) {
		if !slices.Contains(a.consent.granted, origin) {
			a.consent.pending = append(a.consent.pending, origin)
		}
	}
	if a.consent.pending != nil {
		a.stop()
	}
	return a.consent.pending == nil
}

func (a *App) needsConsent() bool { return a.consent.pending != nil && !a.isOutputStale() }

// maxPromptOrigins is how many origins one question names. Consent is granted only to those that it names.
const maxPromptOrigins = 5

func (c consent) getPromptOrigins() []string {
	return c.pending[:min(len(c.pending), maxPromptOrigins)]
}

func (c consent) formatPromptOrigins() string {
	return truncate(strings.Join(c.getPromptOrigins(), ", "), 2000)
}

func (a *App) grantConsent() {
	a.consent = consent{granted: append(a.consent.granted, a.consent.getPromptOrigins()...)}
	a.runAgain()
}
