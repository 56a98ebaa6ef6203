// Package static contains the images that a program can load by URL without bringing them along.
// The site serves them, and the command line falls back on them.
//
// This package is not promised API.
package static

import (
	"embed"
	"io/fs"
	"strings"
)

// Directory starts the URL of each file.
const Directory = "static/"

// Files has jeep.jpg, under the name that programs for Slang's own playground request.
//
//go:embed *.jpg
var Files embed.FS

// Open returns the file at a URL that is relative to the site.
func Open(url string) ([]byte, error) {
	name, ok := strings.CutPrefix(strings.TrimPrefix(url, "/"), Directory)
	if !ok {
		return nil, fs.ErrNotExist
	}
	return Files.ReadFile(name)
}
