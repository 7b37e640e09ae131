package triage

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/archive"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/asset"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// MaxBytes is the limit on a stack export or a log.
const MaxBytes = 256 << 20

// A Record is one resource as a user's file has it, in Pulumi's names and shapes.
type Record struct {
	// An encrypted value in it is a secret unknown. A report that has only code has no Outputs.
	bridged.Question
	origin
	options options
	// checked holds the News as the provider's Check left them, if the file has that.
	checked scenario.Value
	// logged is what Pulumi answered, if the file has that. In a preview the engine has applied the options to it.
	logged    *trace.Pulumi
	previewed bool
	// refresh says that the question is the one which follows a refresh.
	refresh bool
	// assets holds the text of those that the file spells out, by the names that stand for them.
	assets map[string]string
	// marked holds versions of its properties that have the secret marks which a log's Check and Diff lack.
	marked []scenario.Value
	// flaw says why the resource cannot be read.
	flaw error
	// troubles says what else went wrong with it, such as a call that failed, which no plan can explain.
	troubles []string
	guesses  []string
}

func (s Record) onlyCode() bool { return s.Outputs.IsNull() }

// assetPrefix starts the name of the file that a provider is given for an asset. Its hash follows.
const assetPrefix = "asset-"

// unmarked reads Pulumi's marks, as its files have them, for secrets, assets and unknown values.
func unmarked(v scenario.Value) scenario.Value {
	return v.Transform(func(v scenario.Value) scenario.Value {
		switch signature := v.Get(resource.SigKey).Text(); {
		case slices.Contains(unknowns, v.Text()):
			return scenario.Unknown()
		case v.Text() == "[secret]":
			return scenario.Unknown().WithSecret(true)
		case v.Len() == 1 && v.Has("fn::secret"):
			return v.Get("fn::secret").WithSecret(!v.Get("fn::secret").IsNull())
		case signature == resource.SecretSig && v.Has("value"):
			return v.Get("value").WithSecret(!v.Get("value").IsNull())
		case signature == resource.SecretSig:
			plain, err := scenario.ParseJSON([]byte(v.Get("plaintext").Text()))
			if err != nil {
				return scenario.Unknown().WithSecret(true)
			}
			return unmarked(plain).WithSecret(!plain.IsNull())
		case signature == asset.AssetSig || signature == archive.ArchiveSig:
			return scenario.String(assetPrefix + v.Get("hash").Text())
		default:
			return v
		}
	})
}

func isEncrypted(v scenario.Value) bool { return v.IsUnknown() && v.IsSecret() }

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

// convert is valueOf for a part of the record, whose flaw any error is.
func (s *Record) convert(properties map[string]any) scenario.Value {
	v, err := valueOf(properties)
	if s.flaw == nil {
		s.flaw = err
	}
	return v
}
