// Tests of what the handler serves, and what it rejects.
package site

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func request(t *testing.T, method, target string, header http.Header) *httptest.ResponseRecorder {
	t.Helper()
	handler, err := serveFiles(fstest.MapFS{
		"index.html":    {Data: []byte("<h1>page</h1>")},
		"compiler.wasm": {Data: []byte("\x00asm")},
		"offline.js":    {Data: []byte("register()")},
		"lib/page.js":   {Data: []byte("start()")},
	})
	if err != nil {
		t.Fatal(err)
	}
	r := httptest.NewRequest(method, target, nil)
	r.Header = header
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w
}

func TestRoutes(t *testing.T) {
	for _, c := range []struct {
		method, target  string
		status          int
		mediaType, body string
	}{
		{"GET", "/?example=julia", 200, "text/html", "<h1>page</h1>"},
		{"GET", "/compiler.wasm", 200, "application/wasm", "\x00asm"},
		{"GET", "/lib/page.js", 200, "text/javascript", "start()"},
		{"GET", "/offline.js", 200, "text/javascript", ""}, // no service worker may stay on the port
		{"GET", "/lib/", 404, "text/plain", "404 page not found\n"},
		{"POST", "/", 405, "text/plain", "Method Not Allowed\n"},
	} {
		w := request(t, c.method, c.target, nil)
		mediaType := w.Header().Get("Content-Type")
		if w.Code != c.status || !strings.HasPrefix(mediaType, c.mediaType) || w.Body.String() != c.body {
			t.Errorf("%s %s = %d %s %q", c.method, c.target, w.Code, mediaType, w.Body)
		}
	}
}

func TestGzipCanBeRefused(t *testing.T) {
	w := request(t, "GET", "/lib/page.js", http.Header{"Accept-Encoding": {"br, gzip;q=0"}})
	if w.Body.String() != "start()" {
		t.Errorf("body = %q", w.Body)
	}
}

func TestCompressesAndRevalidates(t *testing.T) {
	header := http.Header{"Accept-Encoding": {"gzip, br"}}
	w := request(t, "GET", "/lib/page.js", header)
	if got := w.Header().Get("Content-Encoding"); got != "gzip" {
		t.Fatalf("Content-Encoding = %q", got)
	}
	reader, err := gzip.NewReader(w.Body)
	if err != nil {
		t.Fatal(err)
	}
	if body, err := io.ReadAll(reader); err != nil || string(body) != "start()" {
		t.Errorf("body = %q, %v", body, err)
	}
	header.Set("If-None-Match", w.Header().Get("ETag"))
	if got := request(t, "GET", "/lib/page.js", header).Code; got != http.StatusNotModified {
		t.Errorf("second request = %d, want 304", got)
	}
}
