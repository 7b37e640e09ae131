//go:build ignore

package tfbridge

import (
	"maps"
)

//fix:summary Read a kept asset alike on both sides of a diff
//fix:needs assets-share-one-slot

//fix:before provider.go Provider.Diff call:makeDetailedDiffV2
func _() {
	// A value that the plan keeps must be read as the same asset on both sides.
	both := AssetTable{}
	maps.Copy(both, assets)
	for field, asset := range oldAssets {
		both.add(field, asset)
	}
	assets, oldAssets = both, both
}
