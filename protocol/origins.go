package protocol

// This file links the lines of a listing to the source.

// Origins says which source line each line of a listing came from.
type Origins struct {
	Files []string `json:"files,omitempty"`
	// Runs has three numbers for each range of the listing, in order: how many lines it has, an
	// index in Files, and the source line. That line is 0 if the range is not from the user's code.
	Runs []int `json:"runs,omitempty"`
}

// Of returns where a listing's line, counted from 1, came from.
func (o Origins) Of(line int) Place {
	for runs := o.Runs; len(runs) >= 3; runs = runs[3:] {
		if line -= runs[0]; line > 0 {
			continue
		}
		if runs[2] == 0 {
			break
		}
		return Place{File: o.Files[runs[1]], Line: runs[2]}
	}
	return Place{}
}
