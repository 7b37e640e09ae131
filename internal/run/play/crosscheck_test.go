package play_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Terraform replaces the imported object, and the engine refuses to. So only Pulumi's state has a value to upgrade.
const parting = `{"version": 1,
	"schema": {"a": {"type": "string", "optional": true, "force_new": true}},
	"steps": [{"op": "apply", "import": {"a": %q}, "config": {}},
		{"op": "upgrade", "schema": {"a": {"type": "int", "optional": true, "force_new": true}}, "upgrader": {"a": "parse"}},
		{"op": "refresh"}]}`

type failingRefresh struct{ play.Driver[trace.Pulumi] }

func (failingRefresh) Refresh(context.Context) (trace.Pulumi, error) {
	return trace.Pulumi{}, errors.New("a fault of the bridge's")
}

func TestAFailureAfterPartingCountsUnlessTerraformSharesIt(t *testing.T) {
	for _, test := range []struct {
		name, stored    string
		planted, blamed bool
	}{
		{name: "the upgrader fails", stored: "no number"},
		{name: "the bridge fails", stored: "1", planted: true, blamed: true},
		{name: "each fails in its own way", stored: "no number", planted: true, blamed: true},
	} {
		c, err := scenario.Decode(fmt.Appendf(nil, parting, test.stored))
		if err != nil {
			t.Fatal(err)
		}
		tools := play.Models()
		if test.planted {
			tools.Pulumi = func(c *scenario.Case) play.Driver[trace.Pulumi] { return failingRefresh{play.Models().Pulumi(c)} }
		}
		steps, err := tools.Case(t.Context(), c)
		if err != nil || !steps[2].Pulumi.Failed() || steps[2].Terraform.Failed() {
			t.Fatalf("%s: not only Pulumi fails: %v", test.name, err)
		}
		blamed := false
		for _, v := range judge.Case(c, steps).Violations {
			blamed = blamed || judge.NoCrash.Is(v) && v.Step == 2
		}
		if blamed != test.blamed {
			t.Errorf("%s: blamed is %t", test.name, blamed)
		}
	}
}

type panickingPlan struct{ play.Driver[trace.Pulumi] }

func (panickingPlan) Plan(context.Context, scenario.Step) (trace.Pulumi, error) {
	panic("a fault of the bridge's")
}

func TestAPanicOnImportedInputsCountsUnlessTerraformSharesIt(t *testing.T) {
	c, err := scenario.ReadFile("../../../corpus/regressions/searches/sdk-panics-on-imported-inputs.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, planted := range []bool{false, true} {
		tools := play.Models()
		if planted {
			tools.Pulumi = func(c *scenario.Case) play.Driver[trace.Pulumi] { return panickingPlan{play.Models().Pulumi(c)} }
		}
		steps, err := tools.Case(t.Context(), c)
		if err != nil || steps[1].Settled.Pulumi.Failure != trace.Panicked {
			t.Fatalf("planted is %t, and Pulumi does not panic: %v", planted, err)
		}
		blamed := slices.ContainsFunc(judge.Case(c, steps).Violations, func(v trace.Violation) bool { return judge.Panic.Is(v) && v.Step == 1 })
		if blamed != planted {
			t.Errorf("planted is %t, and blamed is %t", planted, blamed)
		}
	}
}
