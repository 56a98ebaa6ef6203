package explore

// This file has what the drawings of ISPC's types and of Slang's share.

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types/layout"
)

const (
	// maxSpans keeps the image of a huge type small.
	maxSpans = 200
	// maxOpenedElements is the length of the longest array whose elements are drawn one by one.
	maxOpenedElements = 4
)

// A drawing is a form that is being filled in.
type drawing protocol.Form

func newDrawing(title string, placed layout.Layout) *drawing {
	return &drawing{Title: title, Size: int(placed.Size), Align: int(placed.Align)}
}

func (d *drawing) add(span protocol.Span) {
	if d.Partial = len(d.Spans) == maxSpans; !d.Partial {
		span.Name = strings.TrimPrefix(span.Name, ".")
		d.Spans = append(d.Spans, span)
	}
}

func indexed(name string, n int) string { return name + "[" + strconv.Itoa(n) + "]" }
