// Tests of what a build leaves in the cache, with a small script in place of build.sh. The browser
// tests try the real one.
package ondemand

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"
)

const goodScript = "test ! -e node_modules && echo step && mkdir -p dist/site && cp public/index.html dist/site"

func sourceWith(t *testing.T, script string) string {
	t.Helper()
	source := t.TempDir()
	err := os.CopyFS(source, fstest.MapFS{
		"build.sh":           {Data: []byte(script)},
		"public/index.html":  {Data: []byte("page")},
		"node_modules/large": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestBuildLeavesOnlyTheSite(t *testing.T) {
	source, cache := sourceWith(t, goodScript), t.TempDir()
	directory := filepath.Join(cache, "site")
	if err := os.MkdirAll(filepath.Join(directory, "emptied"), 0o755); err != nil {
		t.Fatal(err)
	}
	var progress strings.Builder
	for range 2 { // the second finds that it has lost a race
		if err := build(t.Context(), source, directory, &progress); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := os.ReadDir(cache); len(left) != 1 || !isBuilt(directory) || progress.String() != "step\nstep\n" {
		t.Errorf("the cache holds %v after %q", left, progress.String())
	}
	if _, err := os.Stat(filepath.Join(source, "dist")); err == nil {
		t.Error("the build wrote into the source")
	}
}

func TestUnfinishedBuildLeavesNothing(t *testing.T) {
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	for expected, ctx := range map[string]context.Context{"exit status 7": t.Context(), "interrupted": interrupted} {
		cache := t.TempDir()
		err := build(ctx, sourceWith(t, goodScript+" && exit 7"), filepath.Join(cache, "site"), io.Discard)
		if left, _ := os.ReadDir(cache); err == nil || !strings.Contains(err.Error(), expected) || len(left) > 0 {
			t.Errorf("got %v and a cache of %v, want %q and an empty one", err, left, expected)
		}
	}
}

// An interrupter cancels a build as soon as it says anything.
type interrupter struct {
	interrupt func()
	heard     string
}

func (i *interrupter) Write(text []byte) (int, error) {
	i.heard += string(text)
	i.interrupt()
	return len(text), nil
}

func TestInterruptionStopsTheScriptsChildren(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	progress := &interrupter{interrupt: interrupt}
	source := sourceWith(t, "(echo started; sleep 30; echo survived) & wait")
	if err := build(ctx, source, filepath.Join(t.TempDir(), "site"), progress); err == nil || progress.heard != "started\n" {
		t.Errorf("got %v after %q", err, progress.heard)
	}
}

func TestFindsTheCheckout(t *testing.T) {
	expected, _ := filepath.Abs("../../..")
	got, err := findSource(t.Context())
	if got != expected && (err == nil || !strings.Contains(err.Error(), "-trimpath")) {
		t.Errorf("got %q, %v; want %q", got, err, expected)
	}
}

func TestSaysWhenTheModuleHasGone(t *testing.T) {
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	t.Setenv("GONOPROXY", "none")
	_, err := download(t.Context(), debug.Module{Path: "example.com/gone", Version: "v1.0.0"})
	if err == nil || !strings.Contains(err.Error(), "could not be fetched: example.com/gone@v1.0.0") {
		t.Errorf("got %v", err)
	}
}
