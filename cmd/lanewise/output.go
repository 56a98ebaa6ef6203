package main

// This file writes output files.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/google/renameio/v2/maybe"
)

// writeOutput replaces a file in one step, so that nobody ever sees half of it.
func writeOutput(path string, content []byte) error {
	if path == standardStream {
		_, err := os.Stdout.Write(content)
		return err
	}
	write := maybe.WriteFile
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		write = os.WriteFile // a device, pipe or link is written through, not replaced
	}
	if err := write(path, content, 0o666); err != nil {
		if inner, ok := errors.AsType[*fs.PathError](err); ok {
			err = inner.Err // its path may be that of the temporary file
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// isFileOrAbsent reports that path is no stream, device or pipe, so that other files can go beside it.
func isFileOrAbsent(path string) bool {
	info, err := os.Stat(path)
	return path != standardStream && (err != nil || info.Mode().IsRegular())
}

func rejectOverwrite(output string, sources []string) error {
	existing, err := os.Stat(output)
	if err != nil {
		return nil // there is nothing there to lose
	}
	for _, source := range sources {
		if info, err := os.Stat(source); err == nil && os.SameFile(existing, info) {
			return fmt.Errorf("the output would overwrite the source file %s", source)
		}
	}
	return nil
}
