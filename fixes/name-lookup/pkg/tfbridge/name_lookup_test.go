//go:build ignore

package tfbridge

import (
	"testing"

	"github.com/stretchr/testify/assert"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/schema"
)

type scanCounter struct {
	shim.SchemaMap
	scans int
}

func (c *scanCounter) Range(each func(string, shim.Schema) bool) {
	c.scans++
	c.SchemaMap.Range(each)
}

func TestUsualNamesAreFoundWithoutAScan(t *testing.T) {
	t.Parallel()
	text, list := (&schema.Schema{Type: shim.TypeString}).Shim(), (&schema.Schema{Type: shim.TypeList}).Shim()
	fields := schema.SchemaMap{"disk_size": text, "policy": list, "tag": list, "tags": text, "rule_2": text, "old": text}
	overrides := map[string]*SchemaInfo{"old": {Name: "renamed"}}
	for name, want := range map[string]struct {
		terraform string
		scans     int
	}{
		"diskSize": {"disk_size", 0},
		"policies": {"policy", 0},
		"tag":      {"tag", 0},
		"tags":     {"tags", 0},
		"rule2":    {"rule_2", 1},
		"renamed":  {"old", 1},
		"noField":  {"no_field", 1},
	} {
		counter := &scanCounter{SchemaMap: fields}
		assert.Equal(t, want.terraform, PulumiToTerraformName(name, counter, overrides))
		assert.Equal(t, want.scans, counter.scans, name)
	}
}
