// This file says how the site is served, for "lanewise serve" and for Cloudflare alike.

package site

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// contentSecurityPolicy has no frame-ancestors, since a share may be shown in any page's iframe.
const contentSecurityPolicy = "default-src 'none'; base-uri 'self'; form-action 'none'; " +
	"script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; img-src 'self' data:; " +
	"style-src 'self' 'unsafe-inline'; " + // CodeMirror writes a <style> element
	"connect-src 'self' https: http: data:" // a Slang program can name a file by URL

// headers go with every file.
var headers = [][2]string{
	{"Content-Security-Policy", contentSecurityPolicy},
	{"X-Content-Type-Options", "nosniff"},
	// A link's address can contain a program.
	{"Referrer-Policy", "no-referrer"},
	// Embeds load the site's files from other origins.
	{"Access-Control-Allow-Origin", "*"},
	{"Cross-Origin-Resource-Policy", "cross-origin"},
	// Only a page that is isolated in this way may share memory between threads.
	{"Cross-Origin-Opener-Policy", "same-origin"},
	{"Cross-Origin-Embedder-Policy", "require-corp"},
	// Browsers keep the file but ask first, so that a new build is seen at once.
	{"Cache-Control", "no-cache"},
}

// sharePage makes the page at s/ID from index.html. Its base is relative, so any path prefix works.
func sharePage(index []byte) []byte {
	return bytes.Replace(index, []byte("<head>"), []byte(`<head><base href="../">`), 1)
}

// WriteForCloudflare copies a built site to a new directory, with the files that make Cloudflare serve
// it as [Handler] does.
func WriteForCloudflare(files fs.FS, directory string) error {
	index, err := fs.ReadFile(files, "index.html")
	if err != nil {
		return err
	}
	if err := os.CopyFS(directory, files); err != nil {
		return err
	}
	rules := []byte("/*\n")
	for _, header := range headers {
		rules = fmt.Appendf(rules, "  %s: %s\n", header[0], header[1])
	}
	for name, content := range map[string][]byte{
		"_headers":    rules,
		"_redirects":  []byte("/s/:id /shared 200\n"),
		"shared.html": sharePage(index),
	} {
		if err := os.WriteFile(filepath.Join(directory, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
