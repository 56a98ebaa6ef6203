package lsp

// This file serves hover, go to definition, signature help and completion.

import (
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"

	"github.com/lanewise/lanewise/protocol"
)

const internalErrorPrefix = "internal error; this is a bug in Lanewise, not in your program: "

func (d *document) newQuery(kind protocol.QueryKind, p params) protocol.Query {
	return protocol.Query{Kind: kind, File: d.path, Line: p.Position.Line + 1, Column: columnOf(d.text, p.Position), NewName: p.NewName}
}

// query runs a query at the position in p. Its result is nil if that finds nothing.
func (s *server) query(kind protocol.QueryKind, d *document, p params) (*protocol.Answer, error) {
	if d.reads == nil && s.isStale {
		s.publishDiagnostics() // which also finds out what includes what
	}
	result, _ := s.compile(s.rootOf(d.path), d.newQuery(kind, p))
	return getAnswer(result)
}

func getAnswer(result protocol.Result) (*protocol.Answer, error) {
	switch {
	case result.Fault != "":
		return nil, jsonrpc2.NewError(jsonrpc2.InternalError, internalErrorPrefix+result.Fault)
	case !result.OK:
		return nil, jsonrpc2.NewError(requestFailed, result.Diagnostics[0].Message)
	}
	return result.Answer, nil
}

func (s *server) getHover(d *document, p params) (any, error) {
	answer, err := s.query(protocol.Hover, d, p)
	if answer == nil {
		return nil, err
	}
	return object{"contents": s.formatHover(answer.Symbols[0], d.language), "range": s.spanOf(answer.Place)}, nil
}

func (s *server) getDefinition(d *document, p params) (any, error) {
	answer, err := s.query(protocol.Definition, d, p)
	if answer == nil {
		return nil, err
	}
	return s.locationOf(answer.Symbols[0].Place), nil
}

// isOperator reports whether text ends in a character that starts completion only as part of "->" or "::".
func isOperator(text string) bool {
	return strings.HasSuffix(text, ">") && !strings.HasSuffix(text, "->") || strings.HasSuffix(text, ":") && !strings.HasSuffix(text, "::")
}

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "`", "\\`", "<", `\<`, "[", `\[`, "#", `\#`, "&", `\&`, "~", `\~`)

func (s *server) formatHover(symbol protocol.Symbol, language protocol.Language) object {
	kind, code, prose := "plaintext", symbol.Declaration, paragraphs(symbol.Doc, strings.Join(symbol.Facts, " · "))
	if code == "" {
		code = symbol.Name
	}
	if formats := s.client.TextDocument.Hover.ContentFormat; len(formats) > 0 && formats[0] == "markdown" {
		kind, code, prose = "markdown", "```"+string(language)+"\n"+code+"\n```", markdownEscapes.Replace(prose)
	}
	return object{"kind": kind, "value": paragraphs(code, prose)}
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

func (s *server) getSignatureHelp(d *document, p params) (any, error) {
	answer, err := s.query(protocol.Signature, d, p)
	if answer == nil {
		return nil, err
	}
	var signatures []object
	for _, symbol := range answer.Symbols {
		parameters := []object{}
		opening := strings.LastIndex(symbol.Declaration, "("+strings.Join(symbol.Parameters, ", ")+")")
		start := unitsIn(symbol.Declaration[:opening+1])
		for _, text := range symbol.Parameters {
			var label any = text
			if s.client.TextDocument.SignatureHelp.SignatureInformation.ParameterInformation.LabelOffsetSupport {
				label = []int{start, start + unitsIn(text)}
			}
			parameters = append(parameters, object{"label": label})
			start += unitsIn(text + ", ")
		}
		signatures = append(signatures, object{"label": symbol.Declaration, "documentation": symbol.Doc, "parameters": parameters})
	}
	return object{"signatures": signatures, "activeSignature": answer.Overload, "activeParameter": answer.Argument}, nil
}

const valueItemKind, lastOriginalItemKind = 12, 18

// itemKinds has the protocol's numbers.
var itemKinds = map[protocol.SymbolKind]int{
	protocol.FunctionSymbol: 3, protocol.MemberSymbol: 5, protocol.SwizzleSymbol: 5, protocol.VariableSymbol: 6,
	protocol.NamespaceSymbol: 9, protocol.KeywordSymbol: 14, protocol.ConstantSymbol: 21, protocol.MacroSymbol: 21,
	protocol.TypeSymbol: 22,
}

func (s *server) listCompletions(d *document, p params) (any, error) {
	answer, err := s.query(protocol.Completion, d, p)
	if answer == nil || answer.Column == answer.EndColumn && isOperator(d.text[:offsetOf(d.text, p.Position)]) {
		return nil, err
	}
	items := []object{}
	typed, isIncomplete := s.spanOf(answer.Place), false
	for _, symbol := range answer.Symbols {
		isIncomplete = isIncomplete || symbol.Kind == protocol.SwizzleSymbol
		kind := itemKinds[symbol.Kind]
		if kind > lastOriginalItemKind && s.client.TextDocument.Completion.CompletionItemKind.ValueSet == nil {
			kind = valueItemKind
		}
		items = append(items, object{
			"label": symbol.Name, "kind": kind, "detail": symbol.Declaration, "documentation": symbol.Doc,
			"textEdit": object{"range": typed, "newText": symbol.Name},
		})
	}
	return object{"isIncomplete": isIncomplete, "items": items}, nil
}
