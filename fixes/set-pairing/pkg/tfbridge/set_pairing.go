//go:build ignore

package tfbridge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Add a helper that pairs the elements of two sets
//fix:needs value-identity

// How unlikely it is that one value became another. Each outweighs any usual number of the one before.
const (
	gapRespelled  = 1
	gapProvided   = 100
	gapNormalized = 10_000
	gapUnrelated  = 1_000_000
	gapUnpaired   = 1_000_000_000
)

// pairWith finds, for each value of from, the index of its version in to, or -1. The gaps are the least in all.
// Equal values of from share a partner, as a set holds them only once.
func (s *valueShape) pairWith(from, to []resource.PropertyValue) []int {
	free := map[string][]int{}
	for j, v := range to {
		identity := s.identity(v)
		free[identity] = append(free[identity], j)
	}
	partners, taken := make([]int, len(from)), make([]bool, len(to))
	firsts, sameAs := map[string]int{}, map[int]int{}
	var unpaired []int
	identities := make([]string, len(from))
	for i, v := range from {
		identity := s.identity(v)
		partners[i], identities[i] = -1, identity
		if first, seen := firsts[identity]; seen && !v.ContainsUnknowns() {
			sameAs[i] = first
			continue
		}
		firsts[identity] = i
		if equals := free[identity]; len(equals) > 0 {
			partners[i], taken[equals[0]], free[identity] = equals[0], true, equals[1:]
		} else {
			unpaired = append(unpaired, i)
		}
	}
	// A tie is settled by the values, and never by the order in which the program has them.
	slices.SortStableFunc(unpaired, func(a, b int) int { return strings.Compare(identities[a], identities[b]) })
	var left []int
	for j := range to {
		if !taken[j] {
			left = append(left, j)
		}
	}
	// Going without a partner is worse than any gap, and all unrelated pairs are about as bad.
	gaps := make([][]int, len(unpaired))
	for k, i := range unpaired {
		gaps[k] = slices.Repeat([]int{gapUnpaired}, max(len(left), len(unpaired)))
		for n, j := range left {
			if gaps[k][n] = s.gap(from[i], to[j]); gaps[k][n] >= gapUnrelated {
				gaps[k][n] = gapUnpaired/2 + gaps[k][n]/gapUnrelated
			}
		}
	}
	for k, n := range cheapestAssignment(gaps) {
		if n < len(left) {
			partners[unpaired[k]] = left[n]
		}
	}
	for i, first := range sameAs {
		partners[i] = partners[first]
	}
	return partners
}

// gap measures what a provider would have had to do to make b of a.
func (s *valueShape) gap(a, b resource.PropertyValue) int {
	gap := s.gapAsWritten(a, b)
	if gap == 0 || !s.isMap() || !a.IsObject() {
		return gap
	}
	// SDKv2 may drop a map's null entries.
	kept := a.ObjectValue().Copy()
	maps.DeleteFunc(kept, func(_ resource.PropertyKey, v resource.PropertyValue) bool { return v.IsNull() })
	if len(kept) == len(a.ObjectValue()) {
		return gap
	}
	return min(gap, gapProvided+s.gapAsWritten(resource.NewProperty(kept), b))
}

func (s *valueShape) gapAsWritten(a, b resource.PropertyValue) int {
	switch {
	case a.IsNull() && b.IsNull(), a.IsComputed() && b.IsComputed():
		return 0
	case a.ContainsUnknowns() && b.IsComputed():
		return gapProvided + gapRespelled
	case s.isBlank(a) && s.isBlank(b) && (s.tfs == nil || s.isBlocks() || !isFrameworkSchema(s.tfs)):
		if a.IsNull() == b.IsNull() {
			return 0
		}
		return gapRespelled
	case s.isEmpty(a) && s.isComputed() && (a.IsNull() || !s.keepsEmpty()):
		return gapProvided * partsOf(b) // so that an input which says some of it is nearer
	case s.isBlank(a) && b.IsComputed() && s.isComputed() && !isFrameworkSchema(s.tfs): // SDKv2 takes a zero for unset
		return gapProvided
	case b.IsComputed() && s.isSequence() && !s.isEmpty(a):
		return gapUnrelated
	case a.IsComputed() || b.IsComputed():
		return gapNormalized
	case a.IsNull() || b.IsNull():
		return gapUnrelated
	case s.isSequence():
		return s.sequenceGap(s.elementsOf(a), s.elementsOf(b))
	case a.IsObject() && b.IsObject():
		total := 0
		for key := range combinePropertyMapKeys(a.ObjectValue(), b.ObjectValue()) {
			_, inA := a.ObjectValue()[key]
			_, inB := b.ObjectValue()[key]
			if child := s.child(key); !s.isObject() && inA != inB {
				total += gapUnrelated
			} else if !s.isObject() || child.tfs != nil {
				total += child.gap(a.ObjectValue()[key], b.ObjectValue()[key])
			}
		}
		return total
	case s.identity(a) == s.identity(b):
		return 0
	case a.IsString() && b.IsString() && s.isStoredAs(a.StringValue(), b.StringValue()):
		return gapRespelled
	case a.IsString() && b.IsString() && s.tfs != nil && !isFrameworkSchema(s.tfs) &&
		strings.EqualFold(a.StringValue(), b.StringValue()):
		return gapNormalized
	case a.IsString() != b.IsString() && fmt.Sprint(a.V) == fmt.Sprint(b.V): // a release has changed the type
		return gapRespelled
	default:
		return gapUnrelated
	}
}

// keepsEmpty reports whether the provider is sure to plan an empty input as it is, as the Framework must for
// an attribute.
func (s *valueShape) keepsEmpty() bool {
	_, isDynamic := s.tfs.(protocolSchema)
	return !isDynamic && isFrameworkSchema(s.tfs) && !s.isBlocks()
}

func (s *valueShape) isStoredAs(a, b string) bool {
	if s.tfs == nil || isFrameworkSchema(s.tfs) {
		return false
	}
	store := s.tfs.StateFunc()
	return store != nil && store(a) == b
}

func (s *valueShape) sequenceGap(as, bs []resource.PropertyValue) (total int) {
	if s.is(shim.TypeList) {
		for i := range min(len(as), len(bs)) {
			total += s.element().gap(as[i], bs[i])
		}
		return total + gapUnrelated*(max(len(as), len(bs))-min(len(as), len(bs)))
	}
	nearestToB := slices.Repeat([]int{gapUnrelated}, len(bs))
	for _, a := range as {
		nearest := gapUnrelated
		for j, b := range bs {
			gap := s.element().gap(a, b)
			nearest, nearestToB[j] = min(nearest, gap), min(nearestToB[j], gap)
		}
		total += nearest
	}
	for _, gap := range nearestToB {
		total += gap
	}
	return total
}

func partsOf(v resource.PropertyValue) int {
	parts := 1
	if v.IsArray() {
		for _, e := range v.ArrayValue() {
			parts += partsOf(e)
		}
	} else if v.IsObject() {
		for _, e := range v.ObjectValue() {
			parts += partsOf(e)
		}
	}
	return parts
}
