package explore

// This file lines up two texts, by patience diff: the lines that occur once in each are anchors.
// In SSA form most lines are like that, and the time stays near linear however much has changed.

import "sort"

// A pair is the index of one line in both texts. Either is -1 if that text lacks the line.
type pair struct{ before, after int }

// maxDiffDepth is how often the search for anchors is repeated between those found already.
const maxDiffDepth = 8

type aligner struct {
	before, after []string
	pairs         []pair
}

// align returns every line of both texts, in order, with removed lines ahead of added ones.
func align(before, after []string) []pair {
	a := &aligner{before: before, after: after}
	a.between(pair{}, pair{len(before), len(after)}, maxDiffDepth)
	return a.pairs
}

func (a *aligner) between(start, end pair, depth int) {
	bothRemain := func() bool { return start.before < end.before && start.after < end.after }
	for ; bothRemain() && a.before[start.before] == a.after[start.after]; start = start.plus(1) {
		a.pairs = append(a.pairs, start)
	}
	sameAtEnd := 0
	for ; bothRemain() && a.before[end.before-1] == a.after[end.after-1]; end = end.plus(-1) {
		sameAtEnd++
	}
	var anchors []pair
	if bothRemain() && depth > 0 {
		anchors = longestRising(a.unique(start, end))
	}
	for _, anchor := range anchors {
		a.between(start, anchor, depth-1)
		a.pairs, start = append(a.pairs, anchor), anchor.plus(1)
	}
	if anchors != nil {
		a.between(start, end, depth-1)
	} else {
		a.replace(start, end)
	}
	for n := range sameAtEnd {
		a.pairs = append(a.pairs, end.plus(n))
	}
}

func (p pair) plus(n int) pair { return pair{p.before + n, p.after + n} }

func (a *aligner) replace(start, end pair) {
	for n := start.before; n < end.before; n++ {
		a.pairs = append(a.pairs, pair{n, -1})
	}
	for n := start.after; n < end.after; n++ {
		a.pairs = append(a.pairs, pair{-1, n})
	}
}

// unique returns the lines that occur once in each range, in the order of the first.
func (a *aligner) unique(start, end pair) (found []pair) {
	const repeated = -1
	index := func(lines []string, start, end int) map[string]int {
		at := make(map[string]int, end-start)
		for n := start; n < end; n++ {
			if _, seen := at[lines[n]]; seen {
				at[lines[n]] = repeated
			} else {
				at[lines[n]] = n
			}
		}
		return at
	}
	before, after := index(a.before, start.before, end.before), index(a.after, start.after, end.after)
	for _, line := range a.before[start.before:end.before] {
		if at, ok := after[line]; ok && at != repeated && before[line] != repeated {
			found = append(found, pair{before[line], at})
		}
	}
	return found
}

// longestRising returns the most pairs that are in order in the second text too.
func longestRising(pairs []pair) []pair {
	if len(pairs) == 0 {
		return nil
	}
	var ends []int // of the best chain of each length
	previous := make([]int, len(pairs))
	for n, p := range pairs {
		length := sort.Search(len(ends), func(k int) bool { return pairs[ends[k]].after > p.after })
		if length > 0 {
			previous[n] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, n)
		}
		ends[length] = n
	}
	chain := make([]pair, len(ends))
	for k, n := len(ends)-1, ends[len(ends)-1]; k >= 0; k, n = k-1, previous[n] {
		chain[k] = pairs[n]
	}
	return chain
}
