// This file finds the name that a misspelled one was meant to be.

package source

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// DidYouMean returns the end of a message that offers the name most like a misspelled one, if
// any is close.
func (d *Diagnostics) DidYouMean(wrong string, names iter.Seq[string]) string {
	if d.Unread || d.ErrorCount() > MaxDiagnostics || len(wrong) > 64 {
		return ""
	}
	best, limit := "", min(3, len(wrong)/3)
	for name := range names {
		if max(len(name)-len(wrong), len(wrong)-len(name)) > limit {
			continue
		}
		distance := editDistance(strings.ToLower(wrong), strings.ToLower(name))
		if distance < limit || distance == limit && (best == "" || name < best) {
			best, limit = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// editDistance counts the insertions, deletions, replacements and swaps that turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	var above, twoAbove []int
	for i := 1; i <= len(a); i++ {
		twoAbove, above = above, slices.Clone(row)
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = 1 + min(above[j], row[j-1], above[j-1])
			if a[i-1] == b[j-1] {
				row[j] = above[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
