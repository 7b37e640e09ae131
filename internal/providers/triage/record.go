package triage

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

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

// A Record is one resource as a user's file has it, in Pulumi's names and shapes.
type Record struct {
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
	// Troubles says what else went wrong with it, such as a call that failed, which no plan can explain.
	Troubles []string
	// guesses are the reader's.
	guesses []string
	// marked holds versions of its properties that have the secret marks which a log's Check and Diff lack.
	marked []scenario.Value
}

// ReadInputs reads a program's new inputs.
func ReadInputs(name string) (scenario.Value, error) {
	text, err := textfile.Read(name, scenario.MaxBytes)
	if err != nil {
		return scenario.Value{}, err
	}
	v, err := scenario.ParseJSON(text)
	if err != nil { // its path may have a key of the user's
		err = errors.New(err.Error()[max(strings.LastIndex(err.Error(), "(line "), 0):])
	} else if !v.IsKeyed() {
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
	if err != nil { // which would name a key
		return v, errors.New("a value is nested too deep, or is a number out of range")
	}
	return scenario.Map(unmarked(v).Entries()), nil
}
