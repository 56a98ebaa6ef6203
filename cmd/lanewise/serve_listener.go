package main

// This file drops clients that stop reading. http.Server's WriteTimeout would also drop those that
// read a large file slowly.

import (
	"errors"
	"net"
	"os"
	"time"
)

// writeStallTimeout is how long a write may go on without the client accepting a byte.
const writeStallTimeout = 30 * time.Second

type stallDetectingListener struct{ net.Listener }

func (l stallDetectingListener) Accept() (net.Conn, error) {
	connection, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return stallDetectingConn{connection}, nil
}

type stallDetectingConn struct{ net.Conn }

func (c stallDetectingConn) Write(data []byte) (total int, err error) {
	for {
		if err := c.SetWriteDeadline(time.Now().Add(writeStallTimeout)); err != nil {
			return total, err
		}
		count, err := c.Conn.Write(data[total:])
		if total += count; count == 0 || !errors.Is(err, os.ErrDeadlineExceeded) {
			return total, err
		}
	}
}

// CloseWrite lets net/http deliver an error response to a client that is still sending.
func (c stallDetectingConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
