// Package ondemand builds the site into the user's cache, for a program that does not hold it.
// It is not promised API.
//
// No build output is committed, so "go install" cannot embed the site. This package finds the
// source that the program came from, and runs that source's own build.sh on a copy of it.
package ondemand

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// tools are the programs that build.sh needs.
var tools = []struct{ command, description string }{
	{"go", "go (https://go.dev/dl/)"},
	{"node", "node, version 26 or later (https://nodejs.org/)"},
	{"npm", "npm (it comes with Node)"},
	{"bash", "bash"},
}

// Site returns the site that belongs to the running program. The first call builds it, and says
// how that is going on progress.
func Site(ctx context.Context, progress io.Writer) (fs.FS, error) {
	directory, err := getCacheDirectory()
	if err != nil {
		return nil, fmt.Errorf("there is nowhere to keep the playground: %w", err)
	}
	if !isBuilt(directory) {
		if err := buildOwnSite(ctx, directory, progress); err != nil {
			return nil, fmt.Errorf("cannot build the playground: %w", err)
		}
	}
	return os.DirFS(directory), nil
}

// getCacheDirectory is named by the program's bytes, since a build from a checkout has no version.
func getCacheDirectory() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	executable, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(executable)
	return filepath.Join(cache, "lanewise", fmt.Sprintf("site-%.8x", sha256.Sum256(program))), err
}

func isBuilt(directory string) bool {
	_, err := os.Stat(filepath.Join(directory, "index.html"))
	return err == nil
}

func buildOwnSite(ctx context.Context, directory string, progress io.Writer) error {
	if err := checkTools(); err != nil {
		return err
	}
	source, err := findSource(ctx)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(progress, "Building the playground into %s\nThis is done once, and can take a few minutes.\n", directory)
	return build(ctx, source, directory, progress)
}

func checkTools() error {
	var missing []string
	for _, tool := range tools {
		if _, err := exec.LookPath(tool.command); err != nil {
			missing = append(missing, tool.description)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("it is built on first use, and PATH lacks:\n  %s", strings.Join(missing, "\n  "))
	}
	return nil
}

// build makes directory appear whole or not at all.
func build(ctx context.Context, source, directory string, progress io.Writer) error {
	if err := os.MkdirAll(filepath.Dir(directory), 0o755); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(directory), "building-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	if err := copySource(source, work); err != nil {
		return err
	}
	script := exec.CommandContext(ctx, "bash", "build.sh", "site")
	script.Dir, script.Stdout, script.Stderr = work, progress, progress
	script.Env = append(script.Environ(), "GOWORK=off")
	stopChildrenToo(script)
	if err := script.Run(); ctx.Err() != nil {
		return errors.New("interrupted")
	} else if err != nil {
		return fmt.Errorf("the step above failed (%w); the next run will try again", err)
	}
	if isBuilt(directory) {
		return nil // another process was quicker
	}
	if err := os.RemoveAll(directory); err != nil { // what a cache cleaner left
		return err
	}
	return os.Rename(filepath.Join(work, "dist", "site"), directory)
}
