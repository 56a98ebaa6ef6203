// This file declares the components. Each is drawn by the .vugu file of its name.
//
// vugu matches elements by position, so a template hides an element rather than leaving it out
// wherever a view, or something that can hold the focus, comes after it.

package ui

import "github.com/lanewise/lanewise/protocol"

// Root is the whole page.
type Root struct{ App *App }

// Toolbar is the row of commands at the top.
type Toolbar struct{ App *App }

// Programs is the menu of examples and drafts.
type Programs struct{ App *App }

// Source is the file tabs, the editor and the list of problems.
type Source struct{ App *App }

// Diagnostics is a list of the compiler's errors, warnings and notes.
type Diagnostics struct {
	App       *App
	ID, Label string
	List      []protocol.Diagnostic
}

// Stage is the image and its controls.
type Stage struct{ App *App }

// Targets is the bar above the code for a GPU.
type Targets struct{ App *App }

// Results is the tabs for printed output and listings.
type Results struct{ App *App }
