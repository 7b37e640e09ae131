package engine

import (
	"context"
	"errors"
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"google.golang.org/grpc/status"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// ProviderURN names the stack's default provider.
const ProviderURN resource.URN = "urn:pulumi:dev::bridgefuzz::pulumi:providers:" + provider.Name + "::default"

// StackConfig returns the provider's configuration as a stack holds it: each value as text, and as JSON unless it is a string.
// A secret in it makes all of the value secret.
func StackConfig(r release.Release) map[string]scenario.Value {
	config := r.SettingsShape().ToPulumi(r.Config).Entries()
	for name, v := range config {
		if v.Kind() != scenario.KindString {
			config[name] = scenario.String(string(scenario.MarshalStored(values.WithoutSecrecy(v)))).
				WithSecret(v.Contains(scenario.Value.IsSecret))
		}
	}
	return config
}

func givenSettings(r release.Release) resource.PropertyMap {
	return ToProperties(scenario.Map(StackConfig(r)))
}

// configure starts the default provider. If the bridge asks for a new one in place of that which the resource was stored
// with, the resource is replaced too.
func (e *Engine) configure(ctx context.Context, r release.Release) (err error) {
	if e.settings, e.refused, e.providerReplaced = nil, nil, false; r.Settings != nil {
		if e.settings, err = e.checkConfig(ctx, givenSettings(r)); err != nil {
			e.refused = guard.Restated(status.Convert(err).Message(), err)
			return nil
		}
	}
	return e.giveSettings(ctx, e.settings)
}

// withSettings runs a command whose provider has those settings, which may not be the program's.
func (e *Engine) withSettings(ctx context.Context, settings resource.PropertyMap, run func() (trace.Pulumi, error)) (trace.Pulumi, error) {
	if e.refused != nil || !settings.DeepEquals(e.settings) {
		defer func(current plugin.Provider, client *directClient) { e.bridge, e.client = current, client }(e.bridge, e.client)
		if err := e.start(ctx); err != nil {
			return trace.Pulumi{}, err
		}
		if err := e.giveSettings(ctx, settings); err != nil {
			return e.finish(trace.Pulumi{}, err)
		}
	}
	return e.finish(run())
}

func (e *Engine) giveSettings(ctx context.Context, settings resource.PropertyMap) error {
	request := NewConfigureRequest()
	request.Inputs = settings
	_, err := e.bridge.Configure(ctx, request)
	return err
}

func (e *Engine) checkConfig(ctx context.Context, news resource.PropertyMap) (resource.PropertyMap, error) {
	var olds resource.PropertyMap
	if e.state != nil {
		olds = e.state.settings
	}
	checked, err := e.bridge.CheckConfig(ctx, plugin.CheckConfigRequest{URN: ProviderURN, Olds: olds, News: news, AllowUnknowns: true})
	if err = errors.Join(err, Rejection(checked.Failures)); err != nil || olds == nil {
		return checked.Properties, err
	}
	diff, err := e.bridge.DiffConfig(ctx, plugin.DiffConfigRequest{
		URN: ProviderURN, OldInputs: olds, OldOutputs: olds, NewInputs: checked.Properties, AllowUnknowns: true,
	})
	e.providerReplaced = diff.Replace()
	return checked.Properties, err
}

// NewConfigureRequest returns one with no inputs.
func NewConfigureRequest() (request plugin.ConfigureRequest) {
	if field := reflect.ValueOf(&request).Elem().FieldByName("Type"); field.IsValid() { // an older Pulumi lacks it
		field.Set(reflect.ValueOf(new(ProviderURN.Type())))
	}
	return request
}
