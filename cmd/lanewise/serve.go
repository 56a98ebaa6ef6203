package main

// This file has the serve command.

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/playground/site"
)

// shutdownGrace is how long requests get to finish once the server is told to stop.
const shutdownGrace = 2 * time.Second

func serveCommand() *cobra.Command {
	command := &cobra.Command{Use: "serve", Short: "Serve the playground", Args: cobra.NoArgs}
	address := command.Flags().String("addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	var shares shareFlags
	shares.register(command.Flags())
	command.RunE = func(*cobra.Command, []string) error {
		handler, err := site.Handler()
		if err != nil {
			return err
		}
		ctx, stopListening := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stopListening()
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return fmt.Errorf("%w (choose another address with --addr)", err)
		}
		if handler, err = shares.addTo(handler, listener.Addr()); err != nil {
			return errors.Join(err, listener.Close())
		}
		fmt.Printf("The playground is at http://%s/\n", listener.Addr())
		return serveUntil(ctx, listener, handler)
	}
	return command
}

func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(stallDetectingListener{listener}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
