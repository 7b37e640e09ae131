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
	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/search/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/search/triage"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

type triager struct {
	corpus                       cli.CorpusFlags
	limit                        cli.CaseLimit
	stack, log, urn, inputs, out string
	schemas, patterns            []string
	json                         bool
}

func triageCommand() *cobra.Command {
	var t triager
	cmd := &cobra.Command{
		Use:   "triage --stack FILE | --grpc FILE",
		Short: "Say whether what a user reports is a new bug, a known one, or what Terraform does too",
		Long: `Read a user's 'pulumi stack export' or PULUMI_DEBUG_GRPC log, whole or in part, and set each
resource's preview against Terraform's plan. The answer is Markdown to paste into the thread, and
holds none of the user's secrets. A file can have up to 256 MB.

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

// read returns the file, narrowed to the resource that was asked for, and its new inputs if they were given.
func (t *triager) read() (file *triage.File, news scenario.Value, err error) {
	if t.stack != "" {
		file, err = triage.ReadStack(t.stack)
	} else {
		file, err = triage.ReadLog(t.log)
	}
	if err == nil && t.urn != "" {
		if err = file.Only(resource.URN(t.urn)); err != nil {
			err = fmt.Errorf("%s: %w", t.stack+t.log, err)
		}
	}
	switch {
	case err != nil || t.inputs == "":
	case len(file.URNs) > 1:
		err = fmt.Errorf("%s has %d resources, so --inputs needs --urn", t.stack, len(file.URNs))
	default:
		news, err = triage.ReadInputs(t.inputs)
	}
	return file, news, err
}

func (t *triager) desk(cmd *cobra.Command) (desk triage.Desk, err error) {
	known, err := t.corpus.Open(cmd)
	if err != nil {
		return desk, err
	}
	dumped, err := draw.Dumped(t.schemas...)
	if err == nil {
		desk, err = newDesk(cmd, &t.corpus, known, t.limit, dumped)
	}
	if desk.Chosen = t.patterns != nil; err != nil || !desk.Chosen {
		return desk, err
	}
	chosen, err := dump.Matching(slices.Sorted(maps.Keys(desk.Resources)), func(name string) string { return name }, t.patterns)
	maps.DeleteFunc(desk.Resources, func(name string, _ func() (*draw.Subject, error)) bool { return !slices.Contains(chosen, name) })
	return desk, err
}

// newDesk takes each resource from the best source that has it: a binary, a dump, or the bridged provider.
func newDesk(cmd *cobra.Command, flags *cli.CorpusFlags, known *corpus.Corpus, limit cli.CaseLimit, dumped triage.Resources) (desk triage.Desk, err error) {
	desk = triage.Desk{Known: known, Limit: limit.Duration, Resources: triage.Resources{}}
	if desk.Bridged, err = flags.StartBridged(cmd); err != nil {
		return desk, err
	} else if desk.Bridged != nil {
		cobra.OnFinalize(desk.Bridged.Stop)
		desk.Resources = triage.OfBridged(desk.Bridged)
	}
	binaries, err := triage.OfBinaries(binary.Given())
	maps.Copy(desk.Resources, dumped)
	maps.Copy(desk.Resources, binaries)
	return desk, err
}

func (t *triager) run(cmd *cobra.Command) error {
	if err := t.checkFlags(cmd); err != nil {
		return cli.Usage(cmd, err)
	}
	file, news, err := t.read()
	if err != nil {
		return err
	}
	desk, err := t.desk(cmd)
	if err != nil {
		return err
	}
	status := cli.Passed
	for _, gap := range file.Gaps {
		cmd.PrintErrf("warning: %s, so only the rest is judged\n", gap)
		status = cli.Invalid
	}
	for _, urn := range file.URNs {
		s := file.Sighting(urn)
		if !news.IsNull() {
			s.News = news
		}
		v, err := desk.Triage(cmd.Context(), s)
		if err = cmp.Or(context.Cause(cmd.Context()), err); err != nil {
			return fmt.Errorf("%s: %w", urn, err)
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
	if r.Bridge = bridge.Version(); v.Minimal != nil {
		if r.File, err = store.Save(t.out, fmt.Sprintf("triage-%s-%.*s", url.PathEscape(v.Minimal.Resource), hashDigits, store.Hash(v.Minimal)), v.Minimal); err != nil {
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
