package bench

import (
	"bytes"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// A Share divides a cost between bridgefuzz and the code under test. The collector's background work
// belongs to neither, and is left out.
type Share struct{ Own, Tested int64 }

// OwnPart returns bridgefuzz's part of the whole, from 0 to 1.
func (s Share) OwnPart() float64 { return float64(s.Own) / float64(s.Own+s.Tested) }

const ownModule = "github.com/bridgefuzz/bridgefuzz/"

var testedModules = []string{
	"github.com/pulumi/pulumi-terraform-bridge/",
	"github.com/hashicorp/terraform-plugin-sdk/",
	"github.com/hashicorp/terraform-plugin-framework/",
	"github.com/hashicorp/terraform-plugin-mux/",
}

// shareOf gives each sample to the innermost function that is either ours or under test. So the libraries
// that we call count as ours, the engine's marshalling among them, and so does our provider's code.
func shareOf(p *profile.Profile, sampleType string) (share Share) {
	column := slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == sampleType })
samples:
	for _, sample := range p.Sample {
		for _, location := range sample.Location {
			for _, line := range location.Line {
				switch name := line.Function.Name; {
				case strings.HasSuffix(name, "/bench.allocated"): // the measuring itself
					continue samples
				case strings.HasPrefix(name, ownModule):
					share.Own += sample.Value[column]
					continue samples
				case slices.ContainsFunc(testedModules, func(module string) bool { return strings.HasPrefix(name, module) }):
					share.Tested += sample.Value[column]
					continue samples
				}
			}
		}
	}
	return share
}

// ProfileTime runs f, and returns the share of its CPU time in nanoseconds, and the profile.
func ProfileTime(f func() error) (Share, []byte, error) {
	var data bytes.Buffer
	if err := pprof.StartCPUProfile(&data); err != nil {
		return Share{}, nil, err
	}
	err := f()
	pprof.StopCPUProfile()
	if err != nil {
		return Share{}, nil, err
	}
	p, err := profile.ParseData(data.Bytes())
	if err != nil {
		return Share{}, nil, err
	}
	return shareOf(p, "cpu"), data.Bytes(), nil
}

// allocated returns the share of the bytes that have been allocated while the memory profiler was on.
func allocated() (Share, error) {
	runtime.GC() // the profile is as of the last collection
	var data bytes.Buffer
	if err := pprof.Lookup("allocs").WriteTo(&data, 0); err != nil {
		return Share{}, err
	}
	p, err := profile.Parse(&data)
	if err != nil {
		return Share{}, err
	}
	return shareOf(p, "alloc_space"), nil
}
