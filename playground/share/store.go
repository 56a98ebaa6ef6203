// This file names shares by their content, and says what a store must do.

package share

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// A Store keeps immutable values by key.
type Store interface {
	// Get fails with [fs.ErrNotExist] for a key that is not there.
	Get(key string) ([]byte, error)
	// Create stores all of a value, durably, or none of it. It fails with [fs.ErrExist] if the key is
	// taken, and with [ErrFull] if there is no free space.
	Create(key string, value []byte) error
	// Replace is Create for a key whose value is corrupt.
	Replace(key string, value []byte) error
}

// ErrFull says that a store has no free space.
var ErrFull = errors.New("the store is full")

const (
	// idAlphabet has one case, as some file systems do.
	idAlphabet = "abcdefghijklmnopqrstuvwxyz234567"
	// An id is the first 80 bits of a SHA-256 digest, or all of it if other content has those.
	shortID, longID = 16, 52

	keyDirectory = "shares"
)

func isID(id string) bool {
	return (len(id) == shortID || len(id) == longID) && strings.Trim(id, idAlphabet) == ""
}

func keyOf(id string) string { return keyDirectory + "/" + id + ".json" }

func computeDigest(content []byte) string {
	sum := sha256.Sum256(content)
	return base32.NewEncoding(idAlphabet).EncodeToString(sum[:])[:longID]
}

func matchesID(content []byte, id string) bool { return strings.HasPrefix(computeDigest(content), id) }

// loadShare returns the share with an id, unless its stored bytes no longer hash to that id.
func loadShare(store Store, id string) ([]byte, error) {
	content, err := store.Get(keyOf(id))
	if err == nil && !matchesID(content, id) {
		return nil, fmt.Errorf("%s does not match its hash: %w", keyOf(id), errCorrupt)
	}
	return content, err
}

// saveShare stores content unless it is there already, and returns its id. It repairs a corrupt copy.
func saveShare(store Store, content []byte) (string, error) {
	digest := computeDigest(content)
	for _, id := range []string{digest[:shortID], digest} {
		stored, err := getOrCreate(store, keyOf(id), content)
		if err != nil || bytes.Equal(stored, content) {
			return id, err
		}
		if !matchesID(stored, id) {
			return id, store.Replace(keyOf(id), content)
		}
	}
	return "", fmt.Errorf("%s has other content with the same hash", keyOf(digest))
}

// getOrCreate reads first, because a read is cheaper than a write and needs no free space.
func getOrCreate(store Store, key string, value []byte) ([]byte, error) {
	stored, err := store.Get(key)
	if !errors.Is(err, fs.ErrNotExist) {
		return stored, err
	}
	if err = store.Create(key, value); errors.Is(err, fs.ErrExist) {
		return store.Get(key)
	}
	return value, err
}
