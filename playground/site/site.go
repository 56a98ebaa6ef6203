// Package site serves the built playground from inside the program. It is not promised API.
//
// The site is embedded only under the build tag "embedsite", which build.sh sets once it has
// staged the files, so that a plain "go build" needs nothing but Go. Such a program builds the site
// when it first needs it.
package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Handler returns a handler that serves the playground, or an error that says why there is none.
func Handler() (http.Handler, error) {
	files, err := builtSite()
	if err != nil {
		return nil, err
	}
	return serveFiles(files)
}

// serveFiles gives each file a route of its own, so that nothing else can be reached or listed.
func serveFiles(files fs.FS) (http.Handler, error) {
	routes := http.NewServeMux()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if name == "offline.js" {
			content = nil // web/offline/register.ts says why
		}
		file := newAsset(name, content)
		routes.Handle("GET /"+name, file)
		if name == "index.html" {
			routes.Handle("GET /{$}", file)
			routes.Handle("GET /s/{id}", newAsset(name, sharePage(content)))
		}
		return nil
	})
	return routes, err
}

// An asset is one file of the site.
type asset struct {
	mediaType string
	digest    string
	plain     []byte
	gzipped   func() []byte
}

func newAsset(name string, content []byte) *asset {
	return &asset{
		mediaType: mime.TypeByExtension(path.Ext(name)),
		digest:    fmt.Sprintf("%.12x", sha256.Sum256(content)),
		plain:     content,
		gzipped:   sync.OnceValue(func() []byte { return compress(content) }),
	}
}

func (a *asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Type", a.mediaType)
	header.Set("Vary", "Accept-Encoding")
	for _, common := range headers {
		header.Set(common[0], common[1])
	}
	body, version := a.plain, a.digest
	if acceptsGzip(r) {
		header.Set("Content-Encoding", "gzip")
		body, version = a.gzipped(), a.digest+"-gzip"
	}
	header.Set("ETag", `"`+version+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if coding, parameters, _ := mime.ParseMediaType(offer); coding == "gzip" {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}

func compress(content []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = writer.Write(content)
	_ = writer.Close()
	return packed.Bytes()
}
