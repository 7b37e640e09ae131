package upgrades

import (
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
)

// A Release is one of a provider: a binary, or a dump of its schemas.
type Release struct {
	// Name is the binary's, or the dump's file.
	Name string
	// Resources holds the names of them all, in order.
	Resources []string
	// Binary is nil for a dump.
	Binary *binary.Provider

	subject func(resource string) (*draw.Subject, error)
}

// OfBinary returns the release that a provider's binary is.
func OfBinary(p *binary.Provider) (*Release, error) {
	names, err := p.Names()
	return &Release{p.ID(), names, p, func(name string) (*draw.Subject, error) { return draw.Of(p, name) }}, err
}

// OfDump returns the release that a file describes.
func OfDump(file string) (*Release, error) {
	subjects, err := draw.Dumped(file)
	return &Release{Name: file, Resources: slices.Sorted(maps.Keys(subjects)), subject: func(name string) (*draw.Subject, error) { return subjects[name]() }}, err
}
