package analysis

// This file measures types as Slang's sizeof does.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/layout"
)

// SizeOf returns the size of s with no padding at the end of any struct or array in it. That can be
// less than s takes in memory.
func (l *Layout) SizeOf(s Stored) int { return int(l.unpadded(s, map[Stored]int64{})) }

func (l *Layout) unpadded(s Stored, known map[Stored]int64) int64 {
	size, ok := known[s]
	if ok {
		return size
	}
	known[s] = 0 // a struct that contains itself is rejected elsewhere
	switch t := s.Type; {
	case t.Op == ir.Struct || t.Op == ir.Tuple:
		for _, field := range s.fields() {
			size = layout.RoundUp(size, l.OfStored(field).Align) + l.unpadded(field, known)
		}
	case t.Op == ir.Array && t.Length() > 0:
		element := s.with(t.Arg(0))
		last := l.unpadded(element, known)
		stride := layout.RoundUp(last, max(l.OfStored(element).Align, s.leastAlignment()))
		size = int64(t.Length()-1)*stride + last
	default:
		size = l.OfStored(s).Size
	}
	known[s] = size
	return size
}
