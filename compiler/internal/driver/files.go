package driver

// This file opens the source files of a request.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A FileSystem is compiler.FileSystem, which documents its fields.
type FileSystem struct {
	Read     func(path string) (text string, ok bool)
	RealPath func(path string) string
	List     func(directory string) (names []string)
}

// open returns the file with a name. Every path to one file gives the same *source.File, which
// #pragma once and import rely on.
func (c *compilation) open(name string) (*source.File, bool) {
	if file, ok := c.files[name]; ok {
		return file, true
	}
	text, ok := c.request.Files[name]
	if !ok && c.Read != nil {
		text, ok = c.Read(name)
	}
	if !ok {
		c.addMissingFile(name)
		return nil, false
	}
	realPath := name
	if c.RealPath != nil {
		realPath = c.RealPath(name)
	}
	if c.files[realPath] == nil {
		c.files[realPath] = c.newFile(name, text)
	}
	c.files[name] = c.files[realPath]
	return c.files[name], true
}

func (c *compilation) addMissingFile(name string) {
	if missing := &c.result.MissingFiles; c.isRequested(protocol.Dependencies) && !slices.Contains(*missing, name) {
		*missing = append(*missing, name)
	}
}

func (c *compilation) newFile(name, text string) *source.File {
	if len(text) > source.MaxFileSize {
		c.rejectRequest("%s is larger than the limit of %d MiB for a source file", name, source.MaxFileSize>>20)
		text = ""
	}
	if c.isRequested(protocol.Dependencies) {
		c.result.Outputs.Dependencies = append(c.result.Outputs.Dependencies, name)
	}
	return source.NewFile(name, text)
}

// openIgnoringCase opens the first of paths that differs from a file's name only in letter case, as
// Windows and macOS would, and warns at pos. It returns nil if there is none.
func (c *compilation) openIgnoringCase(paths []string, pos source.Pos) *source.File {
	for _, requested := range paths {
		var matches []*source.File
		for _, name := range slices.Concat(slices.Sorted(maps.Keys(c.request.Files)), c.listIgnoringCase(requested)) {
			if !strings.EqualFold(name, requested) {
				continue
			}
			if file, ok := c.open(name); ok && !slices.Contains(matches, file) {
				matches = append(matches, file)
			}
		}
		switch len(matches) {
		case 0:
			continue
		case 1:
			c.diags.Warnf(pos, "there is no file %q; using %q, which differs only in letter case", requested, matches[0].Name)
		default:
			c.diags.Errorf(pos, "there is no file %q, and both %q and %q differ from it only in letter case", requested, matches[0].Name, matches[1].Name)
		}
		return matches[0]
	}
	return nil
}

// listIgnoringCase returns the paths in the file system that equal requested but for letter case.
func (c *compilation) listIgnoringCase(requested string) (paths []string) {
	parent, base := path.Dir(requested), path.Base(requested)
	if c.List == nil || parent == requested || base == ".." {
		return []string{requested}
	}
	directories := c.listIgnoringCase(parent)
	if !slices.Contains(directories, parent) {
		directories = append(directories, parent) // its own parent may not be listable
	}
	for _, directory := range directories {
		for _, name := range c.List(directory) {
			if strings.EqualFold(name, base) {
				paths = append(paths, path.Join(directory, name))
			}
		}
	}
	return paths
}
