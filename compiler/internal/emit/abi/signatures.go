package abi

// This file writes the exports as JSON, for callers that read them as they run.

import (
	"encoding/json"

	"github.com/lanewise/lanewise/protocol"
)

var kindNames = [...]string{Number: "number", Array: "array", Record: "record", Pointer: "pointer", Reference: "reference"}

// Types can lead back to themselves, so each is listed once and referred to by its index.
type signatures struct {
	Exports []listedFunction `json:"exports"`
	Types   []listedType     `json:"types"`
	Lines   string           `json:"lines"`

	queue   []*Type
	indices map[*Type]int
}

type listedFunction struct {
	Name       string         `json:"name"`
	Parameters []listedMember `json:"parameters,omitempty"`
	Result     listedMember   `json:"result,omitzero"`
}

// A listedMember is a Value or a Field.
type listedMember struct {
	Name     string `json:"name"`
	Type     int    `json:"type"`
	Offset   int    `json:"offset,omitempty"`
	Word     string `json:"word,omitempty"`
	Indirect bool   `json:"indirect,omitempty"`
}

type listedType struct {
	Kind     string          `json:"kind"`
	Size     int             `json:"size"`
	Name     string          `json:"name,omitempty"`
	Scalar   protocol.Scalar `json:"scalar,omitempty"`
	Values   []EnumValue     `json:"values,omitempty"`
	Elem     *int            `json:"elem,omitempty"`
	Stride   int             `json:"stride,omitempty"`
	Length   int             `json:"length,omitempty"`
	ReadOnly bool            `json:"readOnly,omitempty"`
	Fields   []listedMember  `json:"fields,omitempty"`
}

// Signatures returns the text of protocol.Signatures. The lines are as in a protocol.RunPlan.
func (m *Module) Signatures(lines string) string {
	s := &signatures{Exports: []listedFunction{}, Types: []listedType{}, Lines: lines, indices: map[*Type]int{}}
	for _, f := range m.Exports {
		listed := listedFunction{Name: f.Name}
		for _, parameter := range f.Parameters {
			listed.Parameters = append(listed.Parameters, s.value(parameter))
		}
		if f.Result.Type != nil {
			listed.Result = s.value(f.Result)
		}
		s.Exports = append(s.Exports, listed)
	}
	for n := 0; n < len(s.queue); n++ {
		s.Types = append(s.Types, s.list(s.queue[n]))
	}
	text, _ := json.Marshal(s) // these types always encode
	return string(text)
}

func (s *signatures) value(v Value) listedMember {
	return listedMember{Name: v.Name, Type: s.index(v.Type), Word: v.Word, Indirect: v.Indirect}
}

func (s *signatures) index(t *Type) int {
	if _, queued := s.indices[t]; !queued {
		s.indices[t], s.queue = len(s.queue), append(s.queue, t)
	}
	return s.indices[t]
}

func (s *signatures) list(t *Type) listedType {
	listed := listedType{
		Kind: kindNames[t.Kind], Size: t.Size, Name: t.Name, Scalar: t.Scalar, Stride: t.Stride, Length: t.Len, ReadOnly: t.ReadOnly,
	}
	if t.Enum != nil {
		listed.Name, listed.Values = t.Enum.Name, t.Enum.Values
	}
	if t.Elem != nil {
		listed.Elem = new(s.index(t.Elem))
	}
	for _, field := range t.Fields {
		listed.Fields = append(listed.Fields, listedMember{Name: field.Name, Type: s.index(field.Type), Offset: field.Offset})
	}
	return listed
}
