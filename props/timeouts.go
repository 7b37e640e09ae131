package props

import (
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// dropTimeouts takes them from Terraform's answers where Pulumi has them as an option, and so has nothing to compare.
func (s *situation) dropTimeouts() {
	if s.shape.Block[scenario.TimeoutsName] != nil {
		return
	}
	without := func(pair *trace.Pair) *trace.Pair {
		if pair == nil {
			return nil
		}
		pair = new(*pair)
		t := &pair.Terraform
		if changesOnlyTimeouts(*t) && pair.Pulumi.Action == scenario.NoOp {
			t.Planned = t.Prior
		}
		for _, v := range []*scenario.Value{&t.Prior, &t.Planned, &t.State} {
			if v.Has(scenario.TimeoutsName) {
				*v = v.Without(scenario.TimeoutsName)
			}
		}
		return pair
	}
	s.timeoutsOnly = changesOnlyTimeouts(s.Terraform)
	s.Pair, s.Reordered, s.Settled = *without(&s.Pair), without(s.Reordered), without(s.Settled)
}

// changesOnlyTimeouts allows for blanks, since SDKv2 keeps the prior state if nothing changes, and otherwise plans its own.
func changesOnlyTimeouts(t trace.Terraform) bool {
	const name = scenario.TimeoutsName
	return (t.Action == scenario.Update || t.Action == scenario.Replace) && !t.Prior.Get(name).Equal(t.Planned.Get(name)) &&
		sameButForBlanks(t.Prior.Without(name), t.Planned.Without(name))
}

func (s *situation) partsOverTimeouts() bool {
	const name = scenario.TimeoutsName
	if s.asked.Op == scenario.Upgrade {
		return s.applied.Has(name) && s.shape.Block[name] != nil && s.outputShape != nil && s.outputShape.Block[name] == nil
	}
	storesAnother := s.asked.Op == scenario.Apply && s.Pulumi.Action == scenario.NoOp &&
		(!s.Terraform.State.Equal(s.Terraform.Prior) || s.writerShape() != s.shape)
	return s.timeoutsOnly && (s.Terraform.Action == scenario.Replace || storesAnother)
}

// deletesWithOldTimeout also holds where a given state has none.
func (s candidate) deletesWithOldTimeout() bool {
	timeout := func(config scenario.Value) scenario.Value { return config.Get(scenario.TimeoutsName).Get("delete") }
	old := s.applied
	if s.shape.Block[scenario.TimeoutsName] != nil { // a property, which a no-op does not store
		old = s.Terraform.Prior
	}
	return s.call == "delete" && (s.since.given || !timeout(old).Equal(timeout(s.asked.Config))) &&
		scenario.Map(s.at.before.Entries()).Without("timeout").Equal(scenario.Map(s.at.after.Entries()).Without("timeout"))
}
