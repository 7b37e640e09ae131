//go:build ignore

package tests

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/providertest/replay"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge/info"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
)

// Of Pulumi defaults that exclude each other, every run applies the same one.
func TestConflictingDefaultsApplyInOrder(t *testing.T) {
	t.Parallel()

	res := &schema.Resource{Schema: map[string]*schema.Schema{
		"a": {Type: schema.TypeString, Optional: true, ConflictsWith: []string{"b", "c"}},
		"b": {Type: schema.TypeString, Optional: true, ConflictsWith: []string{"a", "c"}},
		"c": {Type: schema.TypeString, Optional: true, ConflictsWith: []string{"a", "b"}},
	}}
	withDefault := &info.Schema{Default: &info.Default{Value: "x"}}
	bridged := info.Provider{
		P: shimv2.NewProvider(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": res}}),
		Resources: map[string]*info.Resource{"test_thing": {
			Tok:    "test:index/thing:Thing",
			Fields: map[string]*info.Schema{"a": withDefault, "b": withDefault, "c": withDefault},
		}},
	}
	server := tfbridge.NewProvider(t.Context(), nil, "test", "1.0.0", bridged.P, bridged, nil)

	// In the order of a Go map, the first field comes first in at most three runs of four.
	for range 100 {
		replay.Replay(t, server, `{
		  "method": "/pulumirpc.ResourceProvider/Check",
		  "request": {"urn": "urn:pulumi:dev::test::test:index/thing:Thing::example", "news": {}},
		  "response": {"inputs": {"__defaults": ["a"], "a": "x"}}
		}`)
	}
}
