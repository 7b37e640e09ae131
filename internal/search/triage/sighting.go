package triage

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/archive"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/asset"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/internal/support/textfile"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// MaxBytes is the limit on a stack export or a log.
const MaxBytes = 256 << 20

// A Sighting is one resource as a user's file has it, in Pulumi's names and shapes.
type Sighting struct {
	// An encrypted value in it is a secret unknown.
	bridged.Question
	// Dynamic says whether its provider is the dynamic bridge, if the file tells.
	Dynamic *bool
	// Logged is what Pulumi answered, if the file has that.
	Logged *trace.Pulumi
	// mapped is the resource as the bridged provider describes it, if that was given.
	mapped *bridged.Resource
	// Flaw says why the resource cannot be read.
	Flaw error
}

// A File holds the resources of a stack or a log. Each is converted only when it is asked for.
type File struct {
	URNs []resource.URN
	// Gaps says what is missing from it.
	Gaps []string

	sighting map[resource.URN]func() Sighting
}

func (f *File) add(urn resource.URN, sighting func() Sighting) {
	if f.sighting == nil {
		f.sighting = map[resource.URN]func() Sighting{}
	}
	if f.sighting[urn] == nil {
		f.URNs = append(f.URNs, urn)
	}
	f.sighting[urn] = sighting
}

// Sighting returns the resource with one of the URNs.
func (f *File) Sighting(urn resource.URN) Sighting { return f.sighting[urn]() }

// Only narrows the file to one resource. The error for one that it lacks lists the nearest.
func (f *File) Only(urn resource.URN) error {
	const most, longest = 5, 300
	if f.sighting[urn] != nil {
		f.URNs = []resource.URN{urn}
		return nil
	}
	distance := map[resource.URN]int{}
	for _, other := range f.URNs {
		if !strings.Contains(string(other), string(urn)) {
			distance[other] = 1 + levenshtein.Distance(string(urn[max(len(urn)-longest, 0):]), string(other), nil)
		}
	}
	lines := []string{fmt.Sprintf("no resource has the URN %s; the nearest are:", urn)}
	near := slices.SortedStableFunc(slices.Values(f.URNs), func(a, b resource.URN) int { return distance[a] - distance[b] })
	for _, other := range near[:min(len(near), most)] {
		lines = append(lines, string(other))
	}
	return errors.New(strings.Join(lines, "\n  "))
}

// ReadInputs reads a program's new inputs.
func ReadInputs(name string) (scenario.Value, error) {
	text, err := textfile.Read(name, scenario.MaxBytes)
	if err != nil {
		return scenario.Value{}, err
	}
	v, err := scenario.ParseJSON(text)
	if err == nil && !v.IsKeyed() {
		err = errors.New("$: want an object of the resource's inputs")
	}
	if err != nil {
		return v, fmt.Errorf("%s: %w", name, err)
	}
	return unmarked(v), nil
}

// unmarked reads Pulumi's marks, as a stack or a log has them, for secrets, assets and unknown values.
func unmarked(v scenario.Value) scenario.Value {
	return v.Transform(func(v scenario.Value) scenario.Value {
		switch signature := v.Get(resource.SigKey).Text(); {
		case slices.Contains(unknowns, v.Text()):
			return scenario.Unknown()
		case signature == resource.SecretSig && v.Has("value"):
			return v.Get("value").WithSecret(!v.Get("value").IsNull())
		case signature == resource.SecretSig:
			plain, err := scenario.ParseJSON([]byte(v.Get("plaintext").Text()))
			if err != nil {
				return scenario.Unknown().WithSecret(true)
			}
			return unmarked(plain).WithSecret(!plain.IsNull())
		case signature == asset.AssetSig || signature == archive.ArchiveSig: // the provider sees a file that is named for the contents
			return scenario.String("asset-" + v.Get("hash").Text())
		default:
			return v
		}
	})
}

var unknowns = []string{
	plugin.UnknownBoolValue, plugin.UnknownNumberValue, plugin.UnknownStringValue, plugin.UnknownArrayValue,
	plugin.UnknownAssetValue, plugin.UnknownArchiveValue, plugin.UnknownObjectValue,
}

// valueOf converts what one of Pulumi's types has read from JSON.
func valueOf(properties map[string]any) (scenario.Value, error) {
	text, _ := json.Marshal(properties) // it came from JSON
	v, err := scenario.ParseJSON(text)
	return scenario.Map(unmarked(v).Entries()), err
}

// orEmpty fails for a file that has no resource.
func (f *File) orEmpty(name, wanted string) (*File, error) {
	if len(f.URNs) == 0 {
		return nil, errors.New(strings.Join(append(f.Gaps, fmt.Sprintf("%s holds no %s", name, wanted)), "; "))
	}
	return f, nil
}
