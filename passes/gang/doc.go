// Package gang has the passes that turn the code of one Slang thread into that of a gang of lanes,
// as ISPC is from the start.
//
// This package is not promised API.
package gang
