package lsp

// This file keeps the editor's open files, and compiles them in place of those on disk.

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

type document struct {
	uri, path, text string
	language        protocol.Language
	// reads has the files that its latest check took in.
	reads map[string]bool
}

type workspace struct {
	settings  protocol.Request
	diskFiles compiler.FileSystem
	documents map[string]*document // by path
	published map[string]bool      // the URIs that have diagnostics
	// roots are the editor's directories. scan finds the rest under them.
	roots, sourcePaths, sourceDirectories []string
	// lines are those of the file linesPath, until the next message.
	linesPath string
	lines     []string
}

func newWorkspace(settings protocol.Request, diskFiles compiler.FileSystem) workspace {
	// Files are known by their absolute paths, whichever way they are reached.
	settings.IncludeDirs = slices.Clone(settings.IncludeDirs)
	for i, dir := range settings.IncludeDirs {
		if absolute, err := filepath.Abs(dir); err == nil {
			settings.IncludeDirs[i] = filepath.ToSlash(absolute)
		}
	}
	return workspace{settings: settings, diskFiles: diskFiles, documents: map[string]*document{}}
}

// pathOf returns the slash-separated path of a file URI. Any other URI, such as that of a buffer
// which has never been saved, is its own path.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	switch {
	case err != nil || u.Scheme != "file":
		return uri
	case filepath.VolumeName(strings.TrimPrefix(u.Path, "/")) != "": // as in /C:/directory, on Windows
		return path.Clean(u.Path[1:])
	}
	return path.Clean(u.Path)
}

// uriOf keeps the editor's own form of the URI for a file that is open.
func (w *workspace) uriOf(file string) string {
	if d := w.documents[file]; d != nil {
		return d.uri
	}
	return (&url.URL{Scheme: "file", Path: path.Join("/", file)}).String()
}

func (w *workspace) open(uri, languageID, text string) {
	file := pathOf(uri)
	language := cmp.Or(protocol.LanguageOf(file), protocol.LanguageOf("."+strings.TrimPrefix(languageID, "shader"))) // Neovim says "shaderslang"
	w.documents[file] = &document{uri: uri, path: file, text: text, language: language}
}

// change replaces a span of a document or, with none, all of it.
func (w *workspace) change(uri string, replaced *span, text string) {
	d := w.documents[pathOf(uri)]
	switch {
	case d == nil:
	case replaced == nil:
		d.text = text
	default:
		start := offsetOf(d.text, replaced.Start)
		d.text = d.text[:start] + text + d.text[max(start, offsetOf(d.text, replaced.End)):]
	}
}

func (w *workspace) read(file string) (string, bool) {
	if d := w.documents[file]; d != nil {
		return d.text, true
	}
	return w.diskFiles.Read(file)
}

// compile runs a query about the program that starts in main, and lists the files that it reads.
func (w *workspace) compile(main string, query protocol.Query) (protocol.Result, map[string]bool) {
	request, reads := w.settings, map[string]bool{}
	request.Main, request.Query = main, &query
	if d := w.documents[main]; d != nil {
		request.Language = d.language
	}
	request.IncludeDirs = slices.Concat(request.IncludeDirs, w.sourceDirectories)
	files := w.diskFiles
	files.Read = func(file string) (string, bool) {
		text, ok := w.read(file)
		reads[file] = ok
		return text, ok
	}
	return compiler.CompileWith(request, files), reads
}

func (w *workspace) openPaths() []string { return slices.Sorted(maps.Keys(w.documents)) }

// rootOf returns an open file that includes or imports file, or else that one. A header often makes
// sense only there.
func (w *workspace) rootOf(file string) string {
	root := file
	for _, other := range w.openPaths() {
		if w.documents[other].reads[root] && !w.documents[root].reads[other] && w.documents[other].reads[file] {
			root = other
		}
	}
	return root
}
