//go:build embedsite

// This file embeds the copy of the site that build.sh stages.

package site

import (
	"embed"
	"io/fs"
)

//go:embed staged
var staged embed.FS

func builtSite() (fs.FS, error) {
	return fs.Sub(staged, "staged")
}
