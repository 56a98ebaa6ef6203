package lsp

// This file exchanges capabilities with the editor.

import (
	"go.lsp.dev/jsonrpc2"
)

// clientCapabilities has those that change a response.
type clientCapabilities struct {
	Workspace struct {
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
	}
	TextDocument struct {
		Hover      struct{ ContentFormat []string }
		Completion struct {
			// The kinds above 18 need a ValueSet.
			CompletionItemKind struct{ ValueSet []int }
		}
		SignatureHelp struct {
			SignatureInformation struct {
				ParameterInformation struct{ LabelOffsetSupport bool }
			}
		}
		PublishDiagnostics struct{ RelatedInformation bool }
		Rename             struct{ PrepareSupport bool }
	}
}

func (s *server) initialize(p params) object {
	const incremental = 2
	s.isInitialized, s.client = true, p.Capabilities
	for _, directory := range p.WorkspaceFolders {
		s.roots = append(s.roots, pathOf(directory.URI))
	}
	if s.roots == nil && p.RootURI != "" {
		s.roots = []string{pathOf(p.RootURI)}
	}
	s.scan()
	var renameProvider any = true
	if s.client.TextDocument.Rename.PrepareSupport {
		renameProvider = object{"prepareProvider": true}
	}
	return object{
		"serverInfo": object{"name": "lanewise"},
		"capabilities": object{
			"positionEncoding":       "utf-16",
			"textDocumentSync":       object{"openClose": true, "change": incremental, "save": true},
			"hoverProvider":          true,
			"definitionProvider":     true,
			"completionProvider":     object{"triggerCharacters": []string{".", ">", ":"}},
			"signatureHelpProvider":  object{"triggerCharacters": []string{"(", ","}},
			"referencesProvider":     true,
			"renameProvider":         renameProvider,
			"documentSymbolProvider": true,
			"semanticTokensProvider": object{"full": true, "legend": object{"tokenTypes": tokenTypes, "tokenModifiers": tokenModifiers}},
		},
	}
}

func (s *server) registerFileWatcher() {
	if !s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return
	}
	// An include may have any extension, so C's are watched too.
	watcher := object{"globPattern": "**/*.{ispc,isph,slang,slangh,hlsl,hlsli,fx,fxh,compute,h,hpp,inc}"}
	registration := object{"id": "sources", "method": "workspace/didChangeWatchedFiles", "registerOptions": object{"watchers": []object{watcher}}}
	s.send(jsonrpc2.NewCall(jsonrpc2.NewStringID("sources"), "client/registerCapability", encode(object{"registrations": []object{registration}})))
}
