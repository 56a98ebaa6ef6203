package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

// A pipeListener accepts in-memory connections, whose deadlines follow synctest's clock.
type pipeListener chan net.Conn

func (l pipeListener) Addr() net.Addr { return nil }
func (l pipeListener) Close() error   { close(l); return nil }

func (l pipeListener) Accept() (net.Conn, error) {
	if connection, ok := <-l; ok {
		return connection, nil
	}
	return nil, net.ErrClosed
}

func TestServerDropsStalledDownloadButNotSlowOne(t *testing.T) {
	const chunkSize, chunkCount = 1 << 16, 16
	for pause, expectsWholeBody := range map[time.Duration]bool{writeStallTimeout / 2: true, 3 * writeStallTimeout: false} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			listener := make(pipeListener)
			go func() {
				_ = serveUntil(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					_, _ = w.Write(make([]byte, chunkSize*chunkCount))
				}))
			}()
			client, server := net.Pipe()
			defer func() { must(0, client.Close()) }()
			listener <- server
			must(io.WriteString(client, "GET / HTTP/1.0\r\n\r\n"))
			response := must(http.ReadResponse(bufio.NewReader(client), nil))
			var received int64
			for range chunkCount {
				time.Sleep(pause)
				count, _ := io.CopyN(io.Discard, response.Body, chunkSize)
				received += count
			}
			if isWhole := received == chunkSize*chunkCount; isWhole != expectsWholeBody {
				t.Errorf("a client that pauses for %v received %d bytes", pause, received)
			}
		})
	}
}
