// Package reach counts the real resources that meet each finding, by bridge and by the harm that a user would see.
// docs/work-list.md has the method.
package reach

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Bridge is one way in which a resource gets into Pulumi.
type Bridge string

// Bridges lists them. The static ones come first, since the providers that Pulumi ships use those.
var Bridges = []Bridge{"static SDKv2", "static Framework", "dynamic SDKv2", "dynamic Framework"}

// IsStatic reports whether the provider is compiled with the bridge.
func (b Bridge) IsStatic() bool { return strings.HasPrefix(string(b), "static") }

func bridgeOf(c *scenario.Case) Bridge {
	kind := "static "
	if c.DynamicBridge {
		kind = "dynamic "
	}
	return Bridge(kind + c.SDK.Title())
}

// A Survey has the hits of each real resource that was tried, by bridge and by the resource's name.
type Survey map[Bridge]map[string]Hits

// Hits holds the worst that each finding did to a resource, by the finding's id.
type Hits map[string]Hit

// A Hit is a symptom at an address, such as aws_instance.tags. An address has no key of a map, and so no secret.
type Hit struct {
	Property string `json:"property"`
	Symptom  string `json:"symptom"`
	Address  string `json:"address"`
}

func (h Hit) harm() harm.Level {
	return props.Harm(trace.Violation{Property: h.Property, Symptom: h.Symptom})
}

func (hits Hits) add(id string, h Hit) {
	if old, ok := hits[id]; !ok || h.harm() < old.harm() {
		hits[id] = h
	}
}

// Of returns the survey of one case of a real resource. It leaves out what no user would see: another request that
// has no other effect, and a failure of the check in our own provider. It also leaves out a violation that
// no one patch removes, since that does not say which bug did the harm.
func Of(c *scenario.Case, violations []trace.Violation) Survey {
	hits := Hits{}
	for _, v := range violations {
		if !takesOnePatch(v) || props.SameRequest.Is(v) || strings.Contains(v.Message, provider.NullBlocks) {
			continue
		}
		address := strings.Join(append([]string{c.Resource}, edit.AddressAt(v.Path)...), ".")
		hits.add(v.Finding, Hit{v.Property, v.Symptom, address})
	}
	return Survey{bridgeOf(c): {c.Resource: hits}}
}

// takesOnePatch reports whether the violation is known, and takes no other fixes than those that its finding's builds on.
func takesOnePatch(v trace.Violation) bool {
	all, _ := fixes.Builtin() // nothing is known if this fails
	series, _ := all.Series(v.Finding)
	return v.Finding != "" && !slices.ContainsFunc(v.Findings, func(id string) bool {
		return id != v.Finding && !slices.Contains(series, all[id])
	})
}

// Add takes in another survey, of which it keeps no part.
func (s *Survey) Add(other Survey) {
	for bridge, resources := range other {
		if *s == nil {
			*s = Survey{}
		}
		if (*s)[bridge] == nil {
			(*s)[bridge] = map[string]Hits{}
		}
		for name, hits := range resources {
			if (*s)[bridge][name] == nil {
				(*s)[bridge][name] = Hits{}
			}
			for id, h := range hits {
				(*s)[bridge][name].add(id, h)
			}
		}
	}
}

// Without deletes from some resources those in which the survey has a hit of the finding.
func (s Survey) Without(id string, resources []string) []string {
	return slices.DeleteFunc(resources, func(name string) bool {
		return slices.ContainsFunc(Bridges, func(b Bridge) bool { return s[b][name][id] != Hit{} })
	})
}

// A Table sums up a survey.
type Table struct {
	// Tried counts the resources for which a plan was compared.
	Tried map[Bridge]int `json:"tried"`
	// Findings holds the rows of each that was met.
	Findings map[string][]Row `json:"findings"`
}

// A Row holds the resources to which a finding did one class of harm on one bridge. It has one address in each.
type Row struct {
	Harm      string   `json:"harm"`
	Bridge    Bridge   `json:"bridge"`
	Addresses []string `json:"addresses"`
}

// Table sums up the survey. A finding's rows are in the order of their harm, and then of Bridges.
func (s Survey) Table() Table {
	t := Table{map[Bridge]int{}, map[string][]Row{}}
	for _, class := range harm.Classes {
		for _, bridge := range Bridges {
			addresses := map[string][]string{}
			for _, hits := range s[bridge] {
				for id, h := range hits {
					if h.harm().Class() == class {
						addresses[id] = append(addresses[id], h.Address)
					}
				}
			}
			for id, met := range addresses {
				slices.Sort(met)
				t.Findings[id] = append(t.Findings[id], Row{class.Name, bridge, met})
			}
			t.Tried[bridge] = len(s[bridge])
		}
	}
	return t
}
