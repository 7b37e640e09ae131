package provider

import (
	"context"
	"encoding/json"
	"maps"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// newSDKProvider returns a provider whose meta is its configuration, as a scenario.Value.
func newSDKProvider(r release.Release, cloud *Cloud) *schema.Provider {
	fields, timeouts := SplitTimeouts(r.Schema)
	declared := resource{fields, sdkFields(fields), cloud}.sdkResource()
	declared.SchemaVersion, declared.Timeouts = r.SchemaVersion, timeouts
	for later := r; later.Previous != nil; later = *later.Previous {
		if later.Upgrader != nil {
			declared.StateUpgraders = append([]schema.StateUpgrader{sdkUpgrader(later, cloud)}, declared.StateUpgraders...)
		}
	}
	return &schema.Provider{
		Schema: sdkFields(r.Settings), ResourcesMap: map[string]*schema.Resource{ResourceType: declared},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			settings := map[string]scenario.Value{}
			for name, f := range r.Settings {
				settings[name] = fromSDK(f, d.Get(name))
			}
			return values.WithoutBlanks(scenario.Object(settings)), nil
		},
	}
}

func settingsOf(meta any) scenario.Value {
	settings, _ := meta.(scenario.Value)
	return settings
}

// SplitTimeouts takes from a schema the block that the SDK adds by itself.
func SplitTimeouts(fields scenario.Schema) (scenario.Schema, *schema.ResourceTimeout) {
	block := fields[scenario.TimeoutsName]
	if block == nil || !block.Timeouts {
		return fields, nil
	}
	usual := func(operation string) *time.Duration {
		if block.Block[operation] == nil {
			return nil
		}
		return new(10 * time.Minute)
	}
	fields = maps.Clone(fields)
	delete(fields, scenario.TimeoutsName)
	return fields, &schema.ResourceTimeout{Create: usual("create"), Read: usual("read"), Update: usual("update"), Delete: usual("delete")}
}

// sdkUpgrader returns the state upgrader that a release adds. The SDK chains them.
func sdkUpgrader(r release.Release, cloud *Cloud) schema.StateUpgrader {
	old, timeouts := SplitTimeouts(r.Previous.Schema)
	return schema.StateUpgrader{
		Version: r.SchemaVersion - 1,
		Type:    (&schema.Resource{Schema: sdkFields(old), Timeouts: timeouts}).CoreConfigSchema().ImpliedType(),
		Upgrade: func(_ context.Context, state map[string]any, _ any) (upgraded map[string]any, err error) {
			text, err := json.Marshal(state)
			if err == nil {
				text, err = cloud.upgradeJSON(r.SchemaVersion-1, text, func(v scenario.Value) (scenario.Value, error) {
					return r.Moved(v, AsStored)
				})
			}
			if err != nil {
				return nil, err
			}
			err = json.Unmarshal(text, &upgraded)
			return upgraded, err
		},
	}
}
