package main

// This file reads source files, and tells their language.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

const (
	standardStream = "-"
	stdinName      = "<stdin>"
)

// addFiles makes the first file the request's main one, and links the others.
func (c *compileFlags) addFiles(request *protocol.Request, files []string) error {
	for n, file := range files {
		language, err := c.languageOf(file)
		if err != nil {
			return err
		}
		name, text, err := readSource(file)
		switch _, repeated := request.Files[name]; {
		case err != nil:
			return err
		case repeated:
			return fmt.Errorf("%s is given twice", name)
		case n == 0:
			request.Main, request.Language = name, language
		case language != request.Language:
			return fmt.Errorf("%s and %s are in different languages", request.Main, name)
		default:
			request.Link = append(request.Link, name)
		}
		request.Files[name] = text
	}
	return nil
}

func (c *compileFlags) languageOf(file string) (protocol.Language, error) {
	language := protocol.LanguageOf(file)
	if c.language != "" {
		language = protocol.LanguageOf("." + c.language)
	}
	switch {
	case language != "":
		return language, nil
	case c.language != "":
		return "", fmt.Errorf("--lang must be ispc, slang or lir, not %q", c.language)
	case file == standardStream:
		return "", errors.New("standard input needs --lang ispc, slang or lir")
	}
	return "", fmt.Errorf("the extension of %s implies no language; use --lang ispc, slang or lir", file)
}

func readSource(file string) (name, text string, err error) {
	if file == standardStream {
		text, err = readText(os.Stdin)
		return stdinName, text, err
	}
	text, err = readTextFile(file)
	return filepath.ToSlash(file), text, err
}

func readTextFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	text, err := readText(file)
	return text, errors.Join(err, file.Close())
}

// readText decodes by the byte-order mark, if there is one. It stops just past the size that the
// compiler rejects.
func readText(reader io.Reader) (string, error) {
	decoded := transform.NewReader(reader, unicode.BOMOverride(transform.Nop))
	content, err := io.ReadAll(io.LimitReader(decoded, source.MaxFileSize+1))
	return string(content), err
}

// isRegularFile is false for a device or a pipe, which may never end.
func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// diskFiles provides included files and imported modules.
var diskFiles = compiler.FileSystem{
	Read: func(path string) (string, bool) {
		if !isRegularFile(path) {
			return "", false
		}
		text, err := readTextFile(path)
		return text, err == nil
	},
	RealPath: func(path string) string {
		absolute, _ := filepath.Abs(path)
		resolved, _ := filepath.EvalSymlinks(absolute)
		return filepath.ToSlash(cmp.Or(resolved, path)) // standard input has no path on disk
	},
	List: func(directory string) (names []string) {
		entries, _ := os.ReadDir(directory) // an unreadable directory has no matches
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	},
}
