package values

import (
	"math/big"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// BeyondFloat64 reports whether v is a whole number that Pulumi's numbers cannot hold.
func BeyondFloat64(v scenario.Value) bool {
	const fewestDigits = 16
	if v.Kind() != scenario.KindNumber || len(v.Text()) < fewestDigits {
		return false
	}
	n, err := strconv.ParseInt(v.Text(), 10, 64)
	_, accuracy := new(big.Float).SetInt64(n).Float64()
	return err == nil && accuracy != big.Exact
}
