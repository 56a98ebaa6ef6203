// Tests of what cannot be arranged from outside a server. browser_test/shares.spec.ts has the tests
// that "lanewise serve" and the Worker both pass.
package share

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

const program = `{"files":{"a.ispc":"text"},"main":"a.ispc"}`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func post(handler http.Handler, forwardedFor string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest("POST", "/api/shares", strings.NewReader(program)), httptest.NewRecorder()
	r.Header.Set("X-Forwarded-For", forwardedFor)
	handler.ServeHTTP(w, r)
	return w
}

// Links that people hold depend on this.
func TestTheIDOfAShareNeverChanges(t *testing.T) {
	w := post(Handler(must(OpenDirectoryStore(t.TempDir())), PerMinute(1)), "")
	if got := w.Body.String(); got != `{"id":"mg3mxpmat3zvyr5t"}` {
		t.Errorf("got %s", got)
	}
}

func TestAnyTextIsKept(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + strings.Repeat(`"[\`, 2*maxDepth)
		content := must(canonical(must(json.Marshal(map[string]any{"files": map[string]string{"a": text}, "main": "a"}))))
		var stored struct{ Files map[string]string }
		if err := json.Unmarshal(content, &stored); err != nil || stored.Files["a"] != text {
			t.Fatalf("stored %s, %v", content, err)
		}
		if again := must(canonical(content)); string(again) != string(content) {
			t.Fatalf("%s became %s", content, again)
		}
	})
}

func TestCreateNeverReplacesValue(t *testing.T) {
	directory, key := must(OpenDirectoryStore(t.TempDir())), keyOf("a")
	first, second := directory.Create(key, []byte("first")), directory.Create(key, []byte("second"))
	if stored := string(must(directory.Get(key))); first != nil || !errors.Is(second, fs.ErrExist) || stored != "first" {
		t.Errorf("got %v, then %v, and %q", first, second, stored)
	}
	if left := must(os.ReadDir(directory.pending())); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestOnlyAbandonedWritesAreRemoved(t *testing.T) {
	directory := must(OpenDirectoryStore(t.TempDir()))
	for name, age := range map[string]time.Duration{"abandoned": 2 * abandonedAfter, "current": 0} {
		path, written := filepath.Join(directory.pending(), name), time.Now().Add(-age)
		if err := errors.Join(os.WriteFile(path, nil, 0o644), os.Chtimes(path, written, written)); err != nil {
			t.Fatal(err)
		}
	}
	left := must(os.ReadDir(must(OpenDirectoryStore(directory.root)).pending()))
	if len(left) != 1 || left[0].Name() != "current" {
		t.Errorf("left: %v", left)
	}
}

func TestAStorageFaultKeepsItsDetailsFromTheClient(t *testing.T) {
	directory := must(OpenDirectoryStore(t.TempDir()))
	if err := os.RemoveAll(directory.root); err != nil {
		t.Fatal(err)
	}
	w := post(Handler(directory, PerMinute(1)), "")
	if w.Code != http.StatusInternalServerError || !strings.Contains(w.Body.String(), errStorage.message) {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestEachClientHasItsOwnLimitEachMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := BehindProxy(Handler(must(OpenDirectoryStore(t.TempDir())), PerMinute(1)))
		for _, c := range []struct {
			wait   time.Duration
			from   string
			status int
		}{
			{0, "192.0.2.1", 200},
			{0, "192.0.2.2", 200},
			{0, "192.0.2.3, 192.0.2.1:4000", 429},
			{0, "::ffff:192.0.2.2", 429},
			{0, "2001:db8::1", 200},
			{0, "[2001:db8::2]:4000", 429},
			{0, "2001:db8:1::1", 200},
			{59 * time.Second, "192.0.2.1", 429},
			{time.Second, "192.0.2.1", 200},
		} {
			time.Sleep(c.wait)
			if got := post(handler, c.from).Code; got != c.status {
				t.Errorf("%+v: got %d", c, got)
			}
		}
	})
}
