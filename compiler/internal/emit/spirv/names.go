package spirv

// This file looks up any opcode or enumerant of SPIR-V by its name in the specification.

import (
	"cmp"
	_ "embed"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/internal/lazy"
)

// nameTable is written by internal/namegen. After a line "KIND:", each line has a name with its
// aliases, its number, an instruction's operands, and "+" before each capability, extension or version that
// it requires. An operand is T for the result type, R for the result, the kind of an enumerant, "%"
// and the kind of an enumerant that is passed as a constant's ID, or else "_". "?" marks it as optional.
//
//go:embed names_gen.txt
var nameTable string

// A definition is one row of nameTable.
type definition struct {
	name         string
	number       uint32
	operands     []string
	requirements []string
	minorVersion int
}

var cachedDefinitions lazy.Value[map[string]*definition]

// definitions has each by KIND.NAME and by KIND.NUMBER, and never changes once it is built.
func definitions() map[string]*definition { return cachedDefinitions.Get(buildDefinitions) }

func buildDefinitions() map[string]*definition {
	all, kind := map[string]*definition{}, ""
	for line := range strings.Lines(nameTable) {
		words := strings.Fields(line)
		if len(words) == 1 {
			kind = strings.TrimSuffix(words[0], ":")
			continue
		}
		names := strings.Split(words[0], "|")
		number, _ := strconv.ParseUint(words[1], 0, 32)
		d := &definition{name: names[0], number: uint32(number)}
		for _, word := range words[2:] {
			if minor, isVersion := strings.CutPrefix(word, "+1."); isVersion {
				d.minorVersion, _ = strconv.Atoi(minor)
			} else if requirement, isRequirement := strings.CutPrefix(word, "+"); isRequirement {
				d.requirements = append(d.requirements, requirement)
			} else {
				d.operands = append(d.operands, word)
			}
		}
		for _, name := range append(names, strconv.Itoa(int(number))) {
			all[kind+"."+name] = d
		}
	}
	return all
}

// findEnumerant resolves name as an enumerant of kind, or else as one that starts with its own kind,
// such as ScopeDevice. It returns nil if there is none.
func findEnumerant(kind, name string) *definition {
	found := definitions()[kind+"."+name]
	for length := 1; found == nil && length < min(len(name), maxKindLength); length++ {
		found = definitions()[name[:length]+"."+name[length:]]
	}
	return found
}

// maxKindLength is more than the length of any kind's name.
const maxKindLength = 64

// An enumerant is an operand that is a number in the binary, and a name in the listing.
type enumerant struct {
	name   string
	number uint32
}

// requireAll declares the version, the capabilities and the extensions that d requires.
func (e *emitter) requireAll(d *definition) {
	e.minorVersion = max(e.minorVersion, d.minorVersion)
	for _, name := range d.requirements {
		e.require(name)
	}
}

// findUnlistedTerm returns a term that grammar.go does not list. An unknown opcode is named by its number.
func findUnlistedTerm(kind, name string) (term, bool) {
	if d := definitions()[kind+"."+name]; d != nil {
		return term{d.number, cmp.Or(d.requirements...)}, true
	}
	number, err := strconv.ParseUint(name, 10, 16)
	return term{number: uint32(number)}, err == nil
}
