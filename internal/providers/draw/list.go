package draw

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Target names one resource of one binary.
type Target struct{ Binary, Resource string }

// Subject returns the resource.
func (t Target) Subject() (*Subject, error) {
	p, err := binary.Find(t.Binary)
	if err != nil {
		return nil, err
	}
	return Of(p, t.Resource)
}

// List is dump.Load for binaries.
func List(providers []*binary.Provider, patterns []string, sdks []scenario.SDK) (targets []Target, skipped []dump.Skipped, err error) {
	var all []Target
	for _, p := range providers {
		names, err := p.Names()
		if err != nil {
			return nil, nil, err
		}
		for _, name := range names {
			all = append(all, Target{p.ID(), name})
		}
	}
	if all, err = dump.Matching(all, func(t Target) string { return t.Resource }, patterns); err != nil {
		return nil, nil, err
	}
	for _, t := range all {
		if s, err := t.Subject(); err != nil {
			skipped = append(skipped, dump.Skipped{Resource: t.Resource, Cause: err.Error()})
		} else if slices.Contains(sdks, s.SDK) {
			targets = append(targets, t)
		}
	}
	return targets, skipped, nil
}

// Dumped returns the resources of some dumps, by name. One that no case can express gives an error.
func Dumped(files ...string) (map[string]func() (*Subject, error), error) {
	all := map[string]func() (*Subject, error){}
	if len(files) == 0 {
		return all, nil
	}
	resources, skipped, err := dump.Load(files, nil, []scenario.SDK{scenario.SDKv2, scenario.Framework})
	for _, r := range resources {
		all[r.Name] = func() (*Subject, error) { return &Subject{Resource: r}, nil }
	}
	for _, r := range skipped {
		all[r.Resource] = func() (*Subject, error) { return nil, guard.Restated(r.Cause, binary.ErrInexpressible) }
	}
	return all, err
}
