// Package share stores programs under short ids and hands them back: one [http.Handler] over a
// [Store]. "lanewise serve" and the Cloudflare Worker both use it. It is not promised API.
package share

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"strconv"
)

// Handler serves POST /api/shares and GET /api/shares/ID. Every response is JSON, and a rejection is
// {"error": SENTENCE}. A share is stored only if allow accepts the request's [Client].
func Handler(store Store, allow func(client string) bool) http.Handler {
	s := &server{store, allow}
	routes := http.NewServeMux()
	routes.Handle("POST /api/shares", endpoint(s.create))
	routes.Handle("GET /api/shares/{id}", endpoint(s.read))
	routes.Handle("/api/shares", only("POST"))
	routes.Handle("/api/shares/{id}", only("GET, HEAD"))
	routes.Handle("/", endpoint(func(http.Header, *http.Request) ([]byte, error) { return nil, errUnknown }))
	return routes
}

type server struct {
	store Store
	allow func(client string) bool
}

// A requestError is an error that the client is told about.
type requestError struct {
	status  int
	message string
}

func (r requestError) Error() string { return r.message }

var (
	errUnknown     = requestError{http.StatusNotFound, "There is no share with that id."}
	errCrossOrigin = requestError{http.StatusForbidden, "A page of another origin can read shares, but not store them."}
	errTooMany     = requestError{http.StatusTooManyRequests, "Too many shares from your address. Try again in a minute."}
	errTooLarge    = requestError{http.StatusRequestEntityTooLarge, fmt.Sprintf("A share holds at most %d KiB.", maxBytes>>10)}
	errStorageFull = requestError{http.StatusInsufficientStorage, "The server's disk is full, so the share was not stored."}
	errCorrupt     = requestError{http.StatusInternalServerError, "The stored copy of this share is corrupt. Sharing the same program again repairs it."}
	errStorage     = requestError{http.StatusInternalServerError, "The server's storage failed. Try again later."}
)

func (s *server) create(header http.Header, r *http.Request) ([]byte, error) {
	// Otherwise any page that its owner visits could fill the disk of a server on loopback.
	if http.NewCrossOriginProtection().Check(r) != nil {
		return nil, errCrossOrigin
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBytes+1))
	switch {
	case err != nil:
		return nil, requestError{http.StatusBadRequest, "The request was cut short."}
	case len(body) > maxBytes:
		return nil, errTooLarge
	case !s.allow(Client(r)):
		header.Set("Retry-After", strconv.Itoa(int(limitPeriod.Seconds())))
		return nil, errTooMany
	}
	content, err := canonical(body)
	if err != nil {
		return nil, requestError{http.StatusBadRequest, fmt.Sprintf("That is not a share: %v.", err)}
	}
	id, err := saveShare(s.store, content)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]string{"id": id})
}

func (s *server) read(header http.Header, r *http.Request) ([]byte, error) {
	header.Set("Access-Control-Allow-Origin", "*") // for embeds
	id := r.PathValue("id")
	if !isID(id) {
		return nil, errUnknown
	}
	content, err := loadShare(s.store, id)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errUnknown
	}
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	return content, err
}

func only(methods string) endpoint {
	return func(header http.Header, _ *http.Request) ([]byte, error) {
		header.Set("Allow", methods)
		return nil, requestError{http.StatusMethodNotAllowed, "This address takes only " + methods + "."}
	}
}

// maxDiscarded is how much of a rejected request is read.
const maxDiscarded = 16 << 20

// An endpoint returns the JSON of its response.
type endpoint func(http.Header, *http.Request) ([]byte, error)

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	// Whatever a share contains, no browser may take it for a page.
	header.Set("Content-Type", "application/json; charset=utf-8")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	body, err := e(header, r)
	if err != nil {
		// A client that is still sending would see a broken connection, and not the rejection.
		_, _ = io.CopyN(io.Discard, r.Body, maxDiscarded)
		rejected := explain(err)
		header.Set("Cache-Control", "no-store")
		w.WriteHeader(rejected.status)
		body, _ = json.Marshal(map[string]string{"error": rejected.message}) // strings always encode
	}
	_, _ = w.Write(body) // a client that has left cannot be told
}

// explain keeps the details of a storage error, such as paths, for the server's log.
func explain(err error) requestError {
	rejected, ok := errors.AsType[requestError](err)
	if !ok || rejected.status >= http.StatusInternalServerError {
		log.Printf("shares: %v", err)
	}
	if ok {
		return rejected
	}
	if errors.Is(err, ErrFull) {
		return errStorageFull
	}
	return errStorage
}
