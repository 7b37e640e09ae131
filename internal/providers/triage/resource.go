package triage

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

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

var (
	separators    = strings.NewReplacer("_", "", "-", "")
	versionSuffix = regexp.MustCompile(`v\d+$`)
)

// squash leaves of a name what both tools' spellings have in common.
func squash(name string) string { return strings.ToLower(separators.Replace(name)) }

// A candidate is a resource whose name starts with a type's provider, and ends with its kind.
type candidate struct {
	name string
	// strange counts the words between the two that the type's module lacks, as "default" is in aws_default_vpc.
	strange int
}

// candidates returns the resources that a type may stand for, the likeliest first. It is sure if the type has all the
// words of the one name.
func (all Resources) candidates(token tokens.Type) (found []candidate, sure bool) {
	parts := strings.Split(string(token), ":")
	if len(parts) != 3 {
		return nil, false
	}
	module, _, _ := strings.Cut(squash(parts[1]), "/")
	prefix, kind := prefixOf(parts[0]), squash(parts[2])
	exact, stem := []string{prefix + module + kind}, versionSuffix.ReplaceAllString(kind, "")
	if module == "index" {
		exact = []string{prefix + kind, kind}
	}
	for name := range all {
		own := squash(name)
		if slices.Contains(exact, own) {
			return []candidate{{name: name}}, true
		} else if !strings.HasPrefix(own, prefix) || !strings.Contains(own, stem) ||
			!strings.HasSuffix(versionSuffix.ReplaceAllString(own, ""), stem) {
			continue
		}
		words := slices.DeleteFunc(strings.Split(name, "_")[1:], func(word string) bool {
			return strings.Contains(module, word) || strings.Contains(kind, word)
		})
		found = append(found, candidate{name, len(words)})
	}
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(a.strange-b.strange, cmp.Compare(a.name, b.name)) })
	return found, false
}

// Covered returns the entries of the providers that were given, or all of them if it has none of those.
func (triager Triager) Covered(entries []*Entry) []*Entry {
	given := map[string]bool{unknownType: true}
	for name := range triager.Resources {
		provider, _, _ := strings.Cut(name, "_")
		given[squash(provider)] = true
	}
	covers := map[tokens.Type]bool{}
	covered := slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool {
		token := e.valid.Type()
		if _, seen := covers[token]; !seen {
			covers[token] = given[prefixOf(packageOf(e.valid))] || triager.Mapping.types[string(token)] != ""
			if !covers[token] {
				found, _ := triager.Resources.candidates(token)
				covers[token] = found != nil
			}
		}
		return !covers[token]
	})
	if len(covered) == 0 {
		return entries
	}
	return covered
}

// find returns the resource that the mapping names, or whose name fits the type. Among several, it is the one that has
// the most of the record's properties, and then the nearest name.
func (triager Triager) find(s Record) (best *draw.Subject, guess string, err error) {
	all, token := triager.Resources, s.URN.Type()
	found, sure := all.candidates(token)
	switch mapped := triager.Mapping.types[string(token)]; {
	case all[mapped] != nil:
		found, sure = []candidate{{name: mapped}}, true
	case mapped != "" && !triager.Chosen:
		return nil, "", fmt.Errorf("the type %s stands for %s, which was not given; it is in terraform-provider-%s",
			token, mapped, upstreamOf(packageOf(s.URN)))
	case found == nil && (triager.Chosen || token == unknownType):
		for _, name := range slices.Sorted(maps.Keys(all)) {
			found = append(found, candidate{name: name})
		}
	}
	var rivals []candidate
	fewest := math.MaxInt
	for _, c := range found {
		if fewest == 0 && c.strange > rivals[0].strange {
			break
		}
		subject, failed := all[c.name]()
		if failed != nil {
			err = cmp.Or(err, fmt.Errorf("%s: %w", c.name, failed))
		} else if n := len(triager.namesOf(subject, s).lost()); n < fewest {
			best, fewest, rivals = subject, n, []candidate{c}
		} else if n == fewest && c.strange == rivals[0].strange {
			rivals = append(rivals, c)
		}
	}
	switch properties := len(values.Keys(s.Inputs, s.Outputs, s.News)); {
	case best == nil || !sure && (2*fewest > properties || fewest > 0 && rivals[0].strange > 0):
		return nil, "", cmp.Or(err, fmt.Errorf("no resource that was given stands for the type %s; "+
			"give terraform-provider-%s, and the Pulumi provider's names with --mapping", token, upstreamOf(packageOf(s.URN))))
	case len(rivals) > 1:
		return nil, "", fmt.Errorf("the type %s may stand for %s or %s; give --mapping, or choose with --resource",
			token, rivals[0].name, rivals[1].name)
	case !sure:
		guess = fmt.Sprintf("The type %s is taken for %s, by its name and its properties.", token, best.Name)
	}
	return best, guess, nil
}
