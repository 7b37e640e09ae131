//go:build ignore

package tfbridge

import (
	"bytes"
	"encoding/json"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/rawstate"
)

//fix:summary Keep the digits of whole numbers beyond 2^53

//fix:fields rawstate.go replaceDelta
type _ struct {
	// Exact is Raw as text, where storing Raw in a PropertyValue would round a number in it.
	Exact string `json:"exact,omitempty"`
}

//fix:value rawstate.go rawStateDeltaHelper.replaceDeltaAt return
func _() RawStateDelta {
	return withExactNumbers(original)
}

//fix:before rawstate.go RawStateDelta.recoverRepr if:IsSecret
func _() {
	if d.Replace != nil && d.Replace.Exact != "" {
		return rawstate.State(rawstate.RawState(d.Replace.Exact)), nil
	}
}

//fix:value rawstate.go rawStateDeltaHelper.computeDeltaAt return#4
func _() RawStateDelta {
	return withExactNumbers(original)
}

func withExactNumbers(d RawStateDelta) RawStateDelta {
	tokens := json.NewDecoder(bytes.NewReader(d.Replace.Raw))
	tokens.UseNumber()
	for token, err := tokens.Token(); err == nil; token, err = tokens.Token() {
		number, _ := token.(json.Number)
		if n, err := number.Int64(); err == nil && (n > 1<<53 || n < -1<<53) {
			return RawStateDelta{Replace: &replaceDelta{Raw: d.Replace.Raw, Exact: string(d.Replace.Raw)}}
		}
	}
	return d
}
