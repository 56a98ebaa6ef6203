package share

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"testing"
)

type memoryStore map[string][]byte

func (m memoryStore) Get(key string) ([]byte, error) {
	if m[key] == nil {
		return nil, fs.ErrNotExist
	}
	return m[key], nil
}

func (m memoryStore) Create(key string, value []byte) error {
	m[key] = value
	return nil
}

// FuzzHandler checks that any request gets JSON and no server error, and that what was stored can
// be read, and stored again under the same id.
func (m memoryStore) Replace(key string, value []byte) error {
	m[key] = value
	return nil
}

func FuzzHandler(f *testing.F) {
	f.Add("POST", "/api/shares", []byte(program))
	f.Add("POST", "/api/shares", []byte("\ufeff"+`{"version":1,"files":{"é/a.slang":"<\u2028\\","b":""},"main":"b","more":[1e9,{"a":null}]}`))
	f.Add("GET", "/api/shares/mg3mxpmat3zvyr5t", []byte{})
	f.Fuzz(func(t *testing.T, method, path string, body []byte) {
		handler := Handler(memoryStore{}, func(string) bool { return true })
		send := func(method, path string, body []byte) *httptest.ResponseRecorder {
			r, w := httptest.NewRequest("GET", "/", bytes.NewReader(body)), httptest.NewRecorder()
			r.Method, r.URL.Path = method, path
			handler.ServeHTTP(w, r)
			return w
		}
		first := send(method, path, body)
		if first.Code/100 == 3 || method == "CONNECT" {
			return // net/http answers for a path that is not clean
		}
		var response struct{ ID, Error string }
		if err := json.Unmarshal(first.Body.Bytes(), &response); err != nil || first.Code >= 500 || (first.Code == http.StatusOK) != (response.Error == "") {
			t.Fatalf("got %d %s", first.Code, first.Body)
		}
		if response.ID != "" {
			stored := send("GET", "/api/shares/"+response.ID, nil)
			if again := send("POST", "/api/shares", stored.Body.Bytes()); again.Body.String() != first.Body.String() {
				t.Fatalf("%s was stored as %s, and then as %s", stored.Body, first.Body, again.Body)
			}
		}
	})
}
