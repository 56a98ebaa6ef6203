package optimize

// This file reads simplify.rules, and generates each rule's commuted forms.

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lanewise/lanewise/ir"
)

//go:embed simplify.rules
var ruleText string

// loadRules returns the rules for each operation, in order.
var loadRules = sync.OnceValue(func() *[ir.OpCount][]rule {
	var byOp [ir.OpCount][]rule
	var modes mode
	for line := range strings.Lines(ruleText) {
		line, _, _ = strings.Cut(line, ";")
		line = strings.TrimSpace(line)
		if heading, isHeading := strings.CutPrefix(line, "["); isHeading {
			modes = parseModes(strings.TrimSuffix(heading, "]"))
			continue
		}
		for _, tokens := range expandAlternatives(strings.Fields(spaceParentheses.Replace(line))) {
			parsed := parseRule(tokens)
			for _, pattern := range commutePattern(parsed.pattern) {
				form := parsed
				form.text, form.modes, form.pattern = line, modes, pattern
				for n, operand := range pattern.args {
					form.operandOps[n] = operand.op
				}
				byOp[pattern.op] = append(byOp[pattern.op], form)
			}
		}
	}
	return &byOp
})

var (
	spaceParentheses = strings.NewReplacer("(", " ( ", ")", " ) ")
	modeNames        = map[string]mode{"gang": gangMode, "split": splitMode, "gpu": gpuMode}
)

func parseModes(names string) (modes mode) {
	for name := range strings.FieldsSeq(names) {
		modes |= modeNames[name]
	}
	return modes
}

// expandAlternatives returns the tokens once for each choice in a|b, and nothing for an empty line.
func expandAlternatives(tokens []string) (lines [][]string) {
	count := 0
	for _, token := range tokens {
		count = max(count, 1+strings.Count(token, "|"))
	}
	for choice := range count {
		line := slices.Clone(tokens)
		for n, token := range tokens {
			if strings.Contains(token, "|") {
				line[n] = strings.Split(token, "|")[choice]
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// commutePattern returns t with the operands of its commutative operations in every order, except
// that constants stay on the right.
func commutePattern(t *term) []*term {
	forms := []*term{t}
	for n, operand := range t.args {
		var extended []*term
		for _, operandForm := range commutePattern(operand) {
			for _, form := range forms {
				changed := *form
				changed.args = slices.Clone(form.args)
				changed.args[n] = operandForm
				extended = append(extended, &changed)
			}
		}
		forms = extended
	}
	if !t.op.IsCommutative() || t.args[1].op == ir.Const {
		return forms
	}
	for _, form := range forms {
		swapped := *form
		swapped.args = []*term{form.args[1], form.args[0]}
		forms = append(forms, &swapped)
	}
	return forms
}

type ruleParser struct {
	tokens    []string
	variables []string
}

// rule: term ["if" term...] "=>" term
func parseRule(tokens []string) (r rule) {
	p := &ruleParser{tokens: tokens, variables: []string{rootVariable: "it"}}
	r.pattern = p.parseTerm()
	r.pattern.variable = rootVariable
	if p.accept("if") {
		for p.tokens[0] != "=>" {
			r.conditions = append(r.conditions, p.parseTerm())
		}
	}
	variableCount, hasArrow := len(p.variables), p.accept("=>")
	if r.result = p.parseTerm(); !hasArrow || len(p.tokens) > 0 || len(p.variables) > min(variableCount, maxVariables) {
		panic(fmt.Sprint("malformed rule: ", tokens))
	}
	return r
}

func (p *ruleParser) next() (token string) {
	token, p.tokens = p.tokens[0], p.tokens[1:]
	return token
}

func (p *ruleParser) accept(token string) bool {
	return p.tokens[0] == token && p.next() == token
}

func (p *ruleParser) resolveVariable(name string) int {
	if name == "_" {
		return noVariable
	}
	if !slices.Contains(p.variables, name) {
		p.variables = append(p.variables, name)
	}
	return slices.Index(p.variables, name)
}

// term: [NAME ":"] "(" NAME term... ")" | ["#" | "$"] NAME | NUMBER | "poison"
func (p *ruleParser) parseTerm() *term {
	switch token := p.next(); {
	case token == "(":
		t := newCallTerm(p.next())
		for !p.accept(")") {
			t.args = append(t.args, p.parseTerm())
		}
		return t
	case strings.HasSuffix(token, ":"):
		t := p.parseTerm()
		t.variable = p.resolveVariable(token[:len(token)-1])
		return t
	case token == "poison":
		return newCallTerm(token)
	case token[0] == '#':
		return &term{kind: constantTerm, op: ir.Const, variable: p.resolveVariable(token[1:])}
	case token[0] == '$':
		return &term{kind: splatConstantTerm, op: ir.Const, variable: p.resolveVariable(token[1:])}
	case strings.ContainsAny(token[:1], "-0123456789"):
		t := &term{kind: integerTerm, op: ir.Const, variable: noVariable}
		if t.number, _ = strconv.ParseFloat(token, 64); strings.Contains(token, ".") {
			t.kind = floatTerm
		}
		return t
	default:
		return &term{kind: valueTerm, variable: p.resolveVariable(token)}
	}
}

func newCallTerm(name string) *term {
	t := &term{variable: noVariable}
	name, t.isNegated = strings.CutPrefix(name, "!")
	switch t.condition, t.function = ruleConditions[name], ruleFunctions[name]; {
	case t.condition != nil:
		t.kind = conditionTerm
	case t.function != nil:
		t.kind = functionTerm
	case name == "?":
		t.kind = anyBinaryTerm
	default:
		if t.kind, t.op = operationTerm, ir.ParseOp(name); t.op == ir.Invalid {
			panic("unknown name in a rule: " + name)
		}
	}
	return t
}
