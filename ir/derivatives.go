package ir

// This file has what per-thread code says about derivatives. The differentiate pass consumes it all.
//
// The derivative of a value is its shadow: a value of the same type, in which only the floats count.
// The derivative of a function takes the function's own arguments, then a shadow for each
// parameter that has one, then a shadow for the result, if that has one:
//
//	shadow of         forward              backward
//	a value           passed in            a pointer to zero, which receives it
//	a pointer         points to it         points to it; it is changed in place
//	the result        a pointer to fill    passed in
//
// A forward derivative returns what the function does, and a backward one returns nothing.
// All but what is marked NoDiff or NoDiffResult has a shadow, in a rule as in a generated derivative.

// NoDiffOnPurpose is a value of NoDiff.
const NoDiffOnPurpose = "zero"
