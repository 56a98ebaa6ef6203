// Package lsp serves the compiler's diagnostics and queries over the Language Server Protocol.
//
// This package is not promised API.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// The error codes that the protocol adds to those of JSON-RPC.
const (
	notInitialized   = -32002
	requestCancelled = -32800
	requestFailed    = -32803
)

type object = map[string]any

// A message is a request or a notification.
type message struct {
	isRequest bool
	id        jsonrpc2.ID
	method    string
	params    params
	// err is set for a message that cannot be decoded.
	err error
}

// params has the fields of all the methods that are served.
type params struct {
	Capabilities     clientCapabilities
	RootURI          string
	WorkspaceFolders []struct{ URI string }
	TextDocument     struct{ URI, LanguageID, Text string }
	ContentChanges   []struct {
		Range *span
		Text  string
	}
	Position position
	Context  struct{ IncludeDeclaration bool }
	NewName  string
	// ID is that of the request to cancel.
	ID json.RawMessage
}

type server struct {
	workspace
	stream                    jsonrpc2.Stream
	writeErr                  error
	client                    clientCapabilities
	isInitialized, isShutDown bool
	// isStale says that the diagnostics were published before the latest change.
	isStale bool
	// isCancelled has an entry for each request that has been read and not yet served.
	isCancelled sync.Map
}

// Serve serves an editor until that sends exit. Every compilation starts from settings, and reads
// from disk the files that the editor does not have open.
func Serve(in io.ReadCloser, out io.Writer, settings protocol.Request, diskFiles compiler.FileSystem) error {
	connection := struct {
		io.ReadCloser
		io.Writer
	}{in, out}
	s := &server{workspace: newWorkspace(settings, diskFiles), stream: jsonrpc2.NewHeaderStream(connection)}
	messages := make(chan message, 64)
	var readErr error
	go func() {
		readErr = s.readMessages(messages)
		close(messages)
	}()
	for m := range messages {
		if m.method == "exit" {
			return s.checkShutDown()
		}
		// Diagnostics wait until the queue is empty, so a burst of keys costs one check.
		if s.handle(m); s.isStale && len(messages) == 0 {
			s.publishDiagnostics()
		}
		if s.writeErr != nil {
			return s.writeErr
		}
	}
	if errors.Is(readErr, io.EOF) {
		return s.checkShutDown()
	}
	return readErr
}

func (s *server) checkShutDown() error {
	if !s.isShutDown {
		return errors.New("the editor exited without a shutdown request")
	}
	return nil
}

func (s *server) readMessages(messages chan<- message) error {
	for {
		received, _, err := s.stream.Read(context.Background())
		if _, isMalformed := errors.AsType[*jsonrpc2.Error](err); isMalformed {
			messages <- message{isRequest: true, err: err}
			continue
		} else if err != nil {
			return err
		}
		request, ok := received.(jsonrpc2.RequestMessage)
		if !ok {
			continue // the response to a registration
		}
		// The stream reuses the bytes of the method and the parameters.
		m := message{method: strings.Clone(request.Method())}
		if len(request.Params()) > 0 {
			if err := json.Unmarshal(request.Params(), &m.params); err != nil {
				m.err = jsonrpc2.Errorf(jsonrpc2.InvalidParams, "invalid parameters for %s: %v", m.method, err)
			}
		}
		if call, ok := received.(*jsonrpc2.Call); ok {
			m.isRequest, m.id = true, call.ID()
			s.isCancelled.Store(m.id, false)
		}
		if m.method == "$/cancelRequest" {
			s.isCancelled.CompareAndSwap(decodeID(m.params.ID), false, true)
		} else {
			messages <- m
		}
	}
}

func decodeID(text json.RawMessage) jsonrpc2.ID {
	var number int64
	if json.Unmarshal(text, &number) == nil {
		return jsonrpc2.NewNumberID(number)
	}
	var name string
	_ = json.Unmarshal(text, &name) // an invalid ID matches no request
	return jsonrpc2.NewStringID(name)
}

// encode cannot fail, since values consist of strings, integers, slices, maps and structs.
func encode(value any) jsonrpc2.RawMessage {
	text, _ := json.Marshal(value)
	return text
}

func (s *server) send(m jsonrpc2.Message) {
	_, err := s.stream.Write(context.Background(), m)
	s.writeErr = errors.Join(s.writeErr, err)
}

func (s *server) handle(m message) {
	s.linesPath = ""
	if isCancelled, _ := s.isCancelled.LoadAndDelete(m.id); isCancelled == true {
		m.err = jsonrpc2.Errorf(requestCancelled, "the request %s was cancelled", m.method)
	}
	switch result, err := s.call(m); {
	case !m.isRequest:
	case err != nil:
		s.send(jsonrpc2.NewResponse(m.id, nil, err))
	default:
		s.send(jsonrpc2.NewResponse(m.id, encode(result), nil))
	}
}

// documentMethods has the requests about an open document.
var documentMethods = map[string]func(*server, *document, params) (any, error){
	"textDocument/hover":               (*server).getHover,
	"textDocument/definition":          (*server).getDefinition,
	"textDocument/completion":          (*server).listCompletions,
	"textDocument/signatureHelp":       (*server).getSignatureHelp,
	"textDocument/references":          (*server).listReferences,
	"textDocument/prepareRename":       (*server).prepareRename,
	"textDocument/rename":              (*server).rename,
	"textDocument/documentSymbol":      (*server).listSymbols,
	"textDocument/semanticTokens/full": (*server).listSemanticTokens,
}

func (s *server) call(m message) (any, error) {
	p := m.params
	switch {
	case m.err != nil:
		return nil, m.err
	case s.isShutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case m.method == "initialize":
		return s.initialize(p), nil
	case !s.isInitialized:
		return nil, jsonrpc2.NewError(notInitialized, "initialize must come first")
	case documentMethods[m.method] != nil:
		if d := s.documents[pathOf(p.TextDocument.URI)]; d != nil {
			return documentMethods[m.method](s, d, p)
		}
		return nil, nil
	}
	switch m.method {
	case "initialized":
		s.registerFileWatcher()
		return nil, nil
	case "shutdown":
		s.isShutDown = true
		return nil, nil
	case "textDocument/didOpen":
		s.open(p.TextDocument.URI, p.TextDocument.LanguageID, p.TextDocument.Text)
	case "textDocument/didChange":
		for _, change := range p.ContentChanges {
			s.change(p.TextDocument.URI, change.Range, change.Text)
		}
	case "textDocument/didClose":
		delete(s.documents, pathOf(p.TextDocument.URI))
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.scan()
	default:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "%s is not supported", m.method)
	}
	s.isStale = true
	return nil, nil
}
