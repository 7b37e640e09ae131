package binary

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/textfile"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// dummies holds, by provider, a configuration that needs no account.
//
//go:embed dummy.json
var dummies []byte

// Dummy returns a provider's, which is empty if we have none.
func Dummy(provider string) scenario.Value {
	all, _ := scenario.ParseJSON(dummies)
	return scenario.Map(all.Get(strings.TrimSuffix(provider, "-beta")).Entries())
}

// mostConfigBytes is what an environment variable can carry to our other processes.
const mostConfigBytes = 32 << 10

// ReadConfig reads a user's configuration of a provider. The file may be "".
func ReadConfig(file string) ([]byte, error) {
	if file == "" {
		return nil, nil
	}
	text, err := textfile.Read(file, mostConfigBytes)
	if err != nil {
		return nil, err
	}
	if config, err := scenario.ParseJSON(text); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	} else if !config.IsKeyed() {
		return nil, fmt.Errorf("%s: $: want an object of the provider's settings", file)
	}
	return text, nil
}

// settingsFor lays the user's configuration over the dummy one, of which an older release takes what it has.
func (p *Provider) settingsFor(fields scenario.Schema) (scenario.Value, error) {
	config := values.Fit(fields.Object(), Dummy(p.Name))
	own, _ := scenario.ParseJSON(p.Config) // null if there is none
	for _, name := range own.Keys() {
		if fields[name] == nil {
			return config, fmt.Errorf("%s: $.%s: the provider %s has no such setting", p.ConfigFile, name, p.ID())
		}
		v := values.AsDeclared(fields[name], own.Get(name))
		if lost := values.Misfits(fields[name], v); len(lost) > 0 {
			return config, fmt.Errorf("%s: $.%s: the provider %s has no such setting, or one of another type", p.ConfigFile, append(scenario.Path{}.Name(name), lost[0]...), p.ID())
		}
		config = config.With(name, values.Fit(fields[name], v))
	}
	return config, nil
}

// configure goes on without a configuration that needs the provider's API, since few plans look at it.
func (p *Provider) configure() error {
	s := p.schemas
	config, err := encode(ctyvalue.TypeOf(s.settings.Object()), values.WithEmptyBlocks(s.settings, s.config))
	asked, _ := json.Marshal(request{Config: config, TerraformVersion: "1.11.5"})
	for _, m := range []method{validateProvider, configure} {
		if err == nil {
			_, err = p.ask(m, asked, startLimit)
		}
	}
	if errors.Is(err, errNeedsAPI) {
		p.process.unconfigured = fmt.Errorf("the provider %s cannot be configured without its API, so it plans unconfigured", p.ID())
	} else if err != nil {
		return fmt.Errorf("the provider %s rejects %s: %s", p.ID(), cmp.Or(p.ConfigFile, "its configuration; give one with --provider-config"), strings.Join(strings.Fields(err.Error()), " "))
	}
	return nil
}

// Caveats starts the provider, and returns what a user should know of how it runs.
func (p *Provider) Caveats() (caveats []string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	running, err := p.running()
	if err != nil {
		return nil, err
	}
	if running.unconfigured != nil {
		caveats = append(caveats, running.unconfigured.Error())
	}
	return caveats, nil
}

// MadeUp returns the settings whose values are ours, and not the user's.
func (p *Provider) MadeUp() scenario.Value {
	own, _ := scenario.ParseJSON(p.Config) // null if there is none
	settings := Dummy(p.Name).Entries()
	maps.DeleteFunc(settings, func(name string, _ scenario.Value) bool { return own.Has(name) })
	return scenario.Map(settings)
}
