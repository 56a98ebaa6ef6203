package check

import (
	"maps"
	"slices"
)

// AttributeNames are those that __attribute__ accepts.
var AttributeNames = slices.Sorted(maps.Keys(knownAttributes))
