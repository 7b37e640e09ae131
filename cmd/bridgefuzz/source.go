package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const mostPlans = 1000

// A source holds the flags that decide which cases gen and fuzz make, and where files go.
type source struct {
	corpus            cli.CorpusFlags
	cases, plans      int
	seed              uint64
	sdk, out          string
	schemas, patterns []string
	features          []string
	dynamic           bool
	// These are set by open. The given cases are the corpus's, with a stand-in for each secret.
	given   []*scenario.Case
	known   *corpus.Corpus
	skipped []dump.Skipped
	targets []draw.Target
}

func (s *source) addFlags(cmd *cobra.Command, plans int) {
	s.corpus.AddTo(cmd)
	cmd.Flags().Uint64Var(&s.seed, "seed", 0, "the seed `S` that decides the cases (default: a random one)")
	cmd.Flags().IntVar(&s.plans, "plans", plans, "add up to `N` plans to each case, from the states that it reaches")
	cmd.Flags().StringVar(&s.sdk, "sdk", "", "make resources of only this `SDK`: sdkv2 or framework (default: both)")
	sdks := []string{scenario.SDKv2.String(), scenario.Framework.String()}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("sdk", cobra.FixedCompletions(sdks, cobra.ShellCompDirectiveNoFileComp)))
	cmd.Flags().BoolVar(&s.dynamic, "dynamic-bridge", false, "make only cases that go through the dynamic bridge (default: a share of them)")
	cmd.Flags().StringArrayVar(&s.features, "feature", nil,
		"make only cases that have the feature `NAME`, such as set or upgrader (repeatable)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("feature", cobra.FixedCompletions(gen.Features(), cobra.ShellCompDirectiveNoFileComp)))
	cmd.Flags().StringArrayVar(&s.schemas, "schemas", nil,
		"take slices of the real resources in `FILE`, the output of 'tofu providers schema -json' (repeatable)")
	cobra.CheckErr(cmd.MarkFlagFilename("schemas", "json"))
	cmd.Flags().StringArrayVar(&s.patterns, "resource", nil,
		"with --schemas or --provider, use only the resources that match `GLOB` (repeatable)")
}

// open checks the flags, settles the seed, and returns the function that makes each case. That is nil for binaries.
func (s *source) open(cmd *cobra.Command) (func(index int) *scenario.Case, error) {
	sdks, err := cli.SDKs(s.sdk)
	if s.dynamic {
		s.features = append(s.features, "dynamic_bridge")
	}
	switch {
	case err != nil:
		return nil, cli.Usage(cmd, err)
	case slices.Contains(s.schemas, ""):
		return nil, cli.Usage(cmd, errors.New("--schemas must name a file"))
	case len(s.patterns) > 0 && len(s.schemas) == 0 && !cmd.Flags().Changed("provider"):
		return nil, cli.Usage(cmd, errors.New("--resource needs --schemas or --provider"))
	case cmd.Flags().Changed("provider") && (len(s.schemas) > 0 || cmd.Flags().Changed("feature")):
		return nil, cli.Usage(cmd, errors.New("--provider cannot go with --schemas or --feature, which make up a provider's code"))
	case cmd.Flags().Changed("cases") && s.cases < 1:
		return nil, cli.Usage(cmd, errors.New("--cases must be at least 1"))
	case s.plans < 0 || s.plans > mostPlans:
		return nil, cli.Usage(cmd, fmt.Errorf("--plans must be from 0 to %d", mostPlans))
	case s.out == "":
		return nil, cli.Usage(cmd, errors.New("--out must name a directory"))
	}
	if s.known, err = s.corpus.Vetted(cmd); err != nil {
		return nil, err
	}
	for _, c := range s.known.Cases() {
		s.given = append(s.given, secret.Of(c).Case(c))
	}
	if !cmd.Flags().Changed("seed") {
		s.seed = uint64(rand.Uint32()) // short to type, and exact in any reader of JSON
	}
	if cmd.Flags().Changed("provider") {
		return nil, s.listTargets(cmd, sdks)
	}
	// To accept a difference must not change the cases that are generated, or the next run would be another search.
	bases := slices.DeleteFunc(slices.Clone(s.given), func(c *scenario.Case) bool { return c.Accepted != "" })
	search := gen.Search{SDKs: sdks, Corpus: bases, Plans: s.plans, Features: s.features}
	if len(s.schemas) > 0 {
		if search.Resources, err = s.realResources(cmd, sdks); err != nil {
			return nil, err
		}
	}
	if err := search.Validate(); err != nil {
		return nil, cli.Usage(cmd, fmt.Errorf("--feature: %w", err))
	}
	return func(index int) *scenario.Case { return search.FromSeed(s.seed, index) }, nil
}

// realResources loads the resources that the flags choose, and says which they are.
func (s *source) realResources(cmd *cobra.Command, sdks []scenario.SDK) (resources []gen.Resource, err error) {
	if resources, s.skipped, err = dump.Load(s.schemas, s.patterns, sdks); err != nil {
		return nil, err
	}
	return resources, s.announce(cmd, len(resources), s.schemas)
}

func (s *source) listTargets(cmd *cobra.Command, sdks []scenario.SDK) (err error) {
	if s.targets, s.skipped, err = draw.List(binary.Given(), s.patterns, sdks); err != nil {
		return err
	}
	return s.announce(cmd, len(s.targets), binaryIDs())
}

func binaryIDs() (ids []string) {
	for _, p := range binary.Given() {
		ids = append(ids, p.ID())
	}
	return ids
}

func (s *source) announce(cmd *cobra.Command, resources int, from []string) error {
	if len(s.skipped) > 0 {
		cmd.PrintErr(report.Skipped(s.skipped))
	}
	if resources == 0 {
		return fmt.Errorf("%s: no resource is left to make cases of", strings.Join(from, ", "))
	}
	cmd.PrintErrf("Using %s from %s.\n", report.Count(resources, "resource"), strings.Join(from, ", "))
	return nil
}

// order asks for a case of the binaries' resources, which take turns in an order that the seed decides.
func (s *source) order(index int) draw.Order {
	turn := rand.New(rand.NewPCG(s.seed, 0)).Perm(len(s.targets))[index%len(s.targets)]
	return draw.Order{Target: s.targets[turn], Seed: s.seed, Index: index, Plans: s.plans, DynamicOnly: s.dynamic}
}
