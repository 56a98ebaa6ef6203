// This file checks files that come from a stranger, for the server and for the page.

package drafts

import (
	"errors"
	"fmt"
)

const maxSharedFiles = 100

// CheckShared reports why files cannot be shared or opened. The error is a sentence for the visitor.
func CheckShared(files map[string]string, main string) error {
	if len(files) == 0 || len(files) > maxSharedFiles {
		return fmt.Errorf("a share holds from 1 to %d files", maxSharedFiles)
	}
	if _, found := files[main]; !found {
		return errors.New(`"main" must name one of the files`)
	}
	for name := range files {
		if !isRelativePath(name) || len(name) > maxNameBytes {
			return fmt.Errorf("a file's name must be a relative path of at most %d bytes", maxNameBytes)
		}
	}
	return nil
}
