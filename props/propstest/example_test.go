package propstest_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/props/propstest"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// TestAnyCase draws from all that bridgefuzz fuzz searches. To search further than the few cases that TestMain chooses:
//
//	go test ./props/propstest -run TestAnyCase -rapid.seed 7 -rapid.checks 1000
func TestAnyCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		propstest.Check(t, gen.Case().Draw(t, "case"))
	})
}

// TestOneSchema builds its cases from the parts: it applies a configuration, and then plans an edit of it.
func TestOneSchema(t *testing.T) {
	port := &scenario.Field{Type: scenario.TypeInt, Optional: true}
	schema := scenario.Schema{"rule": {Type: scenario.TypeSet, Optional: true, Block: scenario.Schema{"port": port}}}
	rapid.Check(t, func(t *rapid.T) {
		old := gen.Config(schema).Draw(t, "old")
		propstest.Check(t, &scenario.Case{SDK: scenario.SDKv2, Schema: schema, Steps: []scenario.Step{
			{Op: scenario.Apply, Config: old},
			{Op: scenario.Plan, Config: gen.Edit(schema, old).Draw(t, "new")},
		}})
	})
}

func ExampleRun() {
	c, err := scenario.Decode([]byte(`{
		"version": 1,
		"schema": {"rule": {"type": "set", "optional": true, "block": {"allow": {"type": "set", "optional": true, "block": {}}}}},
		"steps": [{"op": "apply", "config": {"rule": [{}]}}, {"op": "plan", "config": {"rule": [{"allow": [{}]}]}}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	result, err := propstest.Run(context.Background(), c)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict())
	for _, v := range result.Violations {
		fmt.Printf("step %d: %s (%s): %s\n", v.Step, v.Property, v.Finding, v.Message)
	}
	// Output:
	// known
	// step 1: diff-complete (hidden-change): Terraform changes rule[0].allow[0] from null to {}, and the preview does not show it
}
