package export

import (
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

const address = provider.ResourceType + "." + program.Name

// commands says what a user does at each kind of step.
var commands = map[scenario.Op]struct{ terraform, pulumi string }{
	scenario.Apply:   {"terraform apply -refresh=false", "pulumi up"},
	scenario.Plan:    {"terraform plan -refresh=false", "pulumi preview --diff"},
	scenario.Refresh: {"terraform apply -refresh-only", "pulumi refresh"},
	scenario.Import: {
		"drop the state, then terraform import " + address + " ID, which gives this configuration",
		"drop the state, then pulumi import " + bridge.Token + " " + program.Name + " ID, which gives this program",
	},
	scenario.Drift:   {"the resource changes in the cloud", "the resource changes in the cloud"},
	scenario.Upgrade: {"the provider is upgraded", "the provider is upgraded"},
	scenario.State:   {"the state starts with these values", "the state starts with these values"},
}

// stepPrograms returns both programs for each step. A step without a configuration of its own has the
// one that stands for the resource by then.
func stepPrograms(c *scenario.Case, seen []trace.Step) (files []File, err error) {
	var standing struct {
		terraform, pulumi scenario.Value
		ignored           []scenario.Path
	}
	for i, step := range c.Steps {
		schema, now := c.SchemaAt(i), standing
		switch step.Op {
		case scenario.Apply, scenario.Plan:
			now.terraform, now.pulumi, now.ignored = step.Config, step.Config, step.IgnoreChanges
		case scenario.State:
			config := values.Configurable(schema, step.Values)
			now.terraform, now.pulumi, now.ignored = config, config, nil
		case scenario.Import:
			now.terraform, now.ignored = values.Configurable(schema, seen[i].Terraform.State), nil
			now.pulumi = spelling.Of(c.SDK, schema).ToTerraform(seen[i].Pulumi.Inputs)
		case scenario.Upgrade:
			now.terraform, now.pulumi, now.ignored = values.Fit(schema.Object(), now.terraform), values.Fit(schema.Object(), now.pulumi), nil
		case scenario.Drift, scenario.Refresh:
		}
		if step.Op != scenario.Plan {
			standing = now
		}
		if now.pulumi.IsNull() {
			now.pulumi = scenario.Object(nil)
		}
		project, err := program.YAML(c.SDK, schema, now.pulumi, now.ignored)
		if err != nil {
			return nil, err
		}
		add := func(format Format, name, command string, text []byte) {
			files = append(files, File{format, fmt.Sprintf("step-%d/%s", i, name), fmt.Appendf(nil, "# Step %d: %s\n%s", i, command, text)})
		}
		add(HCL, "main.tf", commands[step.Op].terraform, program.HCL(schema, now.terraform, now.ignored))
		add(YAML, "Pulumi.yaml", commands[step.Op].pulumi, project)
	}
	return files, nil
}
