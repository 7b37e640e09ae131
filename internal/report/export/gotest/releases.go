package gotest

import (
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// upgrading returns, in order, the releases up to this one that raise the schema version.
func upgrading(r release.Release) (all []release.Release) {
	for ; r.Previous != nil; r = *r.Previous {
		if r.Upgrader != nil {
			all = append(all, r)
		}
	}
	slices.Reverse(all)
	return all
}

// movesOf returns a release's upgrader as upgraded takes it.
func movesOf(r release.Release) (moves [][3]string) {
	for _, key := range slices.Sorted(maps.Keys(r.Upgrader)) { // so a block moves before its fields
		var path []string
		f := r.Schema.Object()
		for name := range strings.SplitSeq(key, ".") {
			for ; f != nil && f.IsCollection(); f = f.Element() {
				if f.Type == scenario.TypeMap {
					path = append(path, "*")
				}
			}
			if path = append(path, name); f != nil {
				f = f.Block[name]
			}
		}
		move := r.Upgrader[key]
		argument := move.From
		if move.Kind == scenario.MoveSet {
			argument = string(scenario.MarshalStored(provider.AsStored(f, move.Value)))
		}
		moves = append(moves, [3]string{strings.Join(path, "."), string(move.Kind), argument})
	}
	return moves
}

// movesByVersion returns the moves from each older schema version to the next.
func movesByVersion(r release.Release) [][][3]string {
	all := make([][][3]string, r.SchemaVersion)
	for _, later := range upgrading(r) {
		all[later.SchemaVersion-1] = movesOf(later)
	}
	return all
}

func movesLiteral(typ string, moves [][3]string) string {
	var items []string
	for _, move := range moves {
		items = append(items, composite("", []string{quote(move[0]), quote(move[1]), quote(move[2])}))
	}
	return composite(typ, items)
}

// writeRelease starts a release of the provider for both tools, as tf and bridged.
func (p *plot) writeRelease(s *source, r release.Release) {
	s.release = r
	p.harnessOf(r.SDK).writeRelease(s, r)
	writeSettingOverrides(s, r)
	if !slices.ContainsFunc(p.Steps, func(step scenario.Step) bool { return step.Minor }) {
		return
	}
	if !r.Minor {
		s.line("history %s tfbridge.NewProviderMetadata(nil) // which a minor release inherits", s.assign("history"))
	}
	s.line("bridged.MetadataInfo = history\nbridged.MustApplyAutoAliases()")
}
