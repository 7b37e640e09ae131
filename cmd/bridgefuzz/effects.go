package main

import (
	"encoding/json"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/effects"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
)

// effectsCases is how many generated cases give their stacks, besides those of the corpus.
const effectsCases = 500

func effectsCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "effects FILE",
		Short:  "Measure what each fix does to existing stacks, for make effects",
		Hidden: true,
		Args:   cli.Args(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			known, corpusErr := corpus.Load()
			all, fixesErr := fixes.Builtin()
			if err := errors.Join(corpusErr, fixesErr, becomeMended(true)); err != nil {
				return err
			}
			cases := known.Cases()
			for i := range effectsCases {
				cases = append(cases, gen.Search{}.FromSeed(1, i))
			}
			survey := effects.Survey{Player: new(compare.Local), Fixes: all, Effects: map[string]fixes.Effects{}}
			for _, c := range cases {
				if err := survey.Add(cmd.Context(), c); err != nil {
					return err
				}
			}
			cmd.PrintErrf("Stacks left out, since the pinned bridge's answer varies: %d.\n", survey.Unsteady)
			text, _ := json.MarshalIndent(survey.Effects, "", " ") // plain fields cannot fail
			return os.WriteFile(args[0], append(text, '\n'), 0o666)
		},
	}
}
