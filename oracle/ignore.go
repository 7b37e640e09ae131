package oracle

import (
	"github.com/bridgefuzz/bridgefuzz/internal/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// IgnoreChanges applies ignore_changes: it copies the prior value at each path into v. A path that either
// side lacks is skipped, unless all that it lacks is a final map key, which is restored or removed.
func IgnoreChanges(prior, v scenario.Value, paths []scenario.Path) scenario.Value {
	for _, path := range paths {
		last := path[len(path)-1]
		if last.Kind == scenario.KeyStep {
			path = path[:len(path)-1]
		}
		before, inPrior := lookUp(prior, path)
		parent, _ := lookUp(v, path[:len(path)-1])
		after, inValue := lookUp(v, path)
		switch {
		case !inPrior || !inValue || parent.IsUnknown():
		case last.Kind != scenario.KeyStep:
			if !after.IsUnknown() || before.Kind() != scenario.KindMap { // Terraform leaves an unknown map alone
				v = values.Put(v, path, before)
			}
		case after.IsUnknown():
		case before.Has(last.Name):
			entries := after.Entries()
			entries[last.Name] = before.Get(last.Name)
			v = values.Put(v, path, scenario.Map(entries).WithSecret(after.IsSecret()))
		case after.Has(last.Name):
			v = values.Put(v, path, after.Without(last.Name))
		}
	}
	return v
}
