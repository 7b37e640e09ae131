package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/triage"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

type triager struct {
	corpus                       cli.CorpusFlags
	limit                        cli.CaseLimit
	stack, log, urn, inputs, out string
	schemas, patterns            []string
	json, showValues             bool
}

func triageCommand() *cobra.Command {
	var t triager
	cmd := &cobra.Command{
		Use:   "triage --stack FILE | --grpc FILE",
		Short: "Say whether what a user reports is a new bug, a known one, or what Terraform does too",
		Long: `Read a user's 'pulumi stack export' or PULUMI_DEBUG_GRPC log, whole or in part, and set each
resource's preview against Terraform's plan. The answer is Markdown to paste into the thread, and
has stand-ins for the user's values. A file can have up to 256 MB.

The exit status is 1 for a new bug, 2 if it cannot tell or the file is cut off, and otherwise 0.`,
		Example: `  bridgefuzz triage --stack stack.json --urn URN --inputs new.json --provider terraform-provider-google_v7.33.0
  bridgefuzz triage --grpc grpc.json --schemas google.json`,
		Args: cli.Args(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error { return t.run(cmd) },
	}
	t.corpus.AddTo(cmd)
	t.corpus.AddBridgedTo(cmd)
	t.limit.AddTo(cmd)
	cmd.Flags().StringVar(&t.stack, "stack", "", "read the stack export in `FILE`")
	cmd.Flags().StringVar(&t.log, "grpc", "", "read the gRPC log in `FILE`")
	cmd.Flags().StringVar(&t.urn, "urn", "", "judge only the resource with this `URN`")
	cmd.Flags().StringVar(&t.inputs, "inputs", "", "with --stack, take the new inputs from the JSON object in `FILE` (default: the old ones)")
	cmd.Flags().StringArrayVar(&t.schemas, "schemas", nil, "for a weaker answer, take the output of 'tofu providers schema -json' in `FILE` (repeatable)")
	cmd.Flags().StringArrayVar(&t.patterns, "resource", nil, "choose only among the Terraform resources that match `GLOB` (repeatable)")
	cmd.Flags().StringVar(&t.out, "out", "out", "save the cases in `DIR`")
	cmd.Flags().BoolVar(&t.json, "json", false, "print a line of JSON for each resource")
	cmd.Flags().BoolVar(&t.showValues, "show-values", false, "print the user's own values, but never a secret, sensitive or write-only one")
	return cmd
}

func (t *triager) checkFlags(cmd *cobra.Command) error {
	switch {
	case (t.stack == "") == (t.log == ""):
		return errors.New("give either --stack or --grpc")
	case t.inputs != "" && t.log != "":
		return errors.New("--inputs goes with --stack, since a log has the new inputs")
	case !cmd.Flags().Changed("provider") && !cmd.Flags().Changed("pulumi-provider") && len(t.schemas) == 0:
		return errors.New("give the Terraform provider's binary with --provider, or for a weaker answer --schemas or --pulumi-provider")
	case t.out == "":
		return errors.New("--out must name a directory")
	}
	return nil
}

// read returns the file, the entries that were asked for, and their new inputs if those were given.
func (t *triager) read() (file *triage.File, entries []*triage.Entry, news scenario.Value, err error) {
	if t.stack != "" {
		file, err = triage.ReadStack(t.stack)
	} else {
		file, err = triage.ReadLog(t.log)
	}
	if err != nil {
		return nil, nil, news, err
	}
	if entries = file.Entries; t.urn != "" {
		if entries, err = file.Only(resource.URN(t.urn)); err != nil {
			return nil, nil, news, fmt.Errorf("%s: %w", t.stack+t.log, err)
		}
	}
	switch {
	case t.inputs == "":
	case slices.ContainsFunc(entries, func(e *triage.Entry) bool { return e.URN != entries[0].URN }):
		err = fmt.Errorf("%s has %d resources, so --inputs needs --urn", t.stack, len(entries))
	default:
		news, err = triage.ReadInputs(t.inputs)
	}
	return file, entries, news, err
}

func (t *triager) triager(cmd *cobra.Command) (triager triage.Triager, err error) {
	known, err := t.corpus.Open(cmd)
	if err != nil {
		return triager, err
	}
	dumped, err := draw.Dumped(t.schemas...)
	if err == nil {
		triager, err = newTriager(cmd, &t.corpus, known, t.limit, dumped)
	}
	if triager.Chosen = t.patterns != nil; err != nil || !triager.Chosen {
		return triager, err
	}
	chosen, err := dump.Matching(slices.Sorted(maps.Keys(triager.Resources)), func(name string) string { return name }, t.patterns)
	maps.DeleteFunc(triager.Resources, func(name string, _ func() (*draw.Subject, error)) bool { return !slices.Contains(chosen, name) })
	return triager, err
}

// newTriager takes each resource from the best source that has it: a binary, a dump, or the bridged provider.
func newTriager(cmd *cobra.Command, flags *cli.CorpusFlags, known *corpus.Corpus, limit cli.CaseLimit, dumped triage.Resources) (triager triage.Triager, err error) {
	triager = triage.Triager{Known: known, Limit: limit.Duration, Resources: triage.Resources{}}
	if triager.Bridged, err = flags.StartBridged(cmd); err != nil {
		return triager, err
	} else if triager.Bridged != nil {
		cobra.OnFinalize(triager.Bridged.Stop)
		triager.Resources = triage.OfBridged(triager.Bridged)
	}
	binaries, err := triage.OfBinaries(binary.Given())
	maps.Copy(triager.Resources, dumped)
	maps.Copy(triager.Resources, binaries)
	return triager, err
}

func (t *triager) run(cmd *cobra.Command) error {
	if err := t.checkFlags(cmd); err != nil {
		return cli.Usage(cmd, err)
	}
	file, entries, news, err := t.read()
	if err != nil {
		return err
	}
	triager, err := t.triager(cmd)
	if err != nil {
		return err
	}
	if triager.Secrets, triager.ShowValues = &file.Secrets, t.showValues; t.showValues {
		triager.IndexSensitive(triager.Covered(file.Entries))
	}
	status, covered := cli.Passed, triager.Covered(entries)
	if n := len(entries) - len(covered); n > 0 {
		cmd.PrintErrf("Passed over %s of providers that were not given.\n", report.Count(n, "resource"))
	}
	if file.Undiffed > 0 && t.urn == "" {
		cmd.PrintErrf("Passed over %s with no diff, since Pulumi only creates, reads or deletes them.\n", report.Count(file.Undiffed, "resource"))
	}
	for _, gap := range file.Gaps {
		cmd.PrintErrf("warning: %s, so only the rest is judged\n", gap)
		status = cli.Invalid
	}
	for _, entry := range covered {
		v, err := triager.Triage(cmd.Context(), entry, news)
		if err = cmp.Or(context.Cause(cmd.Context()), err); err != nil {
			return fmt.Errorf("%s: %w", entry.URN, err)
		}
		v.Guesses = slices.Concat(v.Guesses, file.Gaps)
		if err := t.write(cmd, v); err != nil {
			return err
		}
		status = max(status, map[triage.Answer]cli.Status{triage.NewBug: cli.Failed, triage.CannotTell: cli.Invalid}[v.Answer])
	}
	return status.Err()
}

func (t *triager) write(cmd *cobra.Command, v triage.Verdict) (err error) {
	const hashDigits = 8
	r := report.OfTriage(v)
	if r.Bridge, r.ShowValues = bridge.Version(), t.showValues; v.Minimal != nil {
		save, named := store.Save, v.Minimal
		if v.Private { // even its hash could confirm a guess
			save, named = store.SavePrivate, v.Case
		}
		if r.File, err = save(t.out, fmt.Sprintf("triage-%s-%.*s", url.PathEscape(named.Resource), hashDigits, store.Hash(named)), v.Minimal); err != nil {
			return err
		}
		// The answer is for others, to whom this machine's paths mean nothing.
		if r.Command = "bridgefuzz replay case.json"; v.Minimal.Binary != "" {
			r.Command += " --provider BINARY"
		}
	}
	if t.json {
		return r.WriteJSON(cmd.OutOrStdout())
	} else if r.File != "" {
		cmd.PrintErrf("Saved %s.\n", r.File)
	}
	return r.WriteMarkdown(cmd.OutOrStdout())
}
