// This file identifies the warnings that can be configured one at a time.

package source

import (
	"strconv"

	"github.com/lanewise/lanewise/protocol"
)

// A WarningID is the number that slangc has for the same warning.
type WarningID int

// The warnings that have IDs.
const (
	MacroRedefinition      WarningID = 15400
	UserDefinedWarning     WarningID = 15901
	UnknownAttribute       WarningID = 31000
	DeprecatedUsage        WarningID = 31200
	BindingsOverlap        WarningID = 39001
	BindlessSpaceInUse     WarningID = 39012
	BindingOfUniformData   WarningID = 39071
	MissingReturn          WarningID = 41010
	UninitializedVariable  WarningID = 41016
	UninitializedGlobal    WarningID = 41017
	UninitializedOutput    WarningID = 41018
	UninitializedField     WarningID = 41020
	UnsupportedPreciseMath WarningID = 56005
)

var warningNames = [...]struct {
	id   WarningID
	name string
}{
	{MacroRedefinition, "macro-redefinition"},
	{UserDefinedWarning, "user-defined-warning"},
	{UnknownAttribute, "unknown-attribute-name"},
	{DeprecatedUsage, "deprecated-usage"},
	{BindingsOverlap, "parameter-bindings-overlap"},
	{BindlessSpaceInUse, "requested-bindless-space-index-unavailable"},
	{BindingOfUniformData, "binding-attribute-ignored-on-uniform"},
	{MissingReturn, "missing-return"},
	{UninitializedVariable, "using-uninitialized-variable"},
	{UninitializedGlobal, "using-uninitialized-global-variable"},
	{UninitializedOutput, "returning-with-uninitialized-out"},
	{UninitializedField, "constructor-uninitialized-field"},
	{UnsupportedPreciseMath, "precise-qualifier-unsupported-on-target"},
}

// getWarningMode returns what becomes of the warning id, whose override may be by number or by name.
func (d *Diagnostics) getWarningMode(id WarningID) protocol.Warnings {
	mode, isOverridden := d.WarningOverrides[strconv.Itoa(int(id))]
	for _, row := range warningNames {
		if row.id == id && !isOverridden {
			mode, isOverridden = d.WarningOverrides[row.name]
		}
	}
	if !isOverridden {
		return d.Warnings
	}
	return mode
}

// WarnWithIDf is Warnf for a warning that has an ID.
func (d *Diagnostics) WarnWithIDf(id WarningID, pos Pos, format string, args ...any) {
	d.warn(d.getWarningMode(id), pos, format, args...)
}
