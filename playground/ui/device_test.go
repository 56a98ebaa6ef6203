package ui

import (
	"encoding/json"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func TestFallingBackLastsAsLongAsItsReason(t *testing.T) {
	onCPU := protocol.Result{OK: true, Plan: &protocol.RunPlan{Compute: &protocol.ComputePlan{}}}
	onGPU := protocol.Result{OK: true, Plan: &protocol.RunPlan{Compute: &protocol.ComputePlan{}, WebGPU: &protocol.WebGPUPlan{}}}
	app, page := startApp(Visit{WebGPU: true})
	expect := func(when string, device protocol.Device, note string) {
		t.Helper()
		requested := page.lastRequest(t).RunOn
		finishCompile(app, choose(requested == protocol.OnWebGPU, onGPU, onCPU))
		if requested != device || app.getFallbackReason().Message != note || app.isOnGPU() != (device == protocol.OnWebGPU) {
			t.Errorf("%s: it requested %q, with the note %q", when, requested, app.getFallbackReason().Message)
		}
	}
	app.openNew(languages[1])
	expect("at first", protocol.OnWebGPU, "")
	app.Handle(Event{Kind: "declined", Message: "too large"})
	expect("once rejected", protocol.OnCPU, "too large")
	app.runAgain()
	expect("at the next run", protocol.OnWebGPU, "")
	app.Handle(Event{Kind: "declined", Message: "lost", IsPermanent: true})
	app.runAgain()
	expect("after a loss", protocol.OnCPU, "lost")
	app.chooseDevice(false)
	expect("when requested", protocol.OnWebGPU, "")
	app.chooseDevice(true)
	expect("by choice", protocol.OnCPU, "")
}

func TestGLSLIsRequestedForOneEntryPoint(t *testing.T) {
	app, page := startApp(Visit{})
	app.openNew(languages[1])
	finishCompile(app, protocol.Result{OK: true, EntryPoints: []protocol.EntryPoint{{Name: "v", Stage: "vertex"}, {Name: "f", Stage: "fragment"}}})
	app.goToPanel("glsl")
	for n, expected := range []struct {
		kind  protocol.Kind
		entry string
	}{{protocol.WGSL, ""}, {protocol.GLSL, "v"}} {
		var kind protocol.Kind
		var request protocol.Request
		if err := json.Unmarshal([]byte(page["translate"][n]), &[]any{&kind, &request}); err != nil {
			t.Fatal(err)
		}
		if kind != expected.kind || request.Entry != expected.entry || !request.NoPlan {
			t.Errorf("translation %d is to %s, of %q", n, kind, request.Entry)
		}
	}
}

func TestOnlyShadersThatDoNotRunOpenTheirCode(t *testing.T) {
	for _, test := range []struct {
		stage    string
		plan     *protocol.RunPlan
		expected string
	}{{"vertex", nil, "wgsl"}, {"mesh", nil, "spirv"}, {"vertex", runnable.Plan, "output"}} {
		app, _ := startApp(Visit{})
		app.openNew(languages[1])
		finishCompile(app, protocol.Result{OK: true, Plan: test.plan, EntryPoints: []protocol.EntryPoint{{Name: "main", Stage: test.stage}}})
		if app.panel.view != test.expected {
			t.Errorf("a %s shader with the plan %v opened %q, expected %q", test.stage, test.plan, app.panel.view, test.expected)
		}
	}
}
