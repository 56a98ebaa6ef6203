//go:build !embedsite

// This file finds the site for a program that was built with Go alone, as by "go install".

package site

import (
	"context"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/lanewise/lanewise/playground/site/ondemand"
)

func builtSite() (fs.FS, error) {
	ctx, stopListening := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stopListening()
	return ondemand.Site(ctx, os.Stderr)
}
