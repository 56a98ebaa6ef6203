package main

// This file sets up the short links of the serve command.

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/lanewise/lanewise/playground/share"
)

// The shares that one client may store in a minute. On loopback the clients are the user's own.
const (
	publicShareLimit   = 30
	loopbackShareLimit = 10_000
)

type shareFlags struct {
	directory   string
	limit       uint32
	behindProxy bool
}

func (s *shareFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&s.directory, "data", "", "keep shares in `DIR` (default: lanewise in the user's configuration directory)")
	flags.Uint32Var(&s.limit, "share-limit", 0, fmt.Sprintf(
		"let a client store `N` shares a minute (default: %d, or %d on loopback with no proxy)", publicShareLimit, loopbackShareLimit))
	flags.BoolVar(&s.behindProxy, "behind-proxy", false, "tell clients apart by X-Forwarded-For")
}

// addTo returns the site with its api/ routes. The playground works without them, so only a directory
// that the user has named must be usable.
func (s *shareFlags) addTo(site http.Handler, address net.Addr) (http.Handler, error) {
	store, err := s.openStore()
	if err != nil && s.directory != "" {
		return nil, fmt.Errorf("--data: %w", err)
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "lanewise: short links are off: %v (choose a directory with --data)\n", err)
		return site, nil
	}
	shares := share.Handler(store, share.PerMinute(s.limitOn(address)))
	if s.behindProxy {
		shares = share.BehindProxy(shares)
	}
	routes := http.NewServeMux()
	routes.Handle("/", site)
	routes.Handle("/api/", shares)
	return routes, nil
}

func (s *shareFlags) openStore() (*share.DirectoryStore, error) {
	if s.directory != "" {
		return share.OpenDirectoryStore(s.directory)
	}
	configuration, err := os.UserConfigDir()
	if err != nil {
		return nil, err
	}
	return share.OpenDirectoryStore(filepath.Join(configuration, "lanewise"))
}

func (s *shareFlags) limitOn(address net.Addr) int {
	switch {
	case s.limit > 0:
		return int(s.limit)
	case address.(*net.TCPAddr).IP.IsLoopback() && !s.behindProxy:
		return loopbackShareLimit
	}
	return publicShareLimit
}
