//go:build ignore

package tfbridge

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:before schema.go extractSchemaInputsObject return
func _() {
	if optin.ImportDropsZeros() {
		restoreExcluders(state, v, tfs, ps)
		restoreDemandedZeros(state, v, tfs, ps)
	}
}

// restoreExcluders puts back a value that equals its Terraform default, if it is what keeps out another field's
// Pulumi default.
func restoreExcluders(state, inputs resource.PropertyMap, tfs shim.SchemaMap, ps map[string]*SchemaInfo) {
	excludes := func(field shim.Schema, other string) bool {
		return slices.Contains(field.ConflictsWith(), other) || slices.Contains(field.ExactlyOneOf(), other)
	}
	for _, key := range state.StableKeys() {
		name, field, info := getInfoFromPulumiName(key, tfs, ps)
		if field == nil || inputs.HasValue(key) || !state.HasValue(key) {
			continue
		} else if dv := getDefaultValue(field, info); dv == nil || reflect.ValueOf(dv).IsZero() {
			continue
		}
		for otherName, otherInfo := range ps {
			other, ok := tfs.GetOk(otherName)
			if ok && otherName != name && otherInfo != nil && otherInfo.HasDefault() &&
				(excludes(field, otherName) || excludes(other, name)) {
				inputs[key] = extractSchemaInputs(state[key], field, info)
			}
		}
	}
}

// fieldRules is what only an SDKv2 schema can tell.
type fieldRules interface {
	RequiredWith() []string
	IsUnsetWhenEmpty() bool
}

// restoreDemandedZeros puts back the zeros without which the inputs fail RequiredWith or ExactlyOneOf, which
// count a zero as set.
func restoreDemandedZeros(state, inputs resource.PropertyMap, tfs shim.SchemaMap, ps map[string]*SchemaInfo) {
	keyOf := func(path string) resource.PropertyKey {
		return resource.PropertyKey(TerraformToPulumiNameV2(path[strings.LastIndex(path, ".")+1:], tfs, ps))
	}
	isSet := func(path string) bool { return inputs.HasValue(keyOf(path)) }
	restore := func(path string) bool {
		key := keyOf(path)
		_, field, info := getInfoFromPulumiName(key, tfs, ps)
		rules, ok := field.(fieldRules)
		if !ok || isSet(path) || !state.HasValue(key) || !field.Optional() {
			return false
		}
		if v := state[key]; rules.IsUnsetWhenEmpty() && v.IsArray() && len(v.ArrayValue()) == 0 {
			return false
		}
		if input := extractSchemaInputs(state[key], field, info); !input.IsNull() { // as it is for a secret null
			inputs[key] = input
		}
		return isSet(path)
	}
	for restored := true; restored; { // a field that is put back can demand others
		restored = false
		for _, key := range state.StableKeys() {
			_, field, info := getInfoFromPulumiName(key, tfs, ps)
			rules, ok := field.(fieldRules)
			if !ok {
				continue
			}
			if choices := field.ExactlyOneOf(); !slices.ContainsFunc(choices, isSet) {
				restored = slices.ContainsFunc(choices, restore) || restored
			}
			willBeSet := inputs.HasValue(key) || info != nil && info.HasDefault()
			for _, path := range rules.RequiredWith() {
				restored = willBeSet && restore(path) || restored
			}
		}
	}
}
