// This file sets the open program's options: its lanes, its image's size and its controls' values.

package ui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/vugu/vugu"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/protocol"
)

const (
	// defaultsKey stores the options that examples and new programs start with.
	defaultsKey = "lanewise.defaults"
	// globalOptionsKey stores the options of every draft that was saved without its own. It is only read.
	globalOptionsKey = "lanewise.settings"
	// defaultWidth is about what one core can redraw sixty times a second.
	defaultWidth = 640
	maxImageSide = 4096
)

type imageSize struct{ width, height int }

func (s imageSize) String() string { return fmt.Sprintf("%d × %d", s.width, s.height) }

var (
	laneChoices   = []int{1, 4, 8, 16}
	standardSizes = []imageSize{{160, 100}, {320, 200}, {640, 400}, {960, 600}, {1280, 800}}
)

func parseOptions(encoded string) (options drafts.Options) {
	_ = json.Unmarshal([]byte(encoded), &options) // a field of the wrong type stays zero
	return normalizeOptions(options)
}

// normalizeOptions replaces each missing or invalid option with its default.
func normalizeOptions(options drafts.Options) drafts.Options {
	isValidSide := func(pixels int) bool { return pixels >= 1 && pixels <= maxImageSide }
	if !slices.Contains(laneChoices, options.Lanes) {
		options.Lanes = protocol.DefaultLanes
	}
	if !isValidSide(options.Width) {
		options.Width, options.Height = defaultWidth, 0
	}
	if !isValidSide(options.Height) {
		options.Height = (options.Width*10 + 15) / 16
	}
	return options
}

// applyOptions gives the draft that is being opened valid options, and passes them to the runner.
func (a *App) applyOptions() {
	flags := a.draft.Options.Flags
	switch options := &a.draft.Options; {
	case options.Lanes != 0:
		*options = normalizeOptions(*options)
	case a.draft.ID != "":
		*options = parseOptions(a.page.Get(globalOptionsKey))
	default:
		*options = parseOptions(cmp.Or(a.page.Get(defaultsKey), a.page.Get(globalOptionsKey)))
	}
	a.draft.Options.Flags, a.sizeChoices = flags, standardSizes
	if size := a.getImageSize(); !slices.Contains(standardSizes, size) {
		a.sizeChoices = append(slices.Clone(standardSizes), size)
	}
	a.page.resize(a.draft.Options.Width, a.draft.Options.Height)
	a.flags = parsedFlags{}
	a.page.send("showFlags", a.draft.Options.Flags)
	a.page.restoreControls(a.draft.Options.Controls)
}

// storeOptions saves the options with the draft. Options alone make no draft of an example or a link.
func (a *App) storeOptions() {
	if a.draft.ID != "" {
		a.storeDraft()
	} else if !a.draft.FromLink {
		defaults := a.draft.Options
		defaults.Controls, defaults.Flags = nil, ""
		encoded, _ := json.Marshal(defaults) // integers always encode
		a.page.Set(defaultsKey, string(encoded))
	}
}

func (a *App) getImageSize() imageSize {
	return imageSize{a.draft.Options.Width, a.draft.Options.Height}
}

func (a *App) getLanes() int { return cmp.Or(a.flags.Request.Lanes, a.draft.Options.Lanes) }

func (a *App) setLanes(lanes int) {
	a.draft.Options.Lanes = lanes
	a.storeOptions()
	a.runAgain()
}

func (a *App) setImageSize(size imageSize) {
	a.draft.Options.Width, a.draft.Options.Height = size.width, size.height
	a.storeOptions()
	a.page.resize(size.width, size.height)
	a.redrawIfEnded()
	a.showComparison()
}

func (a *App) setControls(values map[string][]float64) {
	a.draft.Options.Controls = values
	a.storeOptions()
	a.showComparison()
}

// getSelectedIndex returns the index of the option that a <select>'s change event is for.
func getSelectedIndex(event vugu.DOMEvent) int {
	return event.JSEventTarget().Get("selectedIndex").Int()
}
