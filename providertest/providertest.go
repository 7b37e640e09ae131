// Package providertest checks that Pulumi's bridge treats your resources as Terraform does.
//
//	func TestBucketUnderPulumi(t *testing.T) { providertest.Run(t, resourceBucket()) }
//	func TestAllUnderPulumi(t *testing.T) { providertest.RunProvider(t, Provider()) }
//
// A resource's validators, hashes, DiffSuppressFunc, StateFunc, CustomizeDiff and plan modifiers all run. Its
// functions that create, read, update, delete and import never do: a cloud in memory takes their
// place, so the test needs no credentials.
//
// The cases are the same in every run, unless BRIDGEFUZZ_SEED gives another seed. docs/providers.md
// has the rest.
package providertest

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

// Run replays the cases under testdata/bridgefuzz/<the test's name>, each as a subtest, and then
// searches for new failures in the subtest "search". It shrinks each one and saves it there. A known
// bug of the bridge's is counted, and is no failure. Too few valid cases are one.
//
// The SDK writes to the standard logger on most calls, so Run discards that logger's output.
func Run(t testing.TB, resource *schema.Resource, options ...Option) {
	t.Helper()
	run(t, options, func(s *subject) error { return s.useSDKv2(resource, false) })
}

// RunFramework is Run for a resource of the Plugin Framework. Its state upgraders run too, on state from each PriorSchema.
func RunFramework(t testing.TB, resource fwresource.Resource, options ...Option) {
	t.Helper()
	run(t, options, func(s *subject) error { return s.useFramework(resource) })
}

// RunProvider is Run for each resource of a provider, as a subtest, and with its state upgraders. Of the options it takes
// Meta and Cases. Test a resource that needs the others by itself.
func RunProvider(t testing.TB, p *schema.Provider, options ...Option) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(p.ResourcesMap)) {
		subtest(t, name, func(t testing.TB) {
			run(t, options, func(s *subject) error { return s.useSDKv2(p.ResourcesMap[name], true) })
		})
	}
}

// RunFrameworkProvider is RunProvider for the Plugin Framework.
func RunFrameworkProvider(t testing.TB, p framework.Provider, options ...Option) {
	t.Helper()
	var own framework.MetadataResponse
	p.Metadata(t.Context(), framework.MetadataRequest{}, &own)
	for _, newResource := range p.Resources(t.Context()) {
		var about fwresource.MetadataResponse
		newResource().Metadata(t.Context(), fwresource.MetadataRequest{ProviderTypeName: own.TypeName}, &about)
		subtest(t, about.TypeName, func(t testing.TB) { RunFramework(t, newResource(), options...) })
	}
}

func run(t testing.TB, options []Option, use func(*subject) error) {
	t.Helper()
	config := settings{cases: 100, seed: 1}
	for _, apply := range options {
		apply(&config)
	}
	if err := config.readEnvironment(); err != nil {
		t.Fatal(err)
	}
	s, err := newSubject(t.Name(), config, use)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range s.saved {
		subtest(t, subtestName(entry.Name), func(t testing.TB) { s.replay(t, entry) })
	}
	subtest(t, "search", s.search)
}

func subtest(t testing.TB, name string, f func(testing.TB)) {
	if parent, ok := t.(*testing.T); ok {
		parent.Run(name, func(t *testing.T) { f(t) })
	} else {
		f(t)
	}
}

// An Option changes how Run tests a resource.
type Option func(*settings)

type settings struct {
	cases     int
	seed      uint64
	overrides *tfbridge.ResourceInfo
	examples  []example
	meta      any
}

// Overrides gives the bridge the resource's entry in your ProviderInfo. Its ComputeID and DeleteBeforeReplace,
// and its fields' Default and ForceNew, are left out: they would look like the bridge's own departures from Terraform.
func Overrides(info *tfbridge.ResourceInfo) Option { return func(s *settings) { s.overrides = info } }

// Values lists the values to try for a field, or for its elements. The field is named by its Terraform
// name, after those of its blocks: "rule.port". Give two or more, so that it can change.
func Values[T string | int | float64 | bool | map[string]string](field string, values ...T) Option {
	return func(s *settings) { s.examples = append(s.examples, newExample(field, values)) }
}

// Meta is what CustomizeDiff and state upgraders get in place of the configured provider, and a Framework resource's
// Configure as its ProviderData. Without it that is nil.
func Meta(meta any) Option { return func(s *settings) { s.meta = meta } }

// Cases sets how many cases the search checks, in place of 100. BRIDGEFUZZ_CASES outranks it.
func Cases(n int) Option { return func(s *settings) { s.cases = n } }

func (s *settings) readEnvironment() (err error) {
	if seed := os.Getenv("BRIDGEFUZZ_SEED"); seed != "" {
		if s.seed, err = strconv.ParseUint(seed, 10, 64); err != nil {
			return fmt.Errorf("BRIDGEFUZZ_SEED must be a whole number, not %q", seed)
		}
	}
	cases := cmp.Or(os.Getenv("BRIDGEFUZZ_CASES"), strconv.Itoa(s.cases))
	if s.cases, err = strconv.Atoi(cases); err != nil || s.cases < 1 {
		return fmt.Errorf("BRIDGEFUZZ_CASES and Cases must be at least 1, not %q", cases)
	}
	return nil
}
