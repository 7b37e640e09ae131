package compare_test

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestACaseFromStoredStateHoldsAllButTheIdentity(t *testing.T) {
	for _, tc := range []struct{ keys, field string }{
		{`"sdk": "sdkv2"`, scenario.Handle},
		{`"sdk": "framework"`, scenario.Handle},
		{`"sdk": "framework", "id": "null"`, "name"},
		{`"sdk": "framework", "id": "missing"`, "name"},
	} {
		c, err := scenario.Decode([]byte(`{"version": 1, ` + tc.keys + `, "schema": {"` + tc.field + `": {"type": "string", "optional": true}},
			"steps": [` + applying(`{"`+tc.field+`": "a"}`) + `]}`))
		if err != nil {
			t.Fatal(err)
		}
		base, err := check.Checker{}.Check(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		stored := (&compare.Cause{Difference: compare.Difference{Kind: compare.BrokeUpgrade, Base: base}, Case: c}).FromStoredState()
		if stored == nil {
			t.Fatalf("with %s there is no case", tc.keys)
		}
		again, err := check.Checker{}.Check(t.Context(), stored)
		if err != nil {
			t.Fatal(err)
		}
		if plan := again.Steps[1]; plan.Terraform.Action != scenario.NoOp || plan.Pulumi.Action != scenario.NoOp {
			t.Errorf("with %s, Terraform plans %s and Pulumi %s:\n%s", tc.keys, plan.Terraform.Action, plan.Pulumi.Action, stored.Encode())
		}
	}
}
