// Command namegen writes the table of SPIR-V's names that inline assembly is resolved by:
//
//	go run ./internal/namegen spirv.core.grammar.json extinst.glsl.std.450.grammar.json >names_gen.txt
//
// The arguments are the machine-readable grammars in Khronos's SPIRV-Headers. names.go describes the table.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

// A definition is an instruction or an enumerant.
type definition struct {
	Opname, Enumerant, Version string
	Opcode                     int
	Value                      any
	Aliases                    []string
	Capabilities, Extensions   []string
	Operands                   []struct{ Kind, Quantifier string }
}

type grammar struct {
	Instructions []definition
	Kinds        []struct {
		Kind       string
		Enumerants []definition
	} `json:"operand_kinds"`
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: namegen CORE_GRAMMAR GLSL_GRAMMAR")
	}
	core, isEnumeration := readGrammar(os.Args[1]), map[string]bool{}
	for _, kind := range core.Kinds {
		for _, enumerant := range kind.Enumerants {
			if isForShaders(enumerant) {
				if !isEnumeration[kind.Kind] {
					fmt.Printf("%s:\n", kind.Kind)
				}
				isEnumeration[kind.Kind] = true
				printRow(enumerant.Enumerant, enumerant.Value, enumerant, nil)
			}
		}
	}
	fmt.Println("Op:")
	for _, instruction := range core.Instructions {
		if isForShaders(instruction) {
			printRow(instruction.Opname, instruction.Opcode, instruction, formatOperands(instruction, isEnumeration))
		}
	}
	fmt.Println("GLSL:")
	for _, instruction := range readGrammar(os.Args[2]).Instructions {
		printRow(instruction.Opname, instruction.Opcode, instruction, nil)
	}
}

func readGrammar(path string) (g grammar) {
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &g)
	}
	if err != nil {
		log.Fatal(err)
	}
	return g
}

// isForShaders is false for what only OpenCL kernels and FPGAs have.
func isForShaders(d definition) bool {
	isForKernels := func(name string) bool {
		return strings.HasSuffix(name, "INTEL") || strings.HasSuffix(name, "ALTERA") ||
			slices.Contains(strings.Fields("Kernel Pipes DeviceEnqueue Addresses Linkage NamedBarrier PipeStorage SubgroupDispatch"), name)
	}
	return !isForKernels(d.Opname+d.Enumerant) && (d.Capabilities == nil || slices.ContainsFunc(d.Capabilities, func(name string) bool { return !isForKernels(name) }))
}

func formatOperands(instruction definition, isEnumeration map[string]bool) (operands []string) {
	for _, operand := range instruction.Operands {
		kind := "_"
		switch {
		case operand.Kind == "IdResultType":
			kind = "T"
		case operand.Kind == "IdResult":
			kind = "R"
		case operand.Kind == "IdScope" || operand.Kind == "IdMemorySemantics":
			kind = "%" + operand.Kind[len("Id"):]
		case isEnumeration[operand.Kind]:
			kind = operand.Kind
		}
		operands = append(operands, kind+strings.ReplaceAll(operand.Quantifier, "*", "?"))
	}
	return operands
}

func printRow(name string, value any, d definition, operands []string) {
	names := append([]string{name}, d.Aliases...)
	for index, name := range names {
		if d.Opname != "" {
			names[index] = strings.TrimPrefix(name, "Op")
		}
	}
	words := append([]string{strings.Join(names, "|"), fmt.Sprint(value)}, operands...)
	if isCore := d.Version != "None" && d.Version <= "1.3"; len(d.Extensions) == 1 && !isCore {
		words = append(words, "+"+d.Extensions[0])
	} else if d.Extensions == nil && !isCore && d.Version != "None" {
		words = append(words, "+"+d.Version)
	}
	if len(d.Capabilities) == 1 && d.Capabilities[0] != "Shader" && d.Capabilities[0] != "Matrix" {
		words = append(words, "+"+d.Capabilities[0])
	}
	fmt.Println(strings.Join(words, " "))
}
