package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/triage"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/upgrades"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
)

type upgradeChecker struct {
	upgrades.Check
	patterns       []string
	options        binary.Options
	out, mapping   string
	json, markdown bool
}

func upgradesCommand() *cobra.Command {
	var u upgradeChecker
	cmd := &cobra.Command{
		Use:   "upgrades OLD NEW",
		Short: "List what an unchanged program meets between two releases of a provider",
		Long: `Apply programs with the OLD release of a Terraform provider, and plan them unchanged with the NEW
one. Each is a binary, or the output of 'tofu providers schema -json'. It lists each cause for which
resources update, are replaced or fail, even where Terraform agrees. For each it says whether a
refresh clears the change, and saves a minimal case.

The exit status is 1 if there is such a cause, and otherwise 2 if a resource could not be judged.`,
		Example: "  bridgefuzz upgrades terraform-provider-google_v7.26.0 terraform-provider-google_v7.33.0\n" +
			"  bridgefuzz upgrades --markdown old.json new.json",
		Args: cli.Args(cobra.ExactArgs(2)),
		RunE: u.run,
	}
	cli.AddBinaryOptions(cmd, &u.options)
	cmd.Flags().StringArrayVar(&u.patterns, "resource", nil, "check only the resources that match `GLOB` (repeatable)")
	cmd.Flags().IntVar(&u.Programs, "cases", 6, "draw `N` random cases for each resource, beside those that try each field")
	cmd.Flags().Uint64Var(&u.Seed, "seed", 1, "the seed `S` that decides them")
	cmd.Flags().StringVar(&u.out, "out", "out", "save the minimal cases in `DIR`")
	cmd.Flags().StringVar(&u.mapping, "mapping", "", "name resources by their tokens in `FILE`, the Pulumi provider's bridge-metadata.json")
	cmd.Flags().BoolVar(&u.json, "json", false, "print a line of JSON for each resource")
	cmd.Flags().BoolVar(&u.markdown, "markdown", false, "print Markdown that fits a comment on a pull request")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	return cmd
}

// isProgram goes by a file's first bytes, since a dump may be marked executable too.
func isProgram(file string) bool {
	f, err := os.Open(file)
	if err != nil {
		return false // reading it as a dump says why
	}
	defer func() { _ = f.Close() }()
	head := make([]byte, 4)
	_, _ = f.Read(head)
	return slices.Contains([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}, string(head)) || string(head[:2]) == "#!"
}

func (u *upgradeChecker) open(cmd *cobra.Command, files []string) (err error) {
	if programs := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !isProgram(file) }); len(programs) > 0 {
		err = cli.Give(cmd, programs, u.options)
	}
	given := binary.Given()
	for i, to := range []**upgrades.Release{&u.Old, &u.New} {
		switch {
		case err != nil:
		case isProgram(files[i]):
			*to, err = upgrades.OfBinary(given[0])
			given = given[1:]
		default:
			*to, err = upgrades.OfDump(files[i])
		}
	}
	return err
}

func (u *upgradeChecker) run(cmd *cobra.Command, files []string) error {
	if u.Programs < 0 || u.out == "" {
		return cli.Usage(cmd, errors.New("--cases cannot be negative, and --out must name a directory"))
	}
	if err := u.open(cmd, files); err != nil {
		return err
	}
	names, err := dump.Matching(u.Old.Resources, func(name string) string { return name }, u.patterns)
	if err != nil {
		return fmt.Errorf("%s: %w", files[0], err)
	}
	result := report.Upgrade{Check: u.Check, To: cmd.OutOrStdout(), JSON: u.json, Markdown: u.markdown}
	if u.mapping != "" {
		if result.Mapping, err = triage.ReadMapping(u.mapping); err != nil {
			return err
		}
	}
	progress := newProgress(os.Stderr, 0, len(names), 0)
	for i, name := range names {
		progress.show(i, result.Changed)
		o := u.Resource(cmd.Context(), name)
		progress.clear()
		saved := make([]string, len(o.Changes))
		for j, change := range o.Changes {
			if saved[j], err = store.Save(u.out, "upgrade-"+url.PathEscape(name), change.Case); err != nil {
				return err
			}
		}
		if err := result.Add(o, saved); err != nil {
			return err
		}
	}
	switch err := result.Finish(); {
	case err != nil:
		return err
	case result.Changed > 0:
		return cli.Failed
	case result.Skipped > 0:
		return cli.Invalid
	default:
		return nil
	}
}
