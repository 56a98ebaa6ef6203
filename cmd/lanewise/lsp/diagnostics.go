package lsp

// This file checks the open files, and publishes what is wrong with them.

import (
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"

	"github.com/lanewise/lanewise/protocol"
)

type diagnostic struct {
	Range    span     `json:"range"`
	Severity int      `json:"severity"`
	Source   string   `json:"source"`
	Message  string   `json:"message"`
	Related  []object `json:"relatedInformation,omitempty"`
}

var severities = map[protocol.Severity]int{protocol.Error: 1, protocol.Warning: 2}

// checkAll returns each open file's result, and notes what each one reads.
func (s *server) checkAll() map[string]protocol.Result {
	results := map[string]protocol.Result{}
	for file, d := range s.documents {
		if d.language != "" {
			results[file], d.reads = s.compile(file, protocol.Query{Kind: protocol.Problems})
		}
	}
	return results
}

func (s *server) publishDiagnostics() {
	results, found := s.checkAll(), map[string][]*diagnostic{}
	for uri := range s.published {
		found[uri] = nil
	}
	for _, file := range s.openPaths() {
		if uri := s.uriOf(file); found[uri] == nil {
			found[uri] = nil // every open file has a list, though it may be empty
		}
		if s.rootOf(file) == file {
			s.gather(found, file, results[file])
		}
	}
	s.isStale, s.published = false, map[string]bool{}
	for _, uri := range slices.Sorted(maps.Keys(found)) {
		if len(found[uri]) > 0 {
			s.published[uri] = true
		}
		list := append([]*diagnostic{}, found[uri]...) // never null
		s.send(jsonrpc2.NewNotification("textDocument/publishDiagnostics", encode(object{"uri": uri, "diagnostics": list})))
	}
}

// gather adds the diagnostics of one program to those of each URI.
func (s *server) gather(found map[string][]*diagnostic, main string, result protocol.Result) {
	all := result.Diagnostics
	if result.Fault != "" {
		all = append(all, protocol.Diagnostic{Severity: protocol.Error, Message: internalErrorPrefix + result.Fault})
	}
	last := &diagnostic{}
	for _, d := range all {
		hasLocation := s.documents[main].reads[d.File]
		switch {
		case d.Severity == protocol.Note && hasLocation && s.client.TextDocument.PublishDiagnostics.RelatedInformation:
			last.Related = append(last.Related, object{"location": s.locationOf(d.Place), "message": d.Message})
			continue
		case d.Severity == protocol.Note:
			last.Message += "\n" + d.Message
			continue
		case !hasLocation: // it is in the library, or nowhere
			d.Place = protocol.Place{File: main}
		}
		uri := s.uriOf(d.File)
		last = &diagnostic{Range: s.spanOf(d.Place), Severity: severities[d.Severity], Source: "lanewise", Message: d.Message}
		// Two programs may share a header.
		if !slices.ContainsFunc(found[uri], func(old *diagnostic) bool { return old.Range == last.Range && old.Message == last.Message }) {
			found[uri] = append(found[uri], last)
		}
	}
}
