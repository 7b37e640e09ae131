package binary

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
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

// resourceDefault matches the settings that a provider puts into its resources. A case can give no others: providers do
// not mark their credentials as sensitive, and an endpoint or a proxy would send the binary elsewhere.
var resourceDefault = regexp.MustCompile(`(^|_)(tags|labels?|label_addition_strategy|project|region|zone|location)$`)

// caseSettings returns those of the provider's settings that a case can give.
func caseSettings(all scenario.Schema) scenario.Schema {
	fields := maps.Clone(all)
	maps.DeleteFunc(fields, func(name string, f *scenario.Field) bool { return f.Sensitive || !resourceDefault.MatchString(name) })
	return fields
}

// configWith lays a case's settings over the dummy ones, of which an older release takes what it has, and the user's over both.
func (p *Provider) configWith(fields scenario.Schema, ofCase scenario.Value) (scenario.Value, error) {
	config := values.Fit(fields.Object(), Dummy(p.Name))
	for name, v := range values.Fit(caseSettings(fields).Object(), ofCase).Entries() {
		config = config.With(name, v)
	}
	own, _ := scenario.ParseJSON(p.Config) // null if there is none
	for _, name := range own.Keys() {
		if fields[name] == nil {
			return config, fmt.Errorf("%s: $.%s: the provider %s has no such setting", p.ConfigFile, name, p.ID())
		}
		v := values.AsDeclared(fields[name], own.Get(name))
		if lost := values.Misfits(fields[name], v); len(lost) > 0 {
			return config, fmt.Errorf("%s: $.%s: the provider %s has no such setting, or one of another type",
				p.ConfigFile, append(scenario.Path{}.Name(name), lost[0]...), p.ID())
		}
		config = config.With(name, values.Fit(fields[name], v))
	}
	return config, nil
}

// configure gives the process a case's settings, which may be null, unless it has them. If there are none, it goes on
// without a configuration that needs the provider's API, since few plans look at it. The caller holds the lock.
func (p *Provider) configure(ofCase scenario.Value) error {
	// The cell keeps the record, since another of our processes may have configured the binary since we did.
	record, wanted := filepath.Join(string(p.process.Cell), "settings"), sha256.Sum256([]byte(ofCase.String()))
	if held, _ := os.ReadFile(record); string(held) == string(wanted[:]) {
		return nil
	}
	_ = os.Remove(record) // a failure leaves the binary with neither the old settings nor the new
	fields := p.schemas.settings
	config, err := p.configWith(fields, ofCase)
	if err != nil {
		return err
	}
	sent, err := encode(ctyvalue.TypeOf(fields.Object()), values.WithEmptyBlocks(fields, config))
	asked, _ := json.Marshal(request{Config: sent, TerraformVersion: "1.11.5"})
	for _, m := range []method{validateProvider, configure} {
		if err == nil {
			_, err = p.ask(m, asked, startLimit)
		}
	}
	switch {
	case err != nil && !ofCase.IsNull():
		return fmt.Errorf("the provider %s rejects the settings of the case: %s", p.ID(), oneLine(err))
	case errors.Is(err, errNeedsAPI):
		p.process.unconfigured = fmt.Errorf("the provider %s cannot be configured without its API, so it plans unconfigured", p.ID())
	case err != nil:
		rejected := cmp.Or(p.ConfigFile, "its configuration; give one with --provider-config")
		return fmt.Errorf("the provider %s rejects %s: %s", p.ID(), rejected, oneLine(err))
	}
	return os.WriteFile(record, wanted[:], 0o600)
}

func oneLine(err error) string { return strings.Join(strings.Fields(err.Error()), " ") }

// Caveat starts the provider, and returns what a user should know of how it runs, or "".
func (p *Provider) Caveat() (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.ensureRunning(); err != nil || p.process.unconfigured == nil {
		return "", err
	}
	return p.process.unconfigured.Error(), nil
}

// MadeUp returns the settings whose values are ours, and not the user's.
func (p *Provider) MadeUp() scenario.Value {
	own, _ := scenario.ParseJSON(p.Config) // null if there is none
	settings := Dummy(p.Name).Entries()
	maps.DeleteFunc(settings, func(name string, _ scenario.Value) bool { return own.Has(name) })
	return scenario.Map(settings)
}
