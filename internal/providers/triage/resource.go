package triage

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
)

// Resources are the Terraform ones that a Pulumi type can stand for, by name.
type Resources map[string]func() (*draw.Subject, error)

// OfBinaries returns those of some providers.
func OfBinaries(providers []*binary.Provider) (Resources, error) {
	all := Resources{}
	for _, p := range providers {
		names, err := p.Names()
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			all[name] = func() (*draw.Subject, error) { return draw.Of(p, name) }
		}
	}
	return all, nil
}

// prefixes has the packages that are not named as their Terraform providers are.
var prefixes = map[string]string{"gcp": "google", "azure": "azurerm", "confluentcloud": "confluent"}

var versionSuffix = regexp.MustCompile(`v\d+$`)

func packageOf(urn resource.URN) string {
	pkg, _, _ := strings.Cut(string(urn.Type()), ":")
	return pkg
}

// squash leaves of a name what both tools' spellings have in common.
func squash(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
}

// candidates returns the resources that a type may stand for. It is sure if the type has all the words of the one name.
func (all Resources) candidates(urn resource.URN) (names []string, sure bool) {
	parts := strings.Split(string(urn.Type()), ":")
	if len(parts) != 3 {
		return nil, false
	}
	module, _, _ := strings.Cut(parts[1], "/")
	prefix, kind := squash(cmp.Or(prefixes[parts[0]], parts[0])), squash(parts[2])
	exact := []string{prefix + squash(module) + kind}
	if module == "index" {
		exact = []string{prefix + kind, kind}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		switch own := squash(name); {
		case slices.Contains(exact, own):
			return []string{name}, true
		case strings.HasPrefix(own, prefix) && strings.HasSuffix(versionSuffix.ReplaceAllString(own, ""), versionSuffix.ReplaceAllString(kind, "")):
			names = append(names, name)
		}
	}
	return names, false
}

// Covered returns the entries of the providers that were given, or all of them if it has none of those.
func (triager Triager) Covered(entries []*Entry) []*Entry {
	given := map[string]bool{unknownType: true}
	for name := range triager.Resources {
		provider, _, _ := strings.Cut(name, "_")
		given[squash(provider)] = true
	}
	if triager.Bridged != nil {
		for token := range triager.Bridged.Names() {
			pkg, _, _ := strings.Cut(token, ":")
			given[squash(pkg)] = true
		}
	}
	covers := map[tokens.Type]bool{}
	covered := slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool {
		if _, seen := covers[e.valid.Type()]; !seen {
			names, _ := triager.Resources.candidates(e.valid)
			pkg := packageOf(e.valid)
			covers[e.valid.Type()] = names != nil || given[squash(cmp.Or(prefixes[pkg], pkg))] || given[squash(pkg)]
		}
		return !covers[e.valid.Type()]
	})
	if len(covered) == 0 {
		return entries
	}
	return covered
}

// find returns the resource whose name fits the type, or else the one of those that may which has the most of its properties.
func (all Resources) find(s Record, chosen bool) (best *draw.Subject, guess string, err error) {
	names, sure := all.candidates(s.URN)
	if s.mapped != nil && all[s.mapped.Name] != nil {
		names, sure = []string{s.mapped.Name}, true
	} else if names == nil && (chosen || s.URN.Type() == unknownType) {
		names = slices.Sorted(maps.Keys(all))
	}
	var rivals []string
	fewest := math.MaxInt
	for _, name := range names {
		subject, failed := all[name]()
		if failed != nil {
			err = cmp.Or(err, fmt.Errorf("%s: %w", name, failed))
			continue
		}
		if n := len(newNames(subject, s).unmapped); n < fewest {
			best, fewest, rivals = subject, n, []string{name}
		} else if n == fewest {
			rivals = append(rivals, name)
		}
	}
	switch {
	case best == nil:
		return nil, "", cmp.Or(err, fmt.Errorf("no resource that was given stands for the type %s; give its provider, or name one with --resource", s.URN.Type()))
	case len(rivals) > 1:
		return nil, "", fmt.Errorf("the type %s may stand for %s; choose one with --resource", s.URN.Type(), strings.Join(rivals, " or "))
	case !sure && 2*fewest > len(values.Keys(s.Inputs, s.Outputs, s.News)):
		return nil, "", fmt.Errorf("the type %s may stand for %s, but that lacks most of its properties", s.URN.Type(), best.Name)
	case !sure:
		guess = fmt.Sprintf("The type %s is taken for %s, by its name and its properties.", s.URN.Type(), best.Name)
	}
	return best, guess, nil
}
