package values

import (
	"math/big"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Composed returns a value with its strings and keys in Unicode's composed form, which is the only one that Terraform has.
func Composed(v scenario.Value) scenario.Value {
	return v.Transform(func(part scenario.Value) scenario.Value {
		if part.Kind() == scenario.KindString {
			return scenario.String(norm.NFC.String(part.Text())).WithSecret(part.IsSecret())
		}
		for _, key := range part.Keys() {
			if composed := norm.NFC.String(key); composed != key {
				part = part.Without(key).With(composed, part.Get(key))
			}
		}
		return part
	})
}

// IsDefault reports whether a value is the field's default, which a provider may declare with its text decomposed.
func IsDefault(f *scenario.Field, v scenario.Value) bool {
	return !f.Default.IsNull() && Composed(f.Default).Equal(Composed(v))
}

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
