package judge

import (
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// cleanRead: a refresh that leaves Terraform's state alone leaves Pulumi's inputs alone, set order
// aside; and imported inputs, used as the program, plan no change unless Terraform's do.
func cleanRead(s *situation) (found []trace.Violation) {
	if !planned(s.Pair) {
		return nil
	}
	switch s.asked.Op {
	case scenario.Refresh:
		before, after := s.shape.ToTerraform(s.inputs), s.shape.ToTerraform(s.Pulumi.Inputs)
		root := s.root(before, after)
		if before.IsNull() || !root.sameToProvider(s.state, s.Terraform.State) {
			return nil
		}
		for _, at := range differences(root) {
			// A state that only goes from null to zero counts as left alone, but an input may follow it there.
			follows := at.before.Equal(s.state.At(at.path)) && at.after.Equal(s.Terraform.State.At(at.path)) && sameButForBlanks(at.before, at.after)
			if at.matters() && !follows && !at.WriteOnly { // a write-only input should not have been stored
				found = append(found, s.violation(at, "inputs-rewritten",
					"the refresh leaves Terraform's state alone, but changes Pulumi's input %s", at.change()))
			}
		}
	case scenario.Import:
		config := values.Configurable(s.shape.Block, s.Terraform.State)
		if s.rejectsImport() && s.Settled.Terraform.Effect() == scenario.NoOp {
			root := s.afterwards().root(config, config)
			root.config = config
			return []trace.Violation{s.violation(root, "import-rejected",
				"Terraform accepts what it imported as the configuration, but Pulumi fails: %s", oneLine(s.Settled.Pulumi.Error))}
		}
		return s.unsettled(config, "import-unsettled", "planning what was just imported")
	}
	return found
}

// rejectsImport reports whether the inputs that the step imported fail the bridge's own check.
func (s *situation) rejectsImport() bool {
	return s.asked.Op == scenario.Import && s.Settled != nil && strings.HasPrefix(s.Settled.Pulumi.Error, spelling.CheckFailed)
}
