package lsp

// This file finds the source files under the editor's root directories.

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/protocol"
)

// maxScannedEntries keeps the server responsive when a home directory is opened as the workspace.
const maxScannedEntries = 100_000

// scan lists the sources and, as a search path, each directory that has one beneath it.
func (w *workspace) scan() {
	w.sourcePaths, w.sourceDirectories = nil, nil
	entryCount, isListed := 0, map[string]bool{}
	for _, root := range w.roots {
		// The callback returns no error: a directory that cannot be read has no sources.
		_ = filepath.WalkDir(filepath.FromSlash(root), func(name string, entry fs.DirEntry, err error) error {
			name = filepath.ToSlash(name)
			switch entryCount++; {
			case entryCount > maxScannedEntries:
				return fs.SkipAll
			case err != nil:
			case entry.IsDir() && name != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
				return fs.SkipDir
			case !entry.IsDir() && protocol.LanguageOf(name) != "":
				w.sourcePaths = append(w.sourcePaths, name)
				for directory := path.Dir(name); len(directory) >= len(root) && !isListed[directory]; directory = path.Dir(directory) {
					isListed[directory], w.sourceDirectories = true, append(w.sourceDirectories, directory)
				}
			}
			return nil
		})
	}
	slices.SortStableFunc(w.sourceDirectories, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
}
