// This file chooses between the CPU and WebGPU for a Slang program, and says why it fell back.

package ui

import (
	"cmp"

	"github.com/lanewise/lanewise/protocol"
)

const deviceKey = "lanewise.device"

type device struct {
	// present is set if the browser has WebGPU.
	present bool
	// prefersCPU is the visitor's choice, which is kept between visits.
	prefersCPU bool
	// declined is why WebGPU gave a program up. If isPermanent is set, it is not tried again until the
	// visitor says so, and otherwise until the next edit.
	declined    string
	isPermanent bool
}

// getUnsupportedReason returns why no program can be tried on WebGPU just now.
func (d device) getUnsupportedReason() string {
	return choose(d.present, d.declined, "this browser has no WebGPU")
}

func (a *App) getRequestedDevice() protocol.Device {
	if !a.isSlang() {
		return ""
	}
	return choose(a.device.prefersCPU || a.device.getUnsupportedReason() != "", protocol.OnCPU, protocol.OnWebGPU)
}

func (a *App) chooseDevice(prefersCPU bool) {
	a.device = device{present: a.device.present, prefersCPU: prefersCPU}
	a.page.Set(deviceKey, string(choose(prefersCPU, protocol.OnCPU, protocol.OnWebGPU)))
	a.runAgain()
	if !prefersCPU && !a.device.present {
		a.notice = notice{text: "This browser has no WebGPU, so programs run on the CPU."}
	}
}

// fallBack handles the event that WebGPU cannot go on with the program that was running.
func (a *App) fallBack(reason string, isPermanent bool) {
	a.device.declined, a.device.isPermanent = reason, isPermanent
	a.run.state = stopped
	a.build.runNext = true
	a.compile()
}

// isOnGPU is what the switch shows: where the program runs or, with none, where it would.
func (a *App) isOnGPU() bool {
	return a.getRequestedDevice() == protocol.OnWebGPU && (a.run.state == notStarted || a.run.onGPU)
}

// isFallbackShown keeps a note that is true of every program out of all tabs but the first.
func (a *App) isFallbackShown() bool {
	return a.getFallbackReason().Message != "" && !a.isOutputStale() && (a.device.present || a.panel == panels[0])
}

// getFallbackReason returns why the program runs on the CPU against the visitor's wish, if it does.
func (a *App) getFallbackReason() protocol.Diagnostic {
	if !a.isSlang() || a.device.prefersCPU || a.run.state == notStarted || a.run.onGPU && a.device.declined == "" {
		return protocol.Diagnostic{}
	}
	reason := a.run.noWebGPU
	if a.explored.Edit != nil {
		reason = protocol.Diagnostic{Message: "that is where the edited IR leads"}
	}
	reason.Message = cmp.Or(a.device.getUnsupportedReason(), reason.Message)
	return reason
}
