// This file tells clients apart, and limits how fast each can store shares.

package share

import (
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"
)

// limitPeriod is also the period of the rate limit in wrangler.jsonc.
const limitPeriod = time.Minute

// Client names the sender of a request: its IPv4 address, or its IPv6 network, since one
// subscriber has all the addresses of a /64.
func Client(r *http.Request) string {
	address, err := netip.ParseAddr(r.RemoteAddr)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(r.RemoteAddr) // senders that have no address count as one
		address = withPort.Addr()
	}
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// BehindProxy takes each client's address from X-Forwarded-For. Only the last one there is the
// proxy's own word.
func BehindProxy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		addresses := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		forwarded := *r
		forwarded.RemoteAddr = strings.TrimSpace(addresses[strings.LastIndex(addresses, ",")+1:])
		next.ServeHTTP(w, &forwarded)
	})
}

// PerMinute returns a function that allows each client so many calls a minute.
func PerMinute(limit int) func(client string) bool {
	var (
		lock   sync.Mutex
		began  time.Time
		counts map[string]int
	)
	return func(client string) bool {
		lock.Lock()
		defer lock.Unlock()
		if time.Since(began) >= limitPeriod {
			began, counts = time.Now(), map[string]int{}
		}
		counts[client]++
		return counts[client] <= limit
	}
}
