package props

import (
	"cmp"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The reasons for which a step is not compared, besides the exceptions.
const (
	// TerraformRejects is for a step that has no right answer.
	TerraformRejects = "terraform-rejects"
	// Parted is for a step before which the tools came to hold different things. One bug would otherwise count as many.
	Parted = "parted"
)

// decideScope says whether the tools are compared at the step.
func (s *situation) decideScope() {
	if s.together() {
		s.partsOver = s.exceptionOver(RestOfCase)
	}
	switch {
	case s.partsOver == terraformVarying: // even whether it succeeds here may be chance
		s.parted, s.unjudged = s.partsOver, s.partsOver
	case !s.together():
		s.unjudged = s.parted
	case s.Terraform.Failed():
		s.unjudged = TerraformRejects
	default:
		s.unjudged = cmp.Or(s.partsOver, s.exceptionOver(OneStep))
	}
	if len(s.asked.PulumiIgnoreChanges) > 0 { // Pulumi ignores by index, so in another order it is another program
		s.Reordered = nil
	}
}

// together reports whether the tools start the step from the same, though they may be asked different things.
func (s *situation) together() bool { return s.parted == "" }

func (s *situation) compared() bool { return s.unjudged == "" }

// parting returns the reason why the tools no longer hold the same after the step, or "". It alone decides that.
func (s *situation) parting() string {
	switch {
	case !s.together() || s.asked.Op == scenario.Plan || s.changedNothing():
		return s.parted
	case s.partsOver != "":
		return s.partsOver
	case !s.storedARefresh() && (!planned(s.Pair) || s.Terraform.Effect() != s.Pulumi.Action && !s.retriedInVain()),
		s.refused, !s.Terraform.Cloud.Equal(s.Pulumi.Cloud), s.lostInRefresh(), s.orphans(),
		(!s.compared() || s.Terraform.Interrupted) && !s.storesAlike():
		return cmp.Or(s.unjudged, Parted)
	default:
		return ""
	}
}

// ChangedNothing reports whether a step failed in Pulumi and had no effect in either tool, so that the case means the same without it.
func (r *Result) ChangedNothing(step int) bool {
	return r.situations[step].together() && r.situations[step].changedNothing()
}

// changedNothing reports whether Pulumi failed before it had any effect, in a step that had none in Terraform either.
func (s *situation) changedNothing() bool {
	same := func(was, is scenario.Value) bool { return was.Len()+is.Len() == 0 || was.Equal(is) }
	if !s.Pulumi.Failed() || s.asked.Import != nil || !same(s.clouds[0], s.Terraform.Cloud) || !same(s.clouds[1], s.Pulumi.Cloud) {
		return false
	}
	if s.asked.Op == scenario.Refresh {
		return s.Pulumi.Outputs.IsNull() && !s.since.upgrade && !s.Terraform.Failed() && s.Terraform.State.Equal(s.state)
	}
	// An update that fails is stored as unfinished, and its state differs by tool.
	began := strings.HasPrefix(s.Pulumi.Error, "Update: ") || strings.HasPrefix(s.Pulumi.Error, "Delete: ") ||
		strings.Contains(s.Terraform.Error, noUpdateFunction)
	return s.asked.Op == scenario.Apply && !began && (s.Terraform.Failed() || s.Terraform.Action == scenario.NoOp)
}

// storesAlike is for a step in which the tools were asked different things. Equal clouds do not then make equal states.
func (s *situation) storesAlike() bool {
	return sameButForBlanks(values.Fit(s.shape.Field, s.Terraform.State), values.Fit(s.shape.Field, s.shape.ToTerraform(s.Pulumi.Outputs)))
}

// retriedInVain reports whether an update that only Pulumi makes, to finish an interrupted one, stores just what Terraform has.
func (s *situation) retriedInVain() bool {
	return s.retries(s.Pulumi) && s.Terraform.Action == scenario.NoOp && !s.release.PrivateData && !s.Pulumi.Interrupted &&
		values.Fit(s.shape.Field, s.Terraform.State).Equal(s.shape.ToTerraform(s.Pulumi.Outputs))
}

// storedARefresh reports whether only the diff that the engine displays after a refresh has failed. What was read stays stored.
func (s *situation) storedARefresh() bool {
	return s.asked.Op == scenario.Refresh && !s.Terraform.Failed() && !s.Pulumi.Outputs.IsNull()
}
