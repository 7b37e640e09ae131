package play

import (
	"maps"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// place changes the newest object, or makes it if there is a change and no object, and returns its id.
func (p *player[T]) place(remote map[string]scenario.Value) string {
	if remote != nil && p.cloud.Snapshot().Len() == 0 {
		p.cloud.Create(scenario.Object(nil))
	}
	p.drift(remote)
	return p.cloud.Newest()
}

// migrateCloud has a release read the objects as its upgrader reads the state. What that cannot move is lost.
func (p *player[T]) migrateCloud() {
	for id, object := range p.cloud.Snapshot().Entries() {
		if moved, _ := p.release.Moved(object, nil); p.release.Upgrader != nil {
			p.cloud.Update(id, values.Fit(p.release.Schema.Object(), moved))
		}
	}
}

func (p *player[T]) drift(remote map[string]scenario.Value) {
	id := p.cloud.Newest()
	fields := p.cloud.Get(id).Entries()
	maps.Copy(fields, remote)
	p.cloud.Update(id, scenario.Object(fields))
}

// Given returns what each tool starts from at a state step.
func Given(c *scenario.Case, step int) Prior {
	p := player[trace.Pulumi]{release: release.At(c, step), cloud: new(provider.Cloud)}
	return p.restoreCloud(c.Steps[step])
}

// restoreCloud leaves a state step's object alone in the cloud, and returns the state to go with it.
func (p *player[T]) restoreCloud(step scenario.Step) Prior {
	schema, shape := p.release.Schema, p.release.Shape()
	if p.release.SDK == scenario.Framework { // which lets no provider return them
		step.Values = values.WithoutDuplicates(schema, step.Values)
	}
	p.cloud.Reset()
	id := p.cloud.Create(step.Values)
	held := shape.Identity.Value(id)
	prior := Prior{ID: held.Text(), Terraform: step.Values.With(shape.Identity.Holder(), held)}
	if p.release.SDK == scenario.Framework { // SDKv2 does this itself whenever it reads state
		prior.Terraform = values.WithEmptyBlocks(schema, prior.Terraform)
	}
	if step.Pulumi != nil {
		prior.Pulumi, prior.Private = *step.Pulumi, spelling.PrivateData(step.Pulumi.Outputs)
		prior.Pulumi.Outputs = shape.WithID(prior.Pulumi.Outputs, id)
	} else {
		prior.Pulumi = shape.LegacyState(values.Configurable(schema, step.Values), step.Values, id)
		if version := p.release.SchemaVersion; version > 0 {
			prior.Pulumi.Outputs = spelling.WithVersion(prior.Pulumi.Outputs, version)
		}
	}
	return prior
}
