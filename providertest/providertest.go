// Package providertest checks that Pulumi's bridge treats one of your SDKv2 resources as Terraform does.
//
//	func TestBucketUnderPulumi(t *testing.T) { providertest.Run(t, resourceBucket()) }
//
// The resource's validators, hashes, DiffSuppressFunc, StateFunc and CustomizeDiff all run. Its
// functions that create, read, update, delete and import never do: a cloud in memory takes their
// place, so the test needs no credentials.
//
// The cases are the same in every run, unless BRIDGEFUZZ_SEED gives another seed. docs/providers.md
// has the rest.
package providertest

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"testing"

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
	config := settings{cases: 100, seed: 1}
	for _, apply := range options {
		apply(&config)
	}
	if err := config.readEnvironment(); err != nil {
		t.Fatal(err)
	}
	s, err := newSubject(t.Name(), resource, config)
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

// Meta is what CustomizeDiff gets in place of the configured provider. Without it that is nil.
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
