// This file finds and copies the source that the running program was built from.

package ondemand

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
)

// notSource names the directories of a checkout that a build has no use for.
var notSource = []string{".git", ".tools", "dist", "node_modules", "test-results", "testdata"}

func findSource(ctx context.Context) (string, error) {
	// Only "go install PATH@VERSION" records a checksum.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return download(ctx, info.Main)
	}
	return checkout()
}

// download returns a module's directory in Go's module cache, fetching it again if it has gone.
func download(ctx context.Context, module debug.Module) (string, error) {
	name := module.Path + "@" + module.Version
	command := exec.CommandContext(ctx, "go", "mod", "download", "-json", name)
	command.Dir = os.TempDir() // outside the user's own module
	// The checksum is known already, and the public database has none for a private repository.
	command.Env = append(command.Environ(), "GOSUMDB=off", "GOWORK=off")
	output, err := command.Output()
	var answer struct{ Dir, Sum, Error string }
	switch {
	case json.Unmarshal(output, &answer) != nil:
		return "", fmt.Errorf("go mod download %s gave no answer: %v", name, err)
	case answer.Error != "":
		return "", fmt.Errorf("its source is not in Go's module cache, and could not be fetched: %s", answer.Error)
	case answer.Sum != module.Sum:
		return "", fmt.Errorf("%s is no longer the source that this program was built from", name)
	}
	return answer.Dir, nil
}

// checkout returns the directory that this file was compiled in.
func checkout() (string, error) {
	const advice = `install again with "go install PATH@VERSION", or run ./build.sh serve in a checkout`
	_, file, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(file) {
		return "", errors.New("a program built with -trimpath cannot find its source; " + advice)
	}
	root := filepath.Join(filepath.Dir(file), "..", "..", "..")
	if _, err := os.Stat(filepath.Join(root, "build.sh")); err != nil {
		return "", fmt.Errorf("its source is no longer in %s; %s", root, advice)
	}
	return root, nil
}

// copySource makes a writable copy: the module cache is read-only, and a checkout is the user's.
func copySource(from, to string) error {
	source := os.DirFS(from)
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(notSource, entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o755)
		case !entry.Type().IsRegular():
			return nil
		}
		content, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, name), content, 0o644)
	})
}
