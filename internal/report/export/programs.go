package export

import (
	"errors"
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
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
	var standing struct{ terraform, pulumi scenario.Step }
	planOf := func(config scenario.Value) scenario.Step {
		return scenario.Step{Config: scenario.Object(config.Entries())}
	}
	for i, asked := range release.ForTerraform(c).Steps {
		r, step, now := release.At(c, i), c.Steps[i], standing
		switch step.Op {
		case scenario.Apply, scenario.Plan:
			now.terraform, now.pulumi = asked, step
		case scenario.State:
			now.terraform = planOf(values.Configurable(r.Schema, step.Values))
			now.pulumi = now.terraform
		case scenario.Import:
			now.terraform = planOf(values.Configurable(r.Schema, seen[i].Terraform.State))
			now.pulumi = planOf(r.Shape().ToTerraform(seen[i].Pulumi.Inputs))
		case scenario.Upgrade:
			now.terraform = planOf(values.Fit(r.Schema.Object(), now.terraform.Config))
			now.pulumi = planOf(values.Fit(r.Schema.Object(), now.pulumi.Config))
		case scenario.Drift, scenario.Refresh:
		}
		if step.Op != scenario.Plan {
			standing = now
		}
		now.pulumi.Config = scenario.Object(now.pulumi.Config.Entries())
		module, importID := program.ProviderBlock(r), ""
		if step.Import != nil {
			importID = "ID"
			module = append(module, program.ImportBlock(importID)...)
		}
		project, projectErr := program.YAML(r.Shape(), now.pulumi, importID)
		config, err := program.StackConfig(r, func(string) (string, error) { return "SET IT WITH pulumi config set --secret", nil })
		if err = errors.Join(err, projectErr); err != nil {
			return nil, err
		}
		add := func(format Format, name, command string, text []byte) {
			files = append(files, File{format, fmt.Sprintf("step-%d/%s", i, name), fmt.Appendf(nil, "# Step %d: %s\n%s", i, command, text)})
		}
		module = append(module, program.HCL(r.Schema, now.terraform.Config, now.terraform.IgnoreChanges)...)
		add(HCL, "main.tf", commands[step.Op].terraform, module)
		if command := commands[step.Op].pulumi; c.Language == scenario.NodeJS {
			source := fmt.Appendf(nil, "// Step %d: %s\n%s", i, command, program.TypeScript(r, now.pulumi, importID))
			files = append(files, File{YAML, fmt.Sprintf("step-%d/index.ts", i), source})
		} else {
			add(YAML, "Pulumi.yaml", command, project)
		}
		if config != nil {
			add(YAML, "Pulumi.dev.yaml", "the stack's configuration", config)
		}
	}
	return files, nil
}
