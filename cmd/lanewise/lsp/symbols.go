package lsp

// This file serves a document's outline and its semantic tokens.

import (
	"slices"

	"github.com/lanewise/lanewise/protocol"
)

// symbolKinds has the protocol's numbers, from those that every editor supports.
var symbolKinds = map[protocol.SymbolKind]int{
	protocol.NamespaceSymbol: 3, protocol.TypeSymbol: 5, protocol.MemberSymbol: 8, protocol.FunctionSymbol: 12,
	protocol.VariableSymbol: 13, protocol.ConstantSymbol: 14, protocol.MacroSymbol: 14,
}

func (s *server) listSymbols(d *document, p params) (any, error) {
	answer, err := s.query(protocol.Outline, d, p)
	if answer == nil {
		return nil, err
	}
	var symbols []object
	for _, symbol := range answer.Symbols {
		symbols = append(symbols, object{
			"name": symbol.Name, "kind": symbolKinds[symbol.Kind], "location": s.locationOf(symbol.Place), "containerName": symbol.Container,
		})
	}
	return symbols, nil
}

var (
	tokenTypes     = []string{"variable", "property", "function", "type", "namespace", "macro"}
	tokenModifiers = []string{"declaration", "readonly", "defaultLibrary", "uniform"}
)

func (s *server) listSemanticTokens(d *document, p params) (any, error) {
	answer, err := s.query(protocol.Names, d, p)
	data := []int{}
	if answer == nil {
		return object{"data": data}, err
	}
	var previous position
	for _, symbol := range answer.Symbols {
		tokenType, modifiers := max(slices.Index(tokenTypes, string(symbol.Kind)), 0), 0
		if symbol.Kind == protocol.MemberSymbol || symbol.Kind == protocol.SwizzleSymbol {
			tokenType = slices.Index(tokenTypes, "property")
		}
		for bit, isSet := range []bool{symbol.IsDeclaration, symbol.Kind == protocol.ConstantSymbol, symbol.IsLibrary, symbol.IsUniform} {
			if isSet {
				modifiers |= 1 << bit
			}
		}
		token := s.spanOf(symbol.Place)
		if token.Start.Line != previous.Line {
			previous.Character = 0
		}
		data = append(data, token.Start.Line-previous.Line, token.Start.Character-previous.Character, token.End.Character-token.Start.Character, tokenType, modifiers)
		previous = token.Start
	}
	return object{"data": data}, nil
}
