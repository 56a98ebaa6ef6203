//go:build !js

// This file keeps shares on disk, under the keys that a bucket would have.

package share

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/google/renameio/v2"
)

// abandonedAfter is the age at which a pending file must be that of a server that was killed.
const abandonedAfter = time.Hour

// A DirectoryStore is a [Store] on disk. Several servers can use one at the same time.
type DirectoryStore struct{ root string }

// OpenDirectoryStore creates the directory if it is missing.
func OpenDirectoryStore(root string) (*DirectoryStore, error) {
	f := &DirectoryStore{root}
	for _, directory := range []string{f.path(keyDirectory), f.pending()} {
		if err := os.MkdirAll(directory, 0o755); err != nil {
			return nil, err
		}
	}
	return f, f.removeAbandoned()
}

func (f *DirectoryStore) path(key string) string { return filepath.Join(f.root, key) }

// pending is where a value is written before it has a key.
func (f *DirectoryStore) pending() string { return f.path("pending-shares") }

func (f *DirectoryStore) removeAbandoned() error {
	entries, err := os.ReadDir(f.pending())
	for _, entry := range entries {
		if info, gone := entry.Info(); gone == nil && time.Since(info.ModTime()) > abandonedAfter {
			err = errors.Join(err, os.RemoveAll(filepath.Join(f.pending(), entry.Name())))
		}
	}
	return err
}

// Get implements [Store].
func (f *DirectoryStore) Get(key string) ([]byte, error) { return os.ReadFile(f.path(key)) }

// Create implements [Store]. A link is as atomic as a rename, and never replaces a file.
func (f *DirectoryStore) Create(key string, value []byte) error {
	return classifyError(f.write(f.path(key), value, os.Link))
}

// Replace implements [Store].
func (f *DirectoryStore) Replace(key string, value []byte) error {
	return classifyError(f.write(f.path(key), value, os.Rename))
}

func classifyError(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG) {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}

func (f *DirectoryStore) write(path string, value []byte, publish func(pendingPath, path string) error) error {
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(f.pending()), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // what stays is removed at a later start
	if _, err := file.Write(value); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := publish(file.Name(), path); err != nil {
		return err
	}
	return syncDirectory(filepath.Dir(path))
}

func syncDirectory(path string) error {
	directory, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(directory.Sync(), directory.Close())
}
